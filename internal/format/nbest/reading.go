package nbest

import (
	"cmp"
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// ReadOptions are what a format's files do not say themselves.
type ReadOptions struct {
	MaxListSize int

	ListSize      int  // CTranslate2, OpenNMT: the hypotheses for each sentence
	TrustListSize bool // even against the order of the scores
	Detokenized   bool // fairseq: take the text from the D lines

	// Kaldi
	Costs         []CostArchive
	AcousticScale float64
	GuessedScale  bool // so the ranks must bear it out
}

// Open returns the lists in the files.
func (f Format) Open(paths []string, options ReadOptions) Source {
	return func(emit func(*List) error) error {
		return f.read(&reading{Format: f, ReadOptions: options, paths: paths, emit: emit})
	}
}

// A reading is one pass over a format's files. A format calls scan for the lines,
// add for each hypothesis, and send for each list.
type reading struct {
	Format
	ReadOptions
	paths []string
	emit  func(*List) error

	in   *textio.Reader
	seen IDSet
}

// scan calls use with each line of the files, until an error.
func (r *reading) scan(paths []string, use func(line string) error) (err error) {
	for _, path := range paths {
		if r.in, err = textio.Open(path); err != nil {
			return err
		}
		for err == nil && r.in.Scan() {
			err = use(r.in.Text())
		}
		r.in.Close()
		if err = cmp.Or(err, r.in.Err()); err != nil {
			return err
		}
	}
	return nil
}

// add appends a hypothesis from the current line to l.
func (r *reading) add(l *List, id record.ID, text string) (*record.Record, error) {
	count := len(l.Records)
	if count >= r.MaxListSize {
		return nil, r.in.Errorf("%w", TooLong(r.MaxListSize))
	}
	l.File, l.Lines = r.in.Name, append(l.Lines, r.in.Line())
	l.Records = slices.Grow(l.Records, 1)[:count+1]
	added := &l.Records[count]
	added.Reset()
	added.ID, added.Text = id, textio.Trim(text)
	return added, nil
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
