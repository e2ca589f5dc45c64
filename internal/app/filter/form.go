package filter

import (
	"regexp"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/format/nbest"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A Form is a way of writing one record on a line.
type Form int

// The forms that every filter reads.
const (
	undecided Form = iota
	JSONL
	Moses
	Text
)

var formsByName = map[string]Form{"": undecided, "jsonl": JSONL, "moses": Moses, "text": Text}

// A syntax is how the lines of one file are read.
type syntax struct {
	form   Form
	layout *nbest.Layout // for the form Moses
}

func (s *syntax) settled() bool {
	return s.form != undecided && (s.form != Moses || s.layout != nil)
}

// settle tells what is still open from the first line that is not blank.
func (s *syntax) settle(line string) (err error) {
	if s.form == undecided {
		s.form = formOf(line)
	}
	if s.form == Moses {
		s.layout, err = nbest.DetectLayout(line)
	}
	return err
}

func formOf(line string) Form {
	inner, braced := strings.CutPrefix(textio.Trim(line), "{")
	switch inner = textio.Trim(inner); {
	case braced && (strings.HasPrefix(inner, `"`) || inner == "" || inner == "}"):
		return JSONL
	case strings.Contains(line, nbest.Separator):
		return Moses
	}
	return Text
}

// doubtfulLines is more than a title or a decoder's log puts before the data.
const doubtfulLines = 1000

var jsonArray = regexp.MustCompile(`^\s*\[\s*\{\s*("[^"]*"\s*:|$)`)

// A doubt gathers the signs that a file which began like plain text is not.
type doubt struct {
	first       int    // the number of the first line that is not blank
	opening     string // that line
	lines       int    // after it, and not blank
	data, since int    // those that are data, and all from the first of them on
}

// doubtText takes a line of a file whose form was guessed.
func (c *chunker) doubtText(line string) error {
	const convincing = 10
	if nbest.IsFairseqHypothesis(line) {
		return c.errorf("this looks like fairseq's output; " +
			"convert it with nbest-read --from fairseq, or use --from text")
	}
	d := c.doubt
	if d.lines == 0 && jsonArray.MatchString(d.opening+line) {
		return c.errorf("this is a JSON array; put one record on each line with jq -c '.[]', or use --from text")
	}
	if d.first == 0 {
		d.first, d.opening = c.line, line
		return nil
	}
	if textio.Trim(line) == "" {
		return nil
	}
	d.lines++
	if c.isData(line) {
		d.data++
	}
	if d.data > 0 {
		d.since++
	}
	if d.data >= convincing && 2*d.data > d.since {
		return c.notText()
	}
	return nil
}

// settleDoubt judges a file that ended before the signs were convincing.
func (c *chunker) settleDoubt() error {
	d := c.doubt
	if d != nil && (2*d.data > d.lines || d.data > 1 && d.data == d.since && c.line <= doubtfulLines) {
		return c.notText()
	}
	return nil
}

func (c *chunker) notText() error {
	return textio.LineErrorf(c.next.file, c.doubt.first, "this line is plain text, but hypotheses follow it; "+
		"leave one record on each line and nothing else, or use --from text")
}

// isData reports whether a line is a record, or from a list.
func (c *chunker) isData(line string) bool {
	line = strings.TrimRight(textio.Trim(line), ",")
	var s syntax
	if s.settle(line) != nil || s.form == Text {
		return false
	}
	// Text that holds ||| can pass for a list with keys, but has no scores.
	return s.parse(&c.json, line, 0, &c.record) == nil && (line[0] == '{' || line[0]-'0' <= 9 || c.record.Score.IsSet())
}

// parse reads a line into r. Plain text has no ids, and takes its number.
func (s *syntax) parse(json *record.Parser, line string, number int, r *record.Record) error {
	switch s.form {
	case JSONL:
		return json.Parse(line, r)
	case Moses:
		return s.layout.Parse(line, r)
	}
	r.Reset()
	r.ID, r.Text = record.LineID(number), textio.Trim(line)
	return nil
}
