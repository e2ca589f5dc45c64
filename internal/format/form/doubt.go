package form

import (
	"regexp"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/format/ids"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// doubtfulLines is more than a title or a decoder's log puts before the data.
const doubtfulLines = 1000

var jsonArray = regexp.MustCompile(`^\s*\[\s*\{\s*("[^"]*"\s*:|$)`)

// A doubt gathers the signs that a file which began like plain text is not.
type doubt struct {
	file      string
	first     int    // the number of the first line that is not blank
	opening   string // that line
	lines     int    // after it, and not blank
	data      int    // those that are data
	sinceData int    // and all from the first of them on

	json   record.Parser
	record record.Record
}

func (d *doubt) add(line string, number int) error {
	const convincing = 10
	if isFairseqHypothesis(line) {
		return textio.LineErrorf(d.file, number,
			"this looks like fairseq's output; convert it with nbest-read --from fairseq, or use --from text")
	}
	if d.lines == 0 && jsonArray.MatchString(d.opening+line) {
		return textio.LineErrorf(d.file, number,
			"this is a JSON array; read lists with nbest-read --from json, "+
				"put records one on each line with jq -c '.[]', or use --from text")
	}
	if d.first == 0 {
		d.first, d.opening = number, line
		return nil
	}
	if textio.Trim(line) == "" {
		return nil
	}
	d.lines++
	if d.isData(line) {
		d.data++
	}
	if d.data > 0 {
		d.sinceData++
	}
	if d.data >= convincing && 2*d.data > d.sinceData {
		return d.notText()
	}
	return nil
}

// end judges a file of so many lines, which ended before the signs were convincing.
func (d *doubt) end(lines int) error {
	mostlyData := 2*d.data > d.lines
	endsInData := d.data > 1 && d.data == d.sinceData && lines <= doubtfulLines
	if mostlyData || endsInData {
		return d.notText()
	}
	return nil
}

func (d *doubt) notText() error {
	return textio.LineErrorf(d.file, d.first, "this line is plain text, but hypotheses follow it; "+
		"leave one record on each line and nothing else, or use --from text")
}

// isData reports whether a line is a record, or from a list.
func (d *doubt) isData(line string) bool {
	line = strings.TrimRight(textio.Trim(line), ",")
	var s Syntax
	if s.settle(line) != nil || s.Form == Text || s.Parse(&d.json, line, 0, &d.record) != nil {
		return false
	}
	// Text that holds ||| can pass for a list with keys, but has no scores.
	return s.Form == JSONL || line[0]-'0' <= 9 || d.record.Score.IsSet()
}

// isFairseqHypothesis recognises a line that starts like "H-7 -0.25".
func isFairseqHypothesis(line string) bool {
	if !strings.HasPrefix(line, "H-") {
		return false
	}
	tag, rest := textio.NextWord(line)
	score, _ := textio.NextWord(rest)
	_, err := record.ParseNumber(score)
	return err == nil && ids.IsPlainNumber(tag[len("H-"):])
}
