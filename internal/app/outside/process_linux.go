package outside

import (
	"os/exec"
	"runtime"
	"syscall"
)

// endWithUs keeps the command from working on after a signal has ended this program.
func endWithUs(command *exec.Cmd) {
	runtime.LockOSThread() // the command follows the thread that started it
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
