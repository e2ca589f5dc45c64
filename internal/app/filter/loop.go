// Package filter is the one loop behind every program that reads records. It
// owns the input, ordered parallel batches, progress and the first error.
package filter

import (
	"io"
	"sync"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/format/form"
	"github.com/shortlist-mt/shortlist/internal/format/ids"
	"github.com/shortlist-mt/shortlist/internal/format/moses"
)

// A Loop reads a command's input.
type Loop struct {
	// Slow marks the stage that a pipeline waits for. It shows progress even when
	// it reads a pipe; if every stage did, they would fight for the terminal.
	Slow bool

	// BatchLists is the most lists in a batch, for a program that takes long over each. With 0, batches are
	// cut by their bytes alone. With 1, a line of plain text is answered as soon as it is read; only blank
	// lines before any other wait, unless --from is given, since records may yet follow them.
	BatchLists int

	// WritesRecords says that the output is records. The blank lines of a live stream are then passed on,
	// so that the next program answers at once too.
	WritesRecords bool

	From        string        // the value of --from
	Layout      *moses.Layout // of ||| lists, if it is not to be told from their first line
	MaxListSize int

	cmd     *cli.Command
	inPlace bool // -o names an input, and no batch has shown yet that it is rewritten
}

// A Stage is what one worker does to each batch. Any function may be nil.
type Stage struct {
	// Work runs beside the other workers'.
	Work func(*Batch) error
	// Collect runs after Work, for one batch at a time, in the input's order.
	// The batch's Out is written when it returns.
	Collect func(*Batch) error
	// Awaited runs after Collect, for each blank line of a live stream. It is for a
	// stage that holds its output back, and so passes those lines on by itself.
	Awaited func() error
}

// New adds the flags for reading lists to cmd and returns its loop.
func New(cmd *cli.Command) *Loop {
	l := &Loop{cmd: cmd}
	cmd.Flags.StringVar(&l.From, "from", "",
		"read the input as `jsonl|moses|text` (default: told from its first line)")
	cmd.Flags.IntVar(&l.MaxListSize, "max-list-size", form.DefaultMaxListSize,
		"refuse a list of more than `N` hypotheses")
	return l
}

// Transform writes the input's records as change leaves them. It calls change
// from several goroutines at once.
func (l *Loop) Transform(change func(*Batch) error) error {
	l.WritesRecords = true
	return l.Run(func() Stage {
		return Stage{Work: func(b *Batch) error {
			err := change(b)
			b.WriteRecords()
			return err
		}}
	})
}

// Run passes the command's input through stages. It calls newStage once for
// each worker, so a stage can keep scratch space of its own. If the stages write
// the batches out, -o may name an input.
func (l *Loop) Run(newStage func() Stage) error {
	l.inPlace = l.cmd.MayReplace(l.cmd.Inputs()...)
	return l.RunFiles(l.cmd.Inputs(), newStage)
}

// RunFiles is Run on other files than the command's operands.
func (l *Loop) RunFiles(paths []string, newStage func() Stage) error {
	given, known := form.ByName[l.From]
	if !known {
		return cli.Usagef("--from must be jsonl, moses or text, not %q; nbest-read converts other formats", l.From)
	}
	if l.MaxListSize < 1 {
		return cli.Usagef("--max-list-size must be 1 or more")
	}
	ballast()
	r := &run{
		Loop:     l,
		chunks:   make(chan chunk),
		finished: make(chan error, 1),
		stopped:  make(chan struct{}),
		progress: newProgress(l.cmd, paths, l.Slow),
	}
	defer r.progress.close()
	defer close(r.stopped)

	// Spare workers keep the cores busy while others wait for their turn to write.
	for range l.cmd.Threads + (l.cmd.Threads+2)/4 {
		stage := newStage()
		go parallel.Guard(func() { r.work(stage) })
	}
	go r.read(paths, form.Syntax{Form: given, Layout: l.Layout})
	return <-r.finished
}

// The lines that stream by are garbage at once, and over a small heap they would
// set off the collector all the time. This memory, never touched, spaces it out.
var ballast = sync.OnceValue(func() []byte { return make([]byte, 4<<20) })

// A run is the state of one pass over the input.
type run struct {
	*Loop
	chunks   chan chunk
	finished chan error
	stopped  chan struct{}

	// Only the worker whose turn it is touches these.
	seen      ids.Set
	answering bool // a blank line has ended a list
	progress  *progress
}

func (r *run) work(stage Stage) {
	var batch Batch
	for c := range r.chunks {
		err := batch.parse(&c, r.MaxListSize)
		if err == nil && stage.Work != nil && len(batch.Records) > 0 {
			err = stage.Work(&batch)
		}
		select {
		case <-c.turn:
		case <-r.stopped:
			return
		}
		if err == nil {
			err = r.collect(&batch, stage)
		}
		if err == nil && c.awaited {
			err = r.endAnswer(stage)
		}
		if err != nil || c.last {
			r.finished <- err
			return
		}
		r.progress.advance(c.offset, len(batch.Records))
		close(c.done)
	}
}

func (r *run) collect(b *Batch, stage Stage) error {
	for _, start := range b.starts {
		err := r.seen.Add(start.id)
		if err != nil && r.answering {
			return b.Errorf(start.index, "a blank line ends a list in this stream, and %w", err)
		}
		if err != nil {
			return b.Errorf(start.index, "%w", err)
		}
	}
	if stage.Collect != nil && len(b.starts) > 0 {
		if err := stage.Collect(b); err != nil {
			return err
		}
	}
	if len(b.Out) == 0 && len(b.starts) > 0 && r.inPlace {
		return cli.WouldReplace(r.cmd.Output)
	}
	if len(b.Out) == 0 {
		return nil
	}
	r.inPlace = false
	if r.cmd.OutIsTerminal() {
		r.progress.close()
	}
	_, err := r.cmd.Out.Write(b.Out)
	return err
}

// endAnswer follows the lists that a blank line has ended.
func (r *run) endAnswer(stage Stage) (err error) {
	r.answering = true
	switch {
	case stage.Awaited != nil:
		err = stage.Awaited()
	case r.WritesRecords:
		_, err = io.WriteString(r.cmd.Out, "\n")
	}
	return err
}
