//go:build !linux

package cli

// Only Linux's caps on memory are watched for.
func (c *Command) superviseUnderCap() error { return nil }
