package mixture

import (
	"fmt"
	"math"

	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/pkg/lm"
)

// A Fitted mixture is the one under which some held-out text is most likely.
type Fitted struct {
	Weights Weights
	Alone   []Result // the held-out text under each model
	Mixed   Result
}

// Fit finds the weights of the named models on the loop's records. With no
// names, it takes every model that scored the first record.
func Fit(loop *filter.Loop, names []string) (*Fitted, error) {
	var held columns
	if err := eachBatch(loop, columns{names: names}, held.extend); err != nil {
		return nil, err
	}
	if len(held.names) < 2 {
		return nil, fmt.Errorf("the input has only the word scores of %s; "+
			"pass the text through two or more scorers, each with --words", held.names[0])
	}
	fitted := &Fitted{Weights: Weights{}, Alone: held.addTo(nil), Mixed: Result{Name: "the mixture"}}
	if err := checkAll(fitted.Alone); err != nil {
		return nil, err
	}
	weights := lm.FitMixture(held.scores)
	for m, name := range held.names {
		// Six decimals are plenty. A weight of 0 would drop the model's vocabulary.
		fitted.Weights[name] = max(1, math.Round(weights[m]*1e6)) / 1e6
	}
	for m, name := range held.names {
		weights[m] = fitted.Weights[name] / fitted.Weights.sum()
	}
	fitted.Mixed.add(held.appendMixed(nil, weights), held.common())
	return fitted, fitted.Mixed.check()
}

func (c *columns) extend(more *columns) {
	if c.names == nil {
		*c = newColumns(more.names)
	}
	for m, words := range more.scores {
		c.scores[m] = append(c.scores[m], words...)
	}
}
