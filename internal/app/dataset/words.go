package dataset

import (
	"fmt"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/metric"
)

// wordLabels is a file with a line of OK and BAD for each record.
type wordLabels struct {
	file  string
	lines []string
}

func readWordLabels(path string) (*wordLabels, error) {
	lines, err := textio.ReadLines(path)
	return &wordLabels{textio.Name(path), lines}, err
}

// of returns which of a row's words are bad. WMT's layout also has a tag for each gap around the words, which is left out.
func (w *wordLabels) of(row Row) ([]bool, error) {
	if row.Number >= len(w.lines) {
		return nil, fmt.Errorf("%s ends after %d lines; it needs a line of tags for each record", w.file, len(w.lines))
	}
	tags := textio.AppendWords(nil, strings.ToUpper(w.lines[row.Number]))
	words := textio.CountWords(row.Record.Text)
	if len(tags) != words && len(tags) != 2*words+1 {
		return nil, fmt.Errorf("%s:%d has %d tags, where the text's %d words need as many, or %d with the gaps; "+
			"read the tokenised translations that were tagged", w.file, row.Number+1, len(tags), words, 2*words+1)
	}
	bad := []bool{}
	for i, tag := range tags {
		if tag != "OK" && tag != "BAD" {
			return nil, fmt.Errorf("%s:%d has the tag %.40q; each must be OK or BAD", w.file, row.Number+1, tag)
		}
		if len(tags) == words || i%2 == 1 {
			bad = append(bad, tag == "BAD")
		}
	}
	return bad, nil
}

func (w *wordLabels) checkCount(rows int) error {
	if w != nil && rows < len(w.lines) && textio.Filled(w.lines[rows:]) > 0 {
		return fmt.Errorf("%s goes on after the last of the %d records; check that the files belong together", w.file, rows)
	}
	return nil
}

// editedWords returns which words a post-editor replaced or took out. As in the shared tasks, a word that moved is among them.
func editedWords(wer *metric.Metric, postEdits []string, text string) ([]bool, error) {
	bad := []bool{}
	for _, pair := range wer.Align(postEdits, text) {
		if pair.Edit != metric.Deletion {
			bad = append(bad, pair.Edit != metric.Correct)
		}
	}
	if len(bad) != textio.CountWords(text) {
		return nil, fmt.Errorf("the text's %d words became %d when it was compared with its post-edit; "+
			"pass both through tokenize first", textio.CountWords(text), len(bad))
	}
	return bad, nil
}
