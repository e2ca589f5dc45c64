package weights

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/pkg/record"
)

// Moses gives this much to UnknownWordPenalty0 for each unknown word.
const perUnknownWord = -100

func (w *Weight) countsUnknownWords() bool {
	return strings.HasPrefix(w.Name, "UnknownWordPenalty")
}

func (w *Weight) isPlainPenalty() bool {
	return w.countsUnknownWords() && len(w.Values) == 1 && w.LengthPower == 0
}

// Unprinted reports whether Moses weights the feature but leaves it out of its lists.
func (w *Weight) Unprinted() bool {
	return w.Untuneable || w.countsUnknownWords()
}

// A Recovery finds Moses' unprinted features, as what a record's score has over the weighted sum of the others.
//
//	score = Σ weight × printed feature + weight × (−100 × unknown words) + weight × other unprinted feature
//
// Where several besides the penalty for unknown words are absent, the first stands for them all.
// Its methods may be called from several goroutines at once.
type Recovery struct {
	decoder   *Combiner
	unprinted Weights // as the decoder weights them

	// own combines the weights that are to rank, if they are the decoder's and just the usual penalty is unprinted.
	own *Combiner
}

// NewRecovery returns a recovery by the weights that a decoder had.
func NewRecovery(decoder Weights) *Recovery {
	c := &Recovery{decoder: NewCombiner(decoder)}
	for _, w := range decoder {
		if w.Unprinted() {
			c.unprinted = append(c.unprinted, w)
		}
	}
	return c
}

// Recovery returns a recovery of the unprinted features that ws needs, or nil if it needs none.
// It goes by the decoder's weights if ws has kept them, and else by ws.
func (ws Weights) Recovery() *Recovery {
	isNeeded := func(w Weight) bool { return w.Unprinted() && !w.Sparse && w.matters() }
	if !slices.ContainsFunc(ws, isNeeded) {
		return nil
	}
	decoder := slices.Clone(ws.Decoder())
	for i := range decoder {
		decoder[i].Sparse = true // the scores will tell whether these weights fit
	}
	c := NewRecovery(decoder)
	if !ws.keepsDecoder() && len(c.unprinted) == 1 && c.unprinted[0].isPlainPenalty() {
		c.own = NewCombiner(ws)
	}
	return c
}

func (ws Weights) keepsDecoder() bool {
	return slices.ContainsFunc(ws, func(w Weight) bool { return w.DecodedWith != nil })
}

// Decoder returns the decoder's weights if ws has kept them, and else ws.
func (ws Weights) Decoder() Weights {
	for _, w := range ws {
		if w.DecodedWith != nil {
			return w.DecodedWith
		}
	}
	return ws
}

// A remainder is the part of a score that the record's features do not give.
type remainder struct {
	sum      float64 // of the features that it has
	penalty  float64 // the value of the feature that counts unknown words
	rest     float64 // of the score, after both
	rounding float64 // how far that may be off

	holder *Weight // the absent feature that can hold the rest, if any
	column int     // which of its values
}

func (c *Recovery) remainderOf(r *record.Record) (remainder, error) {
	sum, _, err := c.decoder.Total(r)
	if err != nil {
		return remainder{}, err
	}
	if !r.Score.IsSet() {
		return remainder{}, errors.New("nothing can be recovered from a record that has no score")
	}
	return c.remainderAfter(sum, r), nil
}

func (c *Recovery) remainderAfter(sum float64, r *record.Record) (m remainder) {
	m.sum = sum
	m.rest = r.Score.Float() - m.sum
	// Moses adds in single precision and prints six digits.
	m.rounding = 0.01 + 1e-4*math.Abs(m.sum) + 1e-5*math.Abs(r.Score.Float())
	for i := range c.unprinted {
		w := &c.unprinted[i]
		switch {
		case r.Feature(w.Name) != nil || !w.matters():
		case w.countsUnknownWords():
			m.penalty = min(0, perUnknownWord*math.Round(m.rest/w.Values[0]/perUnknownWord)) + 0 // not -0
			m.rest -= m.penalty * w.Values[0]
		case m.holder == nil:
			m.holder = w
			m.column = slices.IndexFunc(w.Values, func(v float64) bool { return v != 0 })
		}
	}
	return m
}

