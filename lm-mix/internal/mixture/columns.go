package mixture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A log probability may be a rounding error above 0, and must fit a float32.
const minLogProb, maxLogProb = -1e30, 1e-3

// columns holds several models' scores of the same words.
type columns struct {
	names  []string
	scores [][]lm.Word // by model

	onlyCompared bool       // so the models may read in opposite directions
	readings     []string   // those of the last record, which have been checked
	reading      lm.Reading // the first model's
}

func newColumns(names []string) columns {
	return columns{names: names, scores: make([][]lm.Word, len(names))}
}

func (c *columns) reset() {
	for m := range c.scores {
		c.scores[m] = c.scores[m][:0]
	}
}

// add appends a record's word scores, if they can be mixed.
func (c *columns) add(r *record.Record) (err error) {
	for m, name := range c.names {
		c.scores[m], err = appendWords(c.scores[m], r, name)
		if err != nil {
			return err
		}
	}
	if err := c.checkReadings(r); err != nil {
		return err
	}
	return c.checkCounts(r)
}

// checkReadings refuses models that predict other words, or from other contexts.
func (c *columns) checkReadings(r *record.Record) error {
	checked := func(name, reading string) bool { return r.WordScores(name).Reading == reading }
	if slices.EqualFunc(c.names, c.readings, checked) {
		return nil
	}
	c.readings = nil
	for m, name := range c.names {
		text := strings.Clone(r.WordScores(name).Reading)
		reading, err := lm.ParseReading(text)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if c.onlyCompared {
			reading = reading.Forward()
		}
		if m == 0 {
			c.reading = reading
		}
		if err := c.reading.Match(reading); err != nil {
			return fmt.Errorf("%s and %s: %w; choose models that read alike, or weight them as features with tune",
				c.names[0], name, err)
		}
		c.readings = append(c.readings, text)
	}
	return nil
}

func (c *columns) checkCounts(r *record.Record) error {
	count := len(r.WordScores(c.names[0]).LogProb)
	for m, name := range c.names {
		if len(c.scores[m]) != len(c.scores[0]) {
			return fmt.Errorf("%s has %d word scores and %s has %d; mix only models that scored the same words",
				c.names[0], count, name, len(r.WordScores(name).LogProb))
		}
	}
	ownWords := c.reading.Tokenize != ""
	if !ownWords && !fits(count, r.Text) && !(r.HasSource && fits(count, r.Source)) {
		return fmt.Errorf("%s has %d word scores, and the text has %d words and its end; "+
			"score the text after the last program that changes it", c.names[0], count, textio.CountWords(r.Text))
	}
	return nil
}

// fits reports whether a scorer can have given a text so many scores: one for
// each word and the end, and perhaps for the marks of sentences.
func fits(scores int, text string) bool {
	most := textio.CountWords(text) + 1
	if scores >= most {
		return scores == most
	}
	return scores >= most-strings.Count(text, "<s>")-strings.Count(text, "</s>")
}

func appendWords(words []lm.Word, r *record.Record, name string) ([]lm.Word, error) {
	scores := r.WordScores(name)
	switch {
	case scores == nil || len(scores.LogProb) == 0:
		return nil, fmt.Errorf("the record has no word scores named %s; give --words to the scorer that adds it", name)
	case scores.Unnormalized:
		return nil, fmt.Errorf("the scores of %s are not normalised, and a mixture needs probabilities; "+
			"score with --normalizer exact", name)
	}
	start := len(words)
	for _, logProb := range scores.LogProb {
		if logProb.Float() < minLogProb || logProb.Float() > maxLogProb {
			return nil, fmt.Errorf("%s has the word score %s, which is not a log probability", name, logProb)
		}
		words = append(words, lm.Word{LogProb: float32(logProb.Float())})
	}
	for _, position := range scores.Unknown {
		words[start+position].Unknown = true
	}
	return words, nil
}

// appendMixed appends the mixture's score of each word.
func (c *columns) appendMixed(mixed []lm.Word, weights []float64) []lm.Word {
	row := make([]lm.Word, 0, 8)
	for i := range c.scores[0] {
		row = row[:0]
		for _, words := range c.scores {
			row = append(row, words[i])
		}
		mixed = append(mixed, lm.MixWord(row, weights))
	}
	return mixed
}
