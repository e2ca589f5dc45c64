//go:build !linux

package cli

import "math"

// Only Linux's caps on memory are watched for.
func (c *Command) superviseUnderCap() error { return nil }

func cappedBytes() uint64 { return math.MaxUint64 }
