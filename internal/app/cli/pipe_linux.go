package cli

import (
	"os"

	"golang.org/x/sys/unix"
)

// widenPipe lets a pipe hold several batches, so that the programs at its ends
// need not take turns. Where file is no pipe, or the system refuses, nothing changes.
func widenPipe(file *os.File) {
	conn, err := file.SyscallConn()
	if err == nil {
		conn.Control(func(fd uintptr) { unix.FcntlInt(fd, unix.F_SETPIPE_SZ, 1<<20) })
	}
}
