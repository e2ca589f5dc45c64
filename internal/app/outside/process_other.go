//go:build !linux

package outside

import "os/exec"

// endWithUs can do nothing here: the command learns of our end by that of its input.
func endWithUs(*exec.Cmd) {}
