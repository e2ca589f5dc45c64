package scoring

import (
	"fmt"
	"html"
	"slices"
	"strings"
	"unicode"

	"github.com/shortlist-mt/shortlist/internal/app/dataset"
	"github.com/shortlist-mt/shortlist/internal/format/table"
	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/qe"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A Baseline is another system's predictions for the same rows. The zero Baseline has none.
type Baseline struct {
	File        string
	Predictions []float64

	hypotheses []hypothesis // if the file has records
}

type hypothesis struct {
	id      record.ID
	letters string
	line    int
}

// lettersOf is what stays of a text however a system has tokenised it.
func lettersOf(text string) string {
	isOther := func(r rune) bool { return !unicode.IsLetter(r) }
	return strings.Join(strings.FieldsFunc(casing.Lower(html.UnescapeString(text)), isOther), "")
}

// ReadBaseline reads one number a line, or the named feature of records.
func ReadBaseline(path, feature string, options table.Options) (*Baseline, error) {
	lines, err := textio.ReadLines(path)
	if err != nil {
		return nil, err
	}
	b := &Baseline{File: textio.Name(path)}
	if !slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "{") }) {
		numbers, err := table.ParseNumbers(path, lines, options)
		b.Predictions = numbers.Values
		return b, err
	}
	var parser record.Parser
	var r record.Record
	for i, line := range lines {
		if textio.Trim(line) == "" {
			continue
		}
		if err := parser.Parse(line, &r); err != nil {
			return nil, textio.LineErrorf(b.File, i+1, "%w", err)
		}
		prediction, err := qe.Column{Name: feature, Count: 1}.Value(&r)
		if err != nil {
			return nil, textio.LineErrorf(b.File, i+1, "the record has no prediction called %s; "+
				"add one with qe-score", feature)
		}
		b.Predictions = append(b.Predictions, prediction)
		b.hypotheses = append(b.hypotheses, hypothesis{r.ID, lettersOf(r.Text), i + 1})
	}
	return b, nil
}

// check returns an error if the baseline has another hypothesis in the row's place.
// The records that stand for a table's rows have no text, and match any.
func (b *Baseline) check(row dataset.Row) error {
	if row.Number >= len(b.hypotheses) {
		return nil
	}
	theirs := b.hypotheses[row.Number]
	letters := lettersOf(row.Record.Text)
	if letters == "" || theirs.letters == "" || letters == theirs.letters && theirs.id == row.Record.ID {
		return nil
	}
	return fmt.Errorf("%s:%d has another hypothesis, with id %.40s; "+
		"score the same records in the same order, or give the baseline as numbers", b.File, theirs.line, theirs.id)
}