// held returns the holder's value, and whether that is a count, as most penalties are.
func (m *remainder) held() (value float64, whole bool) {
	weight := m.holder.Values[m.column]
	count := math.Round(m.rest/weight) + 0
	if math.Abs(m.rest-count*weight) <= min(m.rounding/10, math.Abs(weight)/4) { // stricter, or any rest would pass
		return count, true
	}
	return m.rest / weight, false
}

// confirmed reports whether the score itself bears out the weights. Any weights would leave some rest.
func (m *remainder) confirmed() bool {
	if m.holder == nil {
		return math.Abs(m.rest) <= m.rounding
	}
	_, whole := m.held()
	return whole
}

// Add adds the unprinted features that r lacks. It is an error if the weights cannot have given r its score.
func (c *Recovery) Add(r *record.Record) error {
	m, err := c.remainderOf(r)
	if err != nil {
		return err
	}
	possible := m.confirmed()
	if m.holder != nil {
		possible = math.Abs(m.rest/m.holder.Values[m.column]) <= math.MaxFloat64
	}
	if !possible {
		return fmt.Errorf("the features sum to %.6g but the score is %s, which no unprinted feature explains; "+
			"name the moses.ini that made this list; to merge several runs, read each into records with its own "+
			"--decoder-weights, and then nbest-read --merge those", m.sum, r.Score)
	}
	c.fill(r, m)
	return nil
}

func (c *Recovery) fill(r *record.Record, m remainder) {
	for i := range c.unprinted {
		w := &c.unprinted[i]
		if r.Feature(w.Name) != nil {
			continue
		}
		f := r.AddFeature(w.Name)
		for range w.Values {
			f.Values = append(f.Values, record.NewNumber(0))
		}
		if w.countsUnknownWords() {
			f.Values[0] = record.NewNumber(m.penalty)
		}
		if w == m.holder {
			value, _ := m.held()
			f.Values[m.column] = record.NewNumber(value)
		}
	}
}

// Total is a short cut for a decoder's own lists under its own weights: it sums the features once, where
// [Recovery.Complete] and [Combiner.Total] would both do so. If ok is true for every record of a list, those two
// would give the same totals, with no warning. For a nil Recovery it is false.
func (c *Recovery) Total(r *record.Record) (total float64, ok bool) {
	if c == nil || c.own == nil || len(c.own.derived) > 0 || !r.Score.IsSet() {
		return 0, false
	}
	s := c.own.sum(r)
	m := c.remainderAfter(s.total, r)
	total = s.total + m.penalty*c.unprinted[0].Values[0]
	return total, c.own.fits(s) && !s.unweighted && m.confirmed() && !math.IsInf(total, 0)
}

// Complete adds the unprinted features to a list that other weights may have made. If the scores do not bear out
// these weights, the features are 0 where that cannot change the ranking, and elsewhere it is an error.
// A nil Recovery adds nothing.
func (c *Recovery) Complete(list []record.Record) error {
	if c == nil {
		return nil
	}
	confirmed, allZero := true, true
	for i := range list {
		m, err := c.remainderOf(&list[i])
		if err != nil && list[i].Score.IsSet() {
			return err
		}
		confirmed = confirmed && err == nil && m.confirmed()
		allZero = allZero && m.penalty == 0 && m.holder == nil
	}
	for _, w := range c.unprinted {
		if !confirmed && w.matters() && w.isAbsentFrom(list) && w.mayVaryIn(list) {
			return fmt.Errorf("%s has a weight, but Moses does not print it, and these weights do not explain the "+
				"scores of this list; recover it with nbest-read --decoder-weights and the moses.ini that made it, "+
				"or take its line out of the weights", w.Name)
		}
	}
	for i := range list {
		var m remainder
		if confirmed && !allZero {
			m, _ = c.remainderOf(&list[i])
		}
		c.fill(&list[i], m)
	}
	return nil
}

func (w *Weight) isAbsentFrom(list []record.Record) bool {
	return slices.ContainsFunc(list, func(r record.Record) bool { return r.Feature(w.Name) == nil })
}

// mayVaryIn reports whether the unprinted feature may differ between the hypotheses of a list.
func (w *Weight) mayVaryIn(list []record.Record) bool {
	if !w.countsUnknownWords() {
		return true
	}
	lowest, highest := math.Inf(1), math.Inf(-1)
	for i := range list {
		score := list[i].Score
		if score.IsSet() {
			lowest = min(lowest, score.Float())
			highest = max(highest, score.Float())
		}
	}
	// The other features may make up for a part of the penalty.
	return highest-lowest >= -perUnknownWord/2*min(1, math.Abs(w.Values[0]))
}
