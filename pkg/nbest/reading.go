package nbest

import (
	"io"
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/format/form"
	"github.com/shortlist-mt/shortlist/internal/format/ids"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// An input is a file, or a stream that stands for one.
type input struct {
	path   string
	stream io.Reader
}

func (in input) name() string { return textio.Name(in.path) }

func (in input) open() (*textio.Reader, error) {
	if in.stream != nil {
		return textio.NewReader(in.stream, in.name()), nil
	}
	return textio.Open(in.path)
}

// A reading is one pass over a format's files. A format calls scan for the lines,
// add for each hypothesis, and send for each list.
type reading struct {
	format
	ReadOptions
	inputs []input
	emit   func(*List) error

	in   *textio.Reader // the latest input
	seen ids.Set
}

// scan calls use with each line of an input, until an error.
func (r *reading) scan(in input, use func(line string) error) (err error) {
	r.in, err = in.open()
	if err != nil {
		return err
	}
	defer r.in.Close()
	for r.in.Scan() {
		if err := use(r.in.Text()); err != nil {
			return err
		}
	}
	return r.in.Err()
}

// scanAll is scan for each of the inputs.
func (r *reading) scanAll(use func(line string) error) error {
	for _, in := range r.inputs {
		if err := r.scan(in, use); err != nil {
			return err
		}
	}
	return nil
}

// sentences returns the lines of an input that must be plain text.
func (r *reading) sentences(in input) (lines []string, err error) {
	err = r.scan(in, func(line string) error {
		lines = append(lines, line)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return lines, textio.CheckPlain(in.name(), lines)
}

// add appends a hypothesis from the current line to l.
func (r *reading) add(l *List, id record.ID, text string) (*record.Record, error) {
	if len(l.Records) >= r.MaxListSize {
		return nil, r.in.Errorf("%w", form.TooLong(r.MaxListSize))
	}
	added := l.extend(r.in.Name, r.in.Line())
	added.ID = id
	added.Text = textio.Trim(text)
	return added, nil
}

// extend appends an empty record, which has the memory of an earlier list's.
func (l *List) extend(file string, line int) *record.Record {
	l.File = file
	l.Lines = append(l.Lines, line)
	l.Records = slices.Grow(l.Records, 1)[:len(l.Records)+1]
	added := &l.Records[len(l.Records)-1]
	added.Reset()
	return added
}

// number converts one from the current line. The error says what it was meant to be.
func (r *reading) number(what, text string) (record.Number, error) {
	number, err := r.scale.parse(textio.Trim(text))
	if err != nil {
		return number, r.in.Errorf("%s %w", what, err)
	}
	return number, nil
}

// send passes l on, unless it is empty, and leaves it empty.
func (r *reading) send(l *List) error {
	if len(l.Records) == 0 {
		return nil
	}
	if err := r.seen.Add(l.ID()); err != nil {
		return l.Errorf(0, "%w", err)
	}
	return r.pass(l)
}

// pass is send for a list whose id is known to be new.
func (r *reading) pass(l *List) error {
	if r.ranked && !l.Records[0].Score.IsSet() {
		for i := range l.Records {
			l.Records[i].AddFeature(rankFeature, record.NewNumber(float64(i+1)))
		}
	}
	err := r.emit(l)
	l.Records, l.Lines = l.Records[:0], l.Lines[:0]
	return err
}

// firstRise returns the index of a record that scores more than the one before
// it, by over the rounding of a decoder's output, or else 0.
func (l *List) firstRise() int {
	for i := 1; i < len(l.Records); i++ {
		before := l.Records[i-1].Score.Float()
		rounding := 0.01 + 1e-5*math.Abs(before) // C++ prints six digits
		if l.Records[i].Score.Float() > before+rounding {
			return i
		}
	}
	return 0
}
