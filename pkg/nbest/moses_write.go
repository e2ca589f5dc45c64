package nbest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/format/ids"
	"github.com/shortlist-mt/shortlist/internal/format/moses"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A mosesWriter writes lists as Moses does, with new labels.
type mosesWriter struct {
	WriteOptions
	names  []string // of the record before, which are known to be fit for labels
	dense  []string // of the first record, once there was one
	warned bool
}

func (w *mosesWriter) append(dst []byte, l *List) ([]byte, error) {
	if !fitsMoses(l.ID()) {
		return dst, l.Errorf(0, "the id %.40q cannot stand in a Moses list; use a number or one word", l.ID())
	}
	for i := range l.Records {
		if err := w.check(l, i); err != nil {
			return dst, l.Errorf(i, "%w", err)
		}
		dst = appendMosesLine(dst, &l.Records[i])
	}
	return dst, nil
}

func fitsMoses(id record.ID) bool {
	if _, numbered := id.Line(); numbered {
		return true
	}
	_, err := ids.Parse(id.String())
	return err == nil && !breaksFields(id.String())
}

func appendMosesLine(dst []byte, r *record.Record) []byte {
	dst = append(ids.Append(dst, r.ID), " ||| "...)
	dst = append(dst, r.Text...)
	dst = append(dst, " |||"...)
	for i := range r.Features {
		dst = append(dst, ' ')
		dst = append(dst, r.Features[i].Name...)
		dst = append(dst, '=')
		for _, value := range r.Features[i].Values {
			dst = value.Append(append(dst, ' '))
		}
	}
	// With no score the line ends here, as Phrasal's does, unless 0 must hold the place.
	total := totalOf(r)
	if total.IsSet() || len(r.Extra) > 0 {
		dst = total.Append(append(dst, " ||| "...))
	}
	for _, extra := range r.Extra {
		dst = append(append(dst, " ||| "...), extra...)
	}
	return append(dst, '\n')
}

var errBreaksFields = errors.New("holds ||| or a line break, which would shift the fields of a Moses list; " +
	"escape it, or keep the records as JSON")

func (w *mosesWriter) check(l *List, i int) error {
	r := &l.Records[i]
	if breaksFields(r.Text) {
		return fmt.Errorf("the text %w", errBreaksFields)
	}
	if slices.ContainsFunc(r.Extra, breaksFields) {
		return fmt.Errorf("an extra field %w", errBreaksFields)
	}
	sameName := func(name string, f record.Feature) bool { return name == f.Name }
	if w.dense != nil && slices.EqualFunc(w.names, r.Features, sameName) {
		return nil
	}
	w.names = w.names[:0]
	for _, f := range r.Features {
		if !textio.IsWord(f.Name) || breaksFields(f.Name) {
			return fmt.Errorf("the feature %.40q cannot have a label in a Moses list; name it with one word", f.Name)
		}
		w.names = append(w.names, f.Name)
	}
	if !w.sameDenseFeatures() && !w.warned {
		w.warned = true
		w.Warn(l.Errorf(i, "the dense features are not those of the first record, "+
			"so Moses' mert would mix them up; tune reads such lists"))
	}
	return nil
}

// sameDenseFeatures matters because mert tells features with no underscore by their place.
func (w *mosesWriter) sameDenseFeatures() bool {
	isSparse := func(name string) bool { return strings.Contains(name, "_") }
	if w.dense == nil {
		w.dense = slices.DeleteFunc(append([]string{}, w.names...), isSparse)
	}
	rest := w.dense
	for _, name := range w.names {
		if len(rest) > 0 && name == rest[0] {
			rest = rest[1:]
		} else if !isSparse(name) {
			return false
		}
	}
	return len(rest) == 0
}

func breaksFields(text string) bool {
	return strings.Contains(text, "\n") || strings.Contains(text, moses.Separator)
}
