package outside

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
)

// A process is the user's command, running. Its standard error is ours.
type process struct {
	name   string
	input  io.WriteCloser
	output *os.File

	command *exec.Cmd
	ended   chan struct{}
	err     error // how it ended
}

func start(words []string) (*process, error) {
	p := &process{name: words[0], command: exec.Command(words[0], words[1:]...), ended: make(chan struct{})}
	theirInput, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirInput.Close()
	output, theirOutput, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirOutput.Close()
	p.input, p.output = input, output
	p.command.Stdin, p.command.Stdout, p.command.Stderr = theirInput, theirOutput, os.Stderr
	endWithUs(p.command)
	if err := p.command.Start(); err != nil {
		return nil, cli.Usagef("cannot run %q: %w; after --, give a program and its arguments as separate words, "+
			"as in -- python3 score.py, and name the input before it", p.name, cmp.Or(errors.Unwrap(err), err))
	}
	go p.watch()
	return p, nil
}

func (p *process) watch() {
	defer close(p.ended)
	if err := p.command.Wait(); err != nil {
		p.err = fmt.Errorf("%s failed (%v); see its own messages, or try it alone on a few lines", p.name, err)
		// Workers that it leaves behind may hold its output open.
		p.output.SetReadDeadline(time.Now().Add(time.Second))
	}
}

// wait returns an error unless the command ends well.
func (p *process) wait() error {
	<-p.ended
	return p.err
}

func (p *process) kill() { p.command.Process.Kill() }
