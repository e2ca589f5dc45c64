package qe

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/qe/internal/model1"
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

// longestAligned bounds the words in a sentence for Model 1, whose work grows with their square.
const longestAligned = 200

// alignWords fills the table from the parallel corpus, with which source begins.
func (r *Resources) alignWords(source *corpus.Corpus, targetLines []string, iterations int) error {
	target, err := corpus.Read(lowered(targetLines), corpus.Limit{})
	if err != nil {
		return err
	}
	sources, targets := sentencesOf(source), sentencesOf(target)
	from, to := model1.Side{Words: len(source.Vocab)}, model1.Side{Words: len(target.Vocab)}
	// Either side has lost the blank lines at its end.
	for i, sentence := range targets[:min(len(targets), len(sources))] {
		// A sentence begins with a marker, which on the target side serves as the empty word.
		if n, m := len(sources[i])-1, len(sentence)-1; min(n, m) > 0 && max(n, m) <= longestAligned {
			from.Sentences, to.Sentences = append(from.Sentences, sources[i][1:]), append(to.Sentences, sentence)
		}
	}
	if skipped := len(targets) - len(to.Sentences); skipped > 0 {
		r.warnf("the lexical table leaves out %d of %d sentence pairs, for a side that is empty or has over %d words", skipped, len(targets), longestAligned)
	}
	for word, row := range model1.Train(from, to, iterations) {
		for _, probability := range row.Probabilities {
			r.translations[word].add(float64(probability))
		}
	}
	return nil
}

// sentencesOf returns each sentence with its start and without its end.
func sentencesOf(text *corpus.Corpus) (sentences [][]uint32) {
	for words := range text.Sentences() {
		sentences = append(sentences, append([]uint32{corpus.Start}, words...))
	}
	return sentences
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
		if fields = textio.AppendWords(fields[:0], in.Text()); len(fields) == 0 {
			continue
		}
		number, err := record.ParseNumber(fields[len(fields)-1])
		if len(fields) != 3 || err != nil || number.Float() < 0 || number.Float() > 1 {
			return in.Errorf("a line of a lexical table has a source word, a target word and a probability from 0 to 1, as in Moses' lex.e2f")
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
			"give the table for the other direction, which Moses calls lex.e2f, not lex.f2e", in.Name, fitting[1],
			fitting[0])
	}
	return nil
}

// isWord leaves out numbers and punctuation, which languages share.
func isWord(token string) bool { return strings.ContainsFunc(token, unicode.IsLetter) }
