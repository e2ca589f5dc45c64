package filter

import (
	"iter"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
	"github.com/shortlist-mt/shortlist/internal/format/form"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A Batch is some whole lists from one file. Its memory is used again for a
// later batch, so a stage copies the slices that it wants to keep, and moves
// records only by swapping them.
type Batch struct {
	Records   []record.Record
	Out       []byte // what to write for this batch
	File      string
	PlainText bool // the file has sentences alone, so the ids are their line numbers

	lines  []int // where each record was read
	starts []listStart
	list   nbest.List
	json   record.Parser
	uses   int
}

type listStart struct {
	index int
	id    record.ID
}

// Lists yields each list as it was read, with the index of its first record.
func (b *Batch) Lists() iter.Seq2[int, []record.Record] {
	return func(yield func(int, []record.Record) bool) {
		for i, start := range b.starts {
			end := len(b.lines)
			if i+1 < len(b.starts) {
				end = b.starts[i+1].index
			}
			if !yield(start.index, b.Records[start.index:end:end]) {
				return
			}
		}
	}
}

// EachList calls use with each list as it was read, until an error.
func (b *Batch) EachList(use func(*nbest.List) error) error {
	for first, records := range b.Lists() {
		b.list = nbest.List{Records: records, File: b.File, Lines: b.lines[first : first+len(records)]}
		if err := use(&b.list); err != nil {
			return err
		}
	}
	return nil
}

// Line returns the number of the line that record i was read from.
func (b *Batch) Line(i int) int { return b.lines[i] }

// Errorf returns an error that points at the line of record i.
func (b *Batch) Errorf(i int, format string, args ...any) error {
	return textio.LineErrorf(b.File, b.lines[i], format, args...)
}

// WriteRecords appends all the records to Out.
func (b *Batch) WriteRecords() {
	for i := range b.Records {
		b.Out = b.Records[i].AppendJSON(b.Out)
	}
}

func (b *Batch) parse(c *chunk, maxListSize int) error {
	b.File, b.lines = c.file, c.numbers
	b.PlainText = c.syntax.Form == form.Text
	b.Out, b.starts = b.Out[:0], b.starts[:0]
	// Each record keeps the largest arrays that it has had, and their spare elements keep old lines alive.
	const mostUses = 100
	b.uses++
	if b.uses%mostUses == 0 {
		b.Records = nil
	}
	b.Records = buffer.Resized(b.Records, len(c.lines))
	first := 0 // of the current list
	for i, line := range c.lines {
		r := &b.Records[i]
		if err := c.syntax.Parse(&b.json, line, c.recordsBefore+i, r); err != nil {
			return b.Errorf(i, "%w", err)
		}
		if i == 0 || r.ID != b.Records[first].ID {
			first = i
			b.starts = append(b.starts, listStart{i, r.ID})
		}
		if err := c.syntax.CheckLast(b.Records[first:i+1], maxListSize); err != nil {
			return b.Errorf(i, "%w", err)
		}
	}
	return c.err
}
