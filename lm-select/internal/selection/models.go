// Package selection picks the lines of a general text that resemble a domain,
// by the difference of cross-entropies (Moore and Lewis 2010).
package selection

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"io"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/pkg/lm"
)

// Models judge a line by how much likelier the domain finds it than text in general.
type Models struct {
	AsIs bool // judge a text even if it is tokenised or cased unlike the domain's

	inDomain lm.Model
	general  [2]lm.Model // by the half that a line falls in

	oneVocabulary bool // the models were trained here, on the same words

	otherSide io.Reader // the saved differences of the translations, or nil
}

// NewModels returns the judge made of two models.
func NewModels(inDomain, general lm.Model) (*Models, error) {
	if !inDomain.Normalized() || !general.Normalized() {
		return nil, errors.New("selection needs probabilities, and a model's scores are not normalised")
	}
	if err := lm.ReadingOf(inDomain).Forward().Match(lm.ReadingOf(general).Forward()); err != nil {
		return nil, fmt.Errorf("%w; train both with the same flags", err)
	}
	return &Models{inDomain: inDomain, general: [2]lm.Model{general, general}}, nil
}

// half splits any text in two, with all the copies of a line on one side.
func half(words string) int {
	hash := fnv.New32a()
	hash.Write([]byte(words))
	return int(hash.Sum32() >> 16 & 1)
}

type judged struct {
	lines       []line
	differences []difference
	err         error
}

// each calls visit with every line and its difference, in order.
func (m *Models) each(text Text, visit func(line, difference) error) (readErr error) {
	for batch := range parallel.Map(text.batches(&readErr), m.judge) {
		if batch.err != nil {
			return batch.err
		}
		for i, l := range batch.lines {
			d, err := m.withOtherSide(batch.differences[i])
			if err == nil {
				err = visit(l, d)
			}
			if err != nil {
				return err
			}
		}
	}
	return readErr
}

func (m *Models) judge(b batch) judged {
	lines := make([]line, len(b.lines))
	texts := make([]string, len(b.lines))
	sides := make([]int, len(b.lines))
	var halves [2][]lm.Sentence
	for i := range lines {
		lines[i] = b.line(i)
		texts[i] = lines[i].words
		sides[i] = half(lines[i].words)
		halves[sides[i]] = append(halves[sides[i]], lm.Sentence{Text: texts[i]})
	}
	if b.first {
		if err := m.checkStyle(b.file, texts); err != nil {
			return judged{err: err}
		}
	}
	var inDomain lm.Scores
	var general [2]lm.Scores
	err := cmp.Or(lm.ScoreLines(m.inDomain, lm.Sentences(texts...), &inDomain),
		lm.ScoreLines(m.general[0], halves[0], &general[0]), lm.ScoreLines(m.general[1], halves[1], &general[1]))
	if err != nil {
		return judged{err: err}
	}
	differences := make([]difference, len(lines))
	var next [2]int
	for i, side := range sides {
		differences[i], err = m.lineDifference(inDomain.Sentence(i), general[side].Sentence(next[side]))
		if err != nil {
			return judged{err: err}
		}
		next[side]++
	}
	return judged{lines: lines, differences: differences}
}

// checkStyle refuses a text whose words the domain lacks only for how they are written.
func (m *Models) checkStyle(file string, lines []string) error {
	vocabulary, listsWords := m.inDomain.(lm.Vocabulary)
	if m.AsIs || !listsWords {
		return nil
	}
	sign := signs.Of(lines).UnknownTo(vocabulary.Knows)
	if sign != nil {
		return fmt.Errorf("%s: the text has %s, unlike the domain's; pass it through %s, "+
			"or use --as-is to judge it as it stands", file, sign.Name, sign.Remedy)
	}
	return nil
}
