package cli

import (
	"errors"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// One Ctrl-C can arrive twice, as timeout(1) signals both the program and its group.
const echoTime = 200 * time.Millisecond

var errInterrupted = errors.New("interrupted")

type interrupts struct {
	stop     atomic.Pointer[func()]
	first    chan os.Signal // holds the first signal until settle takes it
	received atomic.Int32   // its number
}

// OnInterrupt makes the first Ctrl-C or SIGTERM call stop, for work that has something
// to save and then returns. Otherwise a signal ends the program at once.
func (c *Command) OnInterrupt(stop func()) { c.interrupts.stop.Store(&stop) }

// watchSignals makes sure that a signal leaves no temporary files behind.
func (c *Command) watchSignals() {
	// Writing to a closed pipe is then an error, which exit turns back into the signal.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	in := &c.interrupts
	in.first = notifyOfInterrupts()
	signals := notifyOfInterrupts()
	go func() {
		var stopped time.Time
		for s := range signals {
			in.received.Store(int32(s.(syscall.Signal)))
			stop := in.stop.Swap(nil)
			if stop != nil {
				stopped = time.Now()
				(*stop)()
			} else if time.Since(stopped) > echoTime {
				c.exit(errInterrupted)
			}
		}
	}()
}

func notifyOfInterrupts() chan os.Signal {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	return signals
}

// settle returns errInterrupted if a signal has come, even one that is still on its way.
func (in *interrupts) settle() error {
	flushSignals()
	signal.Stop(in.first) // which waits for those that Go holds
	select {
	case s := <-in.first:
		in.received.Store(int32(s.(syscall.Signal)))
	default:
	}
	if in.received.Load() != 0 {
		return errInterrupted
	}
	return nil
}
