package consensus

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/app/rerank"
	"github.com/shortlist-mt/shortlist/pkg/metric"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
)

// maxDistinct bounds the pairs of a list, which are all in memory at once, to a million.
const maxDistinct = 1000

// A Utility ranks by an outside command's score of each pair of distinct texts. It is an [outside.Task].
type Utility struct {
	*Ranking
	WithSource bool

	ranker rerank.Ranker
}

// Ask asks about the first record of each text, with each text in turn for the reference.
func (u *Utility) Ask(list *nbest.List, ask func(i int, fields ...string)) error {
	hypotheses, probabilities, err := u.distribution(list)
	if err != nil {
		return err
	}
	texts, places, _ := metric.Distinct(hypotheses, probabilities)
	if len(texts) > maxDistinct {
		return list.Errorf(0, "the list has %d distinct hypotheses, and a command can be asked about the pairs of %d; "+
			"keep the best with nbest-read --top", len(texts), maxDistinct)
	}
	var source []string
	if u.WithSource {
		if !list.Records[0].HasSource {
			return list.Errorf(0, "the record has no source; add it with nbest-read --source")
		}
		source = []string{list.Records[0].Source}
	}
	for place, hypothesis := range texts {
		first := slices.Index(places, place)
		for _, reference := range texts {
			ask(first, append(source, hypothesis, reference)...)
		}
	}
	return nil
}

// Done has nothing to check.
func (u *Utility) Done() error { return nil }

// Append appends the list, ranked by the expected answer.
func (u *Utility) Append(dst []byte, list *nbest.List, answers [][]float64) ([]byte, error) {
	hypotheses, probabilities, err := u.distribution(list)
	if err != nil {
		return nil, err
	}
	_, places, masses := metric.Distinct(hypotheses, probabilities)
	ofTexts := slices.DeleteFunc(answers, func(row []float64) bool { return len(row) == 0 })
	expected := make([]float64, len(places))
	for i, place := range places {
		expected[i] = floats.Dot(ofTexts[place], masses)
	}
	if err := u.setTotals(list, expected); err != nil {
		return nil, err
	}
	return u.ranker.Append(dst, list.Records, u.Top), nil
}
