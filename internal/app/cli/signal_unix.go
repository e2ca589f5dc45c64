//go:build unix

package cli

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// raise kills the program with a signal, if it can.
func raise(s syscall.Signal) {
	if os.Getpid() == 1 {
		return // no signal kills the first process of a container
	}
	signal.Reset(s)
	if s != syscall.SIGPIPE {
		syscall.Kill(os.Getpid(), s)
		time.Sleep(time.Second)
		return
	}
	// Go dies of this one only when a write to standard output brings it.
	r, w, err := os.Pipe()
	if err == nil && unix.Dup2(int(w.Fd()), unix.Stdout) == nil {
		r.Close()
		os.Stdout.WriteString("\n")
	}
}

// flushSignals waits for those that the kernel holds for a thread that is not running. It
// hands them out by their numbers, so a harmless one of a higher number comes after them.
func flushSignals() {
	last := make(chan os.Signal, 1)
	signal.Notify(last, syscall.SIGWINCH)
	defer signal.Stop(last)
	syscall.Kill(os.Getpid(), syscall.SIGWINCH)
	select {
	case <-last:
	case <-time.After(100 * time.Millisecond): // the parent may have blocked it
	}
}
