// Package selection picks the lines of a general text that resemble a domain,
// by Moore and Lewis's difference of cross-entropies.
package selection

import (
	"errors"
	"hash/fnv"

	"github.com/shortlist-mt/shortlist/internal/parallel"
	"github.com/shortlist-mt/shortlist/internal/textio"
	"github.com/shortlist-mt/shortlist/pkg/lm"
)

// Models judge a line by how much likelier the domain finds it than text in general.
type Models struct {
	inDomain lm.Model
	general  [2]lm.Model // by the half that a line falls in

	oneVocabulary bool // the models were trained here, on the same words
}

// NewModels returns the judge made of two models.
func NewModels(inDomain, general lm.Model) (*Models, error) {
	if !inDomain.Normalized() || !general.Normalized() {
		return nil, errors.New("selection needs probabilities, and a model's scores are not normalised")
	}
	return &Models{inDomain: inDomain, general: [2]lm.Model{general, general}}, nil
}

// half splits any text in two, with all the copies of a line on one side.
func half(line string) int {
	hash := fnv.New32a()
	hash.Write([]byte(textio.Trim(line)))
	return int(hash.Sum32() >> 16 & 1)
}

type judged struct {
	lines       []string
	differences []difference
	err         error
}

// each calls visit with every line and its difference, in order.
func (m *Models) each(text Lines, visit func(string, difference) error) (readErr error) {
	for batch := range parallel.Map(parallel.Batches(text, &readErr), m.judge) {
		if batch.err != nil {
			return batch.err
		}
		for i, line := range batch.lines {
			if err := visit(line, batch.differences[i]); err != nil {
				return err
			}
		}
	}
	return readErr
}

func (m *Models) judge(lines []string) judged {
	sides, halves := make([]int, len(lines)), [2][]string{}
	for i, line := range lines {
		sides[i] = half(line)
		halves[sides[i]] = append(halves[sides[i]], line)
	}
	var inDomain lm.Scores
	var general [2]lm.Scores
	if err := errors.Join(m.inDomain.Score(lines, &inDomain),
		m.general[0].Score(halves[0], &general[0]), m.general[1].Score(halves[1], &general[1])); err != nil {
		return judged{err: err}
	}
	differences := make([]difference, len(lines))
	var next [2]int
	for i, side := range sides {
		d, err := m.lineDifference(inDomain.Sentence(i), general[side].Sentence(next[side]))
		if err != nil {
			return judged{err: err}
		}
		differences[i] = d
		next[side]++
	}
	return judged{lines: lines, differences: differences}
}
