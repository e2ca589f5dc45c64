package qe

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/align"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

var thresholds = [...]float64{0.01, 0.05, 0.1, 0.2, 0.5}

// translationCounts is all that the features ask of a lexical table: for how
// many target words a source word's probability is above each threshold.
type translationCounts [len(thresholds)]uint32

func (c *translationCounts) add(probability float64) {
	for k, threshold := range thresholds {
		if probability > threshold {
			c[k]++
		}
	}
}

// alignWords fills the table from the parallel corpus, by IBM Model 1.
func (r *Resources) alignWords(source, target []string, iterations int) error {
	options := align.Options{Model1Iterations: iterations, Model1Only: true}
	model, skipped, err := align.Train(lowerCased(source), lowerCased(target), options)
	leftOut := skipped.Empty + skipped.Long
	if leftOut > 0 {
		r.warnf("the lexical table leaves out %d of %d sentence pairs, for a side that is empty or has over %d words",
			leftOut, len(source), align.DefaultMaxLength)
	}
	if leftOut == len(source) {
		return nil
	}
	if err != nil {
		return err
	}
	for translation := range model.Lexicon(align.Inverse) {
		if id, found := r.vocabulary.ID(translation.Word); found {
			r.translations[id].add(translation.Probability)
		}
	}
	return nil
}

// trainAligner leaves the resources without one if no pair can be aligned.
func (r *Resources) trainAligner(source, target []string) error {
	model, skipped, err := align.Train(lowerCased(source), lowerCased(target), align.Options{})
	if skipped.Empty+skipped.Long == len(source) {
		return nil
	}
	r.aligner = model
	return err
}

func lowerCased(lines []string) []string {
	lower := make([]string, len(lines))
	for i, line := range lines {
		lower[i] = casing.Lower(line)
	}
	return lower
}

// readLexicon fills the table from lines of "source-word target-word probability".
func (r *Resources) readLexicon(path string) error {
	in, err := textio.Open(path)
	if err != nil {
		return err
	}
	defer in.Close()
	entries := 0
	var fitting [2]int // the entries whose first, and whose second, word is in the source text
	var fields []string
	for in.Scan() {
		fields = textio.AppendWords(fields[:0], in.Text())
		if len(fields) == 0 {
			continue
		}
		number, err := record.ParseNumber(fields[len(fields)-1])
		if len(fields) != 3 || err != nil || number.Float() < 0 || number.Float() > 1 {
			return in.Errorf("a line of a lexical table has a source word, a target word " +
				"and a probability from 0 to 1, as in Moses' lex.e2f")
		}
		entries++
		for k := range fitting {
			id, found := r.vocabulary.ID(casing.Lower(fields[k]))
			if found && int(id) < len(r.frequencies.levels[0].keys) && fields[k] != "NULL" && isWord(fields[k]) {
				fitting[k]++
			}
		}
		if fields[0] != "NULL" {
			id := r.vocabulary.Add(casing.Lower(fields[0]))
			if int(id) == len(r.translations) {
				r.translations = append(r.translations, translationCounts{})
			}
			r.translations[id].add(number.Float())
		}
	}
	switch {
	case in.Err() != nil:
		return in.Err()
	case entries == 0:
		return fmt.Errorf("%s: the lexical table is empty", in.Name)
	case fitting[1] > 2*fitting[0]:
		return fmt.Errorf("%s: the source text has the second word of %d lines, and the first of only %d; "+
			"give the table for the other direction, which Moses calls lex.e2f, not lex.f2e",
			in.Name, fitting[1], fitting[0])
	}
	return nil
}

// isWord leaves out numbers and punctuation, which languages share.
func isWord(token string) bool { return strings.ContainsFunc(token, unicode.IsLetter) }
