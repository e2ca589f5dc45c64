//go:build !linux

package cli

import "os"

// Only Linux lets a program choose the size of a pipe.
func widenPipe(*os.File) {}
