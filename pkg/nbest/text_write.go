package nbest

import (
	"bytes"

	"github.com/shortlist-mt/shortlist/internal/format/ids"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A gap of more ids than this is a wrong id, and must not fill the disk.
const maxGap = 10_000_000

// A textWriter writes text that stays aligned with the references: a number
// missing from the ids gets a blank line.
type textWriter struct {
	WriteOptions
	next   int // the id expected
	warned bool
	keyed  bool // a list had a key
}

func (w *textWriter) append(dst []byte, l *List) ([]byte, error) {
	if w.Keys && !textio.IsWord(l.ID().String()) {
		return dst, l.Errorf(0, "the id %.40q cannot start a line as its key; use one word", l.ID())
	}
	if !w.Keys {
		gap, err := w.gapBefore(l)
		if err != nil {
			return dst, err
		}
		dst = append(dst, bytes.Repeat([]byte("\n"), gap)...)
	}
	for i := range l.Records {
		text := w.textOf(&l.Records[i])
		if err := checkOneLine(l, i, text); err != nil {
			return dst, err
		}
		if w.Keys {
			dst = append(ids.Append(dst, l.ID()), ' ')
		}
		dst = append(append(dst, text...), '\n')
	}
	return dst, nil
}

// gapBefore returns the number of blank lines that bring l to the line of its id.
func (w *textWriter) gapBefore(l *List) (int, error) {
	line, numbered := l.ID().Line()
	w.keyed = w.keyed || !numbered
	gap := line - w.next
	switch {
	case w.keyed && (numbered || w.next > 0):
		return 0, l.Errorf(0, "some ids are numbers and some are keys, so lines cannot stand for them; use --keys")
	case w.keyed:
		return 0, nil
	case gap < 0:
		return 0, l.Errorf(0, "id %d comes after id %d, so the lines would be out of order; "+
			"sort them with nbest-read --merge, or use --to lines", line, w.next-1)
	case gap > maxGap:
		return 0, l.Errorf(0, "id %d would need %d blank lines before it; "+
			"if the ids are not line numbers, use --keys or --to lines", line, gap)
	case gap > 0 && !w.warned:
		w.warned = true
		w.Warn(l.Errorf(0, "id %d is missing; it gets a blank line, as does any later gap", w.next))
	}
	w.next = line + 1
	return gap, nil
}

func (o *WriteOptions) textOf(r *record.Record) string {
	if o.DecoderText && r.DecoderText != "" {
		return r.DecoderText
	}
	return r.Text
}

// A linesWriter writes exactly one line for each record, for another program to score.
type linesWriter struct {
	WriteOptions
}

func (w *linesWriter) append(dst []byte, l *List) ([]byte, error) {
	for i := range l.Records {
		r := &l.Records[i]
		if w.WithSource {
			if !r.HasSource {
				return dst, l.Errorf(i, "the record has no source; add it with nbest-read --source")
			}
			dst = append(appendWithSpaces(dst, r.Source), '\t')
		}
		dst = append(appendWithSpaces(dst, w.textOf(r)), '\n')
	}
	return dst, nil
}

// A scoresWriter writes one feature as the column that nbest-read --scores reads.
type scoresWriter struct {
	WriteOptions
}

func (w *scoresWriter) append(dst []byte, l *List) ([]byte, error) {
	for i := range l.Records {
		f := l.Records[i].Feature(w.Feature)
		if f == nil || len(f.Values) != 1 {
			return dst, l.Errorf(i, "the record has no single number called %s; name another with --name", w.Feature)
		}
		dst = append(f.Values[0].Append(dst), '\n')
	}
	return dst, nil
}

// appendWithSpaces turns tabs and line breaks into spaces, which leaves the words the same.
func appendWithSpaces(dst []byte, text string) []byte {
	start := len(dst)
	dst = append(dst, text...)
	for i, c := range dst[start:] {
		if c < ' ' && textio.IsSpace(c) {
			dst[start+i] = ' '
		}
	}
	return dst
}
