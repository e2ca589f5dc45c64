package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"sync"
	"syscall"

	"github.com/shortlist-mt/shortlist/internal/store/atomicfile"
	"github.com/shortlist-mt/shortlist/internal/store/mapped"
)

// exiting is never unlocked: of several goroutines that fail together, the first speaks.
var exiting sync.Mutex

// exit ends the program. After a signal it dies of that signal, which is how a
// shell knows to stop its loop.
func (c *Command) exit(err error) {
	exiting.Lock()
	c.terminal.clear()
	atomicfile.DiscardAll()
	err = cmp.Or(mapped.Changed(), err) // the change is the cause of any other error
	closedPipe := errors.Is(err, syscall.EPIPE)
	if err != nil && err != errInterrupted && !closedPipe {
		fmt.Fprintf(os.Stderr, "%s: %v\n", c.Name, err)
	}
	_, badUsage := errors.AsType[usageError](err)
	switch {
	case c.interrupts.settle() != nil:
		dieOf(syscall.Signal(c.interrupts.received.Load()))
	case closedPipe:
		dieOf(syscall.SIGPIPE)
	case badUsage:
		os.Exit(2)
	case err != nil:
		os.Exit(1)
	}
	os.Exit(0)
}

func (c *Command) exitIfModelChanged() {
	if err := mapped.Changed(); err != nil {
		c.exit(err)
	}
}

func dieOf(s syscall.Signal) {
	raise(s)
	os.Exit(128 + int(s))
}
