package prepare

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/nbest"
	"github.com/shortlist-mt/shortlist/pkg/record"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// Moses gives this much for each unknown word to a feature that it does not print.
const unknownWordPenalty = -100

// withUnprinted adds that feature, as what the score has over the weighted sum of the others.
func withUnprinted(lists nbest.Source, path string) nbest.Source {
	return func(emit func(*nbest.List) error) error {
		ws, err := weights.Load(path)
		if err != nil {
			return err
		}
		u := unprinted{combiner: weights.NewCombiner(ws)}
		isUnprinted := func(w weights.Weight) bool { return strings.HasPrefix(w.Name, "UnknownWordPenalty") }
		if i := slices.IndexFunc(ws, isUnprinted); i >= 0 {
			u.name, u.weight = ws[i].Name, ws[i].Values[0]
		}
		return changed(lists, func(l *nbest.List) error {
			for i := range l.Records {
				if err := u.add(&l.Records[i]); err != nil {
					return l.Errorf(i, "with the weights in %s, %w", path, err)
				}
			}
			return nil
		})(emit)
	}
}

type unprinted struct {
	combiner *weights.Combiner
	name     string
	weight   float64
}

func (u *unprinted) add(r *record.Record) error {
	sum, _, err := u.combiner.Total(r)
	if err != nil {
		return err
	}
	if !r.Score.IsSet() {
		return errors.New("nothing can be recovered from a record that has no score")
	}
	missing := u.name != "" && r.Feature(u.name) == nil
	gap, words := r.Score.Float()-sum, 0.0
	if missing && u.weight != 0 {
		words = max(0, math.Round(gap/u.weight/unknownWordPenalty))
	}
	// Moses adds in single precision and prints six digits.
	rounding := 0.01 + 1e-4*math.Abs(sum) + 1e-5*math.Abs(r.Score.Float())
	if !(math.Abs(gap-words*unknownWordPenalty*u.weight) <= rounding) {
		return fmt.Errorf("the features sum to %.6g but the score is %s, which no UnknownWordPenalty0 explains; name the moses.ini that made this list", sum, r.Score)
	}
	if missing {
		r.AddFeature(u.name, record.NewNumber(words*unknownWordPenalty+0)) // adding 0 turns -0 into 0
	}
	return nil
}
