// Package outside puts questions about each list to a command of the user's, a line for each, and takes a number
// for each from it.
//
// The lists wait on disk, and the numbers are always read as they come. So the command may answer at once or only
// at the end of its input. Nothing is written until it has ended well, since a line that it left out would shift
// every later number; only a live stream is answered sooner.
package outside

import (
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
)

// A Task is what a program asks, and what it makes of the answers. Each method gets the lists in order.
type Task interface {
	// Ask calls ask with the fields of each question, and the index of the record that it is about.
	Ask(list *nbest.List, ask func(i int, fields ...string)) error
	// Done follows the last Ask, and may refuse the input as a whole.
	Done() error
	// Append appends the output for a list, given the answers about each of its records.
	Append(dst []byte, list *nbest.List, answers [][]float64) ([]byte, error)
}

// TakeCommand returns the operands after --, and leaves those before it as the inputs.
func TakeCommand(cmd *cli.Command) []string {
	operands, dash := cmd.Flags.Args(), cmd.Flags.ArgsLenAtDash()
	if dash < 0 {
		return nil
	}
	cmd.Flags.Parse(append([]string{"--"}, operands[:dash]...)) // which has no flag to fail on
	return operands[dash:]
}

// Run takes the loop's lists through the task, with the command started once and with no shell.
func Run(cmd *cli.Command, loop *filter.Loop, command []string, task Task) error {
	store, err := newSpool()
	if err != nil {
		return err
	}
	child, err := start(command)
	if err != nil {
		return err
	}
	defer child.kill()
	cmd.MayReplace(cmd.Inputs()...)
	s := &session{task: task, out: cmd.Out, child: child, spool: store}
	ended := make(chan error, 2)
	go func() { ended <- s.feed(loop, cmd.Inputs()) }()
	go func() { ended <- s.listen() }()
	for range cap(ended) {
		err := <-ended
		if err != nil && err != errDeaf { // the listener learns why the command has stopped reading
			return err
		}
	}
	return s.finish()
}
