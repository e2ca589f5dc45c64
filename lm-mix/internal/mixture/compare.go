package mixture

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/pkg/lm"
)

// A Result is how one model, or a mixture, does on a text.
type Result struct {
	Name string
	All  lm.Tally
	// Common has just the words that all the models know. Each model's own
	// known words would favour the one that knows fewest, since those are easy.
	Common lm.Tally
}

func (r *Result) add(words []lm.Word, common []bool) {
	r.All.Add(words)
	for i := range words {
		if common[i] {
			r.Common.Add(words[i : i+1])
		}
	}
}

func (r *Result) check() error {
	if r.Common.Words == 0 {
		return errors.New("no word of the input is known to all the models; leave one out with --models")
	}
	if math.IsInf(r.All.Perplexity()+r.All.PerplexityKnown()+r.Common.Perplexity(), 0) {
		return fmt.Errorf("the perplexity of %s is not finite; is the model damaged?", r.Name)
	}
	return nil
}

// Compare returns each named model's result on the loop's records. With no
// names, it takes every model that scored the first record.
func Compare(loop *filter.Loop, names []string) ([]Result, error) {
	var results []Result
	err := eachBatch(loop, columns{names: names, onlyCompared: true}, func(batch *columns) { results = batch.addTo(results) })
	if err != nil {
		return nil, err
	}
	return results, checkAll(results)
}

func checkAll(results []Result) error {
	for _, r := range results {
		if err := r.check(); err != nil {
			return err
		}
	}
	return nil
}

// addTo counts the words into each model's result. The results may be nil at first.
func (c *columns) addTo(results []Result) []Result {
	if results == nil {
		results = make([]Result, len(c.names))
	}
	common := c.common()
	for m, name := range c.names {
		results[m].Name = name
		results[m].add(c.scores[m], common)
	}
	return results
}

// common tells for each word whether all the models know it.
func (c *columns) common() []bool {
	common := slices.Repeat([]bool{true}, len(c.scores[0]))
	for _, words := range c.scores {
		for i, word := range words {
			common[i] = common[i] && !word.Unknown
		}
	}
	return common
}

// eachBatch calls visit with the word scores of one batch of records after another.
// The columns have no scores yet, and with no names they take those of the first record.
func eachBatch(loop *filter.Loop, batch columns, visit func(*columns)) error {
	collect := func(b *filter.Batch) error {
		if batch.scores == nil {
			if len(batch.names) == 0 {
				for _, scores := range b.Records[0].Words {
					batch.names = append(batch.names, scores.Name)
				}
			}
			if len(batch.names) == 0 {
				return b.Errorf(0, "the record has no word scores; pass the text through the scorers with --words")
			}
			batch.scores = make([][]lm.Word, len(batch.names))
		}
		batch.reset()
		for i := range b.Records {
			if err := batch.add(&b.Records[i]); err != nil {
				return b.Errorf(i, "%w", err)
			}
		}
		visit(&batch)
		return nil
	}
	err := loop.Run(func() filter.Stage { return filter.Stage{Collect: collect} })
	if err == nil && batch.scores == nil {
		return errors.New("the input is empty; give held-out text that scorers have scored with --words")
	}
	return err
}
