package cli

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Quick work shows no bar at all.
const progressDelay = 500 * time.Millisecond

// statusLine keeps messages from landing in the middle of a progress bar.
type statusLine struct {
	mu  sync.Mutex
	bar *progressbar.ProgressBar
}

func (s *statusLine) println(message string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.bar != nil {
		s.bar.Clear()
	}
	_, err := fmt.Fprintln(os.Stderr, message)
	return err
}

func (s *statusLine) clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.bar != nil {
		s.bar.Clear()
		s.bar = nil
	}
}

// A Progress is a bar on standard error. A nil one shows nothing.
type Progress struct {
	line    *statusLine
	label   string
	total   int64
	started time.Time
}

// Progress starts a bar that is full at total, or a counter if total is 0. It
// returns nil unless standard error is a terminal.
func (c *Command) Progress(label string, total int64) *Progress {
	if c.Quiet || !isTerminal(os.Stderr) {
		return nil
	}
	return &Progress{line: &c.terminal, label: c.Name + ": " + label, total: total, started: time.Now()}
}

// Set moves the bar.
func (p *Progress) Set(done int64) {
	if p == nil || time.Since(p.started) < progressDelay {
		return
	}
	p.line.mu.Lock()
	defer p.line.mu.Unlock()
	if p.line.bar == nil {
		p.line.bar = p.newBar()
	}
	p.line.bar.Set64(done)
}

func (p *Progress) newBar() *progressbar.ProgressBar {
	options := []progressbar.Option{
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetDescription(p.label),
		progressbar.OptionThrottle(100 * time.Millisecond),
		progressbar.OptionSetWidth(30),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionClearOnFinish(),
	}
	if p.total == 0 {
		return progressbar.NewOptions64(-1, append(options, progressbar.OptionShowCount())...)
	}
	return progressbar.NewOptions64(p.total, options...)
}

// Close takes the bar off the screen.
func (p *Progress) Close() {
	if p != nil {
		p.line.clear()
	}
}

// OutIsTerminal reports whether a person is reading Out.
func (c *Command) OutIsTerminal() bool {
	return (c.Output == "" || c.OwnOutput != "") && isTerminal(os.Stdout)
}

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd()))
}
