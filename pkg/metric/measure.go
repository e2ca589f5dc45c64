package metric

import (
	"fmt"
	"slices"
	"strings"
)

// A measure is what differs from one metric to the next.
type measure struct {
	size      int
	errorRate bool
	stored    bool // the records hold each sentence's score
	longest   int  // the bytes of a text that it measures in about a minute, if its time grows with their square
	settings  string
	prepare   func(text string) string

	count counter
	score func(sum []float64) float64

	// These are nil where they do not apply.
	sentenceScore  func(row []float64) float64
	details        func(sum []float64) []Detail
	overlap        *overlap
	align          func(reference, hypothesis string) []Pair
	longestAligned int // as longest, for align
}

// A counter fills one row for each hypothesis. All texts are prepared, and there is at least one reference.
type counter func(w *workspace, references, hypotheses []string, out rows)

// A Detail is one of the figures behind a score, such as BLEU's precisions.
type Detail struct {
	Name   string
	Values []float64
}

// rows gives a measure its own columns of a table of statistics.
type rows struct {
	table             []float64
	width, start, end int
}

func (r rows) at(i int) []float64 {
	return r.table[i*r.width+r.start : i*r.width+r.end]
}

// isMeasure reports whether the name, in any case, is one of this package's.
func isMeasure(name string) bool {
	_, err := newMeasure(strings.ToLower(name), Options{})
	_, unknown := err.(unknownError)
	return !unknown
}

func newMeasure(name string, options Options) (measure, error) {
	words, err := newPreparation(options)
	if err != nil {
		return measure{}, err
	}
	switch name {
	case "bleu":
		return newBLEU(words), nil
	case "nist":
		return newNIST(words, options.References)
	case "meteor":
		return newMeteor(words, options.Meteor)
	case "chrf":
		return newChrF(words, 0), nil
	case "chrf++":
		return newChrF(words, chrfWordOrder), nil
	case "ter":
		return newTER(words), nil
	case "wer":
		return newWER(words, options.ScliteCosts), nil
	case "cer":
		return newCER(words, options.ScliteCosts), nil
	}
	return measure{}, unknownError(name)
}

// An unknownError is a name that no measure has.
type unknownError string

func (name unknownError) Error() string {
	return fmt.Sprintf("unknown metric %q; choose from %s", string(name), Names)
}

func (m *measure) scoreSentence(row []float64) float64 {
	if m.sentenceScore != nil {
		return m.sentenceScore(row)
	}
	return m.score(row)
}

func detail(name string, values ...float64) Detail {
	return Detail{name, slices.Clone(values)}
}

// ratio is a/b, and 0 where there is nothing to divide by.
func ratio(a, b float64) float64 {
	if b <= 0 {
		return 0
	}
	return a / b
}
