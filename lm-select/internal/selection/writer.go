package selection

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A Writer writes the lines that are kept, and perhaps their translations.
type Writer struct {
	Scores bool // write each line's difference in its place

	Read, Kept int
	worst      difference // the highest kept

	out   *bufio.Writer
	other *side
}

// A side is the other half of a parallel corpus.
type side struct {
	name   string
	next   func() (line, error, bool)
	out    *bufio.Writer
	read   int
	uneven bool // one side has words after the other's end
}

// NewWriter returns a Writer to out.
func NewWriter(out io.Writer) *Writer {
	const bufferSize = 64 << 10
	return &Writer{worst: -blank, out: bufio.NewWriterSize(out, bufferSize)}
}

// InStep makes w copy from other to out the lines with the same numbers. Call stop when done.
func (w *Writer) InStep(other File, out io.Writer) (stop func()) {
	w.other = &side{name: other.Name, out: bufio.NewWriter(out)}
	w.other.next, stop = iter.Pull2(Text{other}.lines)
	return stop
}

func (w *Writer) line(l line, d difference, keep bool) error {
	w.Read++
	if w.other != nil {
		// Should the other side end early, read on in order to tell both counts.
		if err := w.other.follow(l, keep); err != nil || w.other.uneven {
			return err
		}
	}
	if w.Scores {
		return writeLine(w.out, line{whole: d.String()})
	}
	if !keep {
		return nil
	}
	w.Kept++
	w.worst = max(w.worst, d)
	return writeLine(w.out, l)
}

// follow reads the translation of l, and writes it if l is kept.
func (s *side) follow(l line, keep bool) error {
	translation, err, found := s.next()
	if err != nil || !found {
		s.uneven = s.uneven || !isBlank(l.whole)
		return err
	}
	s.read++
	if l.key != "" && translation.key != "" && l.key != translation.key {
		return textio.LineErrorf(s.name, s.read, "the key is %.40q, and the general text has %.40q there; "+
			"put both sides in one order or, if their keys just differ, take them off one side", translation.key, l.key)
	}
	if !keep {
		return nil
	}
	return writeLine(s.out, translation)
}

func writeLine(out *bufio.Writer, l line) error {
	out.WriteString(textio.Trim(l.whole))
	return out.WriteByte('\n')
}

// Finish checks that both sides had as many lines, blank ones at the end aside, and flushes the output.
func (w *Writer) Finish() error {
	if w.other == nil {
		return w.out.Flush()
	}
	for l, err, found := w.other.next(); found; l, err, found = w.other.next() {
		if err != nil {
			return err
		}
		w.other.read++
		w.other.uneven = w.other.uneven || !isBlank(l.whole)
	}
	if w.other.uneven {
		return fmt.Errorf("%s has %d lines and the general text has %d; the two sides must match line for line",
			w.other.name, w.other.read, w.Read)
	}
	return cmp.Or(w.out.Flush(), w.other.out.Flush())
}

// Summary tells how much was kept, and what threshold that amounts to.
func (w *Writer) Summary() string {
	summary := fmt.Sprintf("kept %d of %d lines", w.Kept, w.Read)
	if w.Kept > 0 {
		summary += fmt.Sprintf(", with differences up to %.4f", w.worst.nats())
	}
	return summary
}
