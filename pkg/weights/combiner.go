package weights

import (
	"errors"
	"math"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A Combiner applies weights to records. Its methods may be called from several
// goroutines at once, and the weights' values must not change while it is in use.
type Combiner struct {
	terms      []term
	byName     map[string]*term
	required   int     // how many weights must find their feature
	derived    []*term // those of DecoderScore and WordCount
	unprinted  []*term
	countWords bool
}

// A term is a weight, with what would otherwise be worked out for each record.
type term struct {
	Weight
	required bool // a total would be wrong without its feature
}

// NewCombiner returns a combiner of the weights.
func NewCombiner(ws Weights) *Combiner {
	c := &Combiner{terms: make([]term, len(ws)), byName: make(map[string]*term, len(ws))}
	for i := range ws {
		w := &c.terms[i]
		*w = term{ws[i], !ws[i].Sparse && !ws[i].Unprinted() && ws[i].matters()}
		c.byName[w.Name] = w
		if w.required {
			c.required++
		}
		if w.Name == DecoderScore || w.Name == WordCount {
			c.derived = append(c.derived, w)
		}
		if w.Unprinted() && !w.Sparse && w.matters() {
			c.unprinted = append(c.unprinted, w)
		}
		c.countWords = c.countWords || w.Name == WordCount || w.LengthPower != 0
	}
	return c
}

// Total returns the weighted sum of r's features. It is an error if a feature
// has the wrong number of values, or is absent though its weight is neither 0
// nor sparse. Moses' unprinted features may be absent; a [Recovery] adds them.
//
// clean is false if Warnings has something to say about r.
func (c *Combiner) Total(r *record.Record) (total float64, clean bool, err error) {
	s := c.sum(r)
	clean = !s.unweighted
	for _, w := range c.unprinted {
		clean = clean && r.Feature(w.Name) != nil
	}
	switch {
	case !c.fits(s):
		return 0, false, c.explainMismatch(r)
	case math.IsInf(s.total, 0) || math.IsNaN(s.total):
		return 0, false, errors.New("the weighted sum is too large to be a number; scale the weights down")
	}
	return s.total, clean, nil
}

func (c *Combiner) sum(r *record.Record) (s sum) {
	if c.countWords {
		s.words = textio.CountWords(r.Text)
	}
	for i := range r.Features {
		f := &r.Features[i]
		w := c.termAt(i, f.Name)
		if w == nil {
			s.unweighted = true
			continue
		}
		s.add(w, f.Values)
	}
	for _, w := range c.derived {
		value := derive(w.Name, r, s.words)
		if value.IsSet() && r.Feature(w.Name) == nil {
			s.add(w, []record.Number{value})
		}
	}
	return s
}

func (c *Combiner) fits(s sum) bool { return !s.misfit && s.required >= c.required }

// termAt spares the map where the weights are in the features' order, as tune writes them.
func (c *Combiner) termAt(i int, name string) *term {
	if i < len(c.terms) && c.terms[i].Name == name {
		return &c.terms[i]
	}
	return c.byName[name]
}

func derive(name string, r *record.Record, words int) record.Number {
	if name == WordCount {
		return record.NewNumber(float64(words))
	}
	return r.Score
}

// A sum is a total in the making.
type sum struct {
	total           float64
	words, required int
	misfit          bool // a feature had the wrong number of values
	unweighted      bool // a feature had no weight
}

func (s *sum) add(w *term, values []record.Number) {
	if len(values) != len(w.Values) {
		s.misfit = true
		return
	}
	product := 0.0
	for k, weight := range w.Values {
		product += weight * values[k].Float()
	}
	if w.LengthPower != 0 {
		product /= w.Divisor(s.words)
	}
	s.total += product
	if w.required {
		s.required++
	}
}

// Warnings describes where the weights and r differ without its being an error.
func (c *Combiner) Warnings(r *record.Record) []string {
	var warnings []string
	for _, w := range c.unprinted {
		if r.Feature(w.Name) == nil {
			warnings = append(warnings, w.Name+" has a weight, but Moses does not print that feature; "+
				"recover it with nbest-read --decoder-weights")
		}
	}
	for _, f := range r.Features {
		if c.byName[f.Name] == nil {
			warnings = append(warnings, "the feature "+f.Name+" has no weight, so it is left out of the total")
		}
	}
	return warnings
}
