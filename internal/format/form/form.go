// Package form reads the files that have one record on each line, and tells their form from their first lines.
package form

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/format/moses"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A Form is a way of writing one record on a line.
type Form int

// The forms that every filter reads.
const (
	Undecided Form = iota
	JSONL
	Moses
	Text
)

// ByName holds the forms under the names that --from has for them.
var ByName = map[string]Form{"": Undecided, "jsonl": JSONL, "moses": Moses, "text": Text}

// DefaultMaxListSize is the most hypotheses in a list, unless the user allows more.
const DefaultMaxListSize = 200_000

// TooLong is the error for a list of more than limit hypotheses.
func TooLong(limit int) error {
	return fmt.Errorf("the list has more than %d hypotheses; if its ids are right, raise --max-list-size", limit)
}

// A Syntax is how the lines of one file are read.
type Syntax struct {
	Form   Form
	Layout *moses.Layout // for the form Moses; nil until it is known
}

// Named returns what is known of the syntax from the name of a form or of a decoder that writes ||| lists,
// and from the names of their fields. Either may be absent.
func Named(name string, fields []string) (Syntax, error) {
	isMoses := slices.Contains(moses.Decoders, name) || name == "" && fields != nil
	if !isMoses {
		return Syntax{Form: ByName[name]}, nil
	}
	layout, err := moses.NewLayout(name, fields)
	if err != nil {
		return Syntax{}, fmt.Errorf("--fields: %w", err)
	}
	return Syntax{Moses, layout}, nil
}

// Parse reads a line into r. Plain text has no ids, and takes number for one.
func (s *Syntax) Parse(json *record.Parser, line string, number int, r *record.Record) error {
	switch s.Form {
	case JSONL:
		return json.Parse(line, r)
	case Moses:
		return s.Layout.Parse(line, r)
	}
	r.Reset()
	r.ID = record.LineID(number)
	r.Text = textio.Trim(line)
	return nil
}

// CheckLast returns an error if the last record of a list may not follow those before it.
func (s *Syntax) CheckLast(list []record.Record, maxListSize int) error {
	size := len(list)
	if size > maxListSize {
		return TooLong(maxListSize)
	}
	if size > 1 && s.Form == Moses {
		return s.Layout.CheckOrder(&list[size-2], &list[size-1])
	}
	return nil
}

func (s *Syntax) settled() bool {
	return s.Form != Undecided && (s.Form != Moses || s.Layout != nil)
}

// settle tells what is still open from the first line that is not blank.
func (s *Syntax) settle(line string) (err error) {
	if s.Form == Undecided {
		s.Form = formOf(line)
	}
	if s.Form == Moses {
		s.Layout, err = moses.DetectLayout(line)
	}
	return err
}

func formOf(line string) Form {
	inner, braced := strings.CutPrefix(textio.Trim(line), "{")
	inner = textio.Trim(inner)
	switch {
	case braced && (strings.HasPrefix(inner, `"`) || inner == "" || inner == "}"):
		return JSONL
	case strings.Contains(line, moses.Separator):
		return Moses
	}
	return Text
}
