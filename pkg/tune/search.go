package tune

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/pkg/metric"
)

// A space is where the searches move. Its origin is the starting weights, and
// its axes are scaled so that a step of 1 along any of them spreads a list's
// totals about as much as the starting weights do.
type space struct {
	origin []float64 // by column
	axes   []axis
	step   float64 // that spread
}

type axis struct {
	column int
	unit   float64 // the change in weight for a step of 1
}

// weights returns those at a point.
func (s *space) weights(point []float64) []float64 {
	weights := slices.Clone(s.origin)
	for a, axis := range s.axes {
		weights[axis.column] += point[a] * axis.unit
	}
	return weights
}

// A search looks for the point with the highest value on some of the lists.
type search struct {
	*space
	metric *metric.Metric
	lists  []*list
	random *rand.Rand
	sum    []float64
}

// newSearch returns a search on the lists that it is to see. Each stream has its own random choices.
func (pl *plan) newSearch(sees func(sentence int) bool, stream int) *search {
	s := &search{space: &pl.searched, metric: pl.metric, random: pl.random(stream), sum: make([]float64, pl.metric.Size())}
	for sentence, l := range pl.searchedLists {
		if sees(sentence) {
			s.lists = append(s.lists, l)
		}
	}
	return s
}

func everySentence(int) bool { return true }

func (pl *plan) random(stream int) *rand.Rand {
	return rand.New(rand.NewPCG(pl.options.Seed, uint64(stream)))
}

// runSearches runs searches side by side, as many as fit in memory if each keeps so many totals.
func (pl *plan) runSearches(count, totalsEach int, run func(i int)) {
	const totalsAtOnce = 100 << 20
	room := make(chan struct{}, max(1, min(count, totalsAtOnce/max(1, totalsEach))))
	var reporting sync.Mutex
	done := 0
	parallel.For(count, func(i int) {
		room <- struct{}{}
		run(i)
		<-room
		reporting.Lock()
		defer reporting.Unlock()
		done++
		if pl.options.Progress != nil {
			pl.options.Progress(float64(done) / float64(count))
		}
	})
}

// newTotals returns room for a total of each hypothesis, list after list.
func (s *search) newTotals() []float32 {
	hypotheses := 0
	for _, l := range s.lists {
		hypotheses += l.size
	}
	return make([]float32, hypotheses)
}

func (s *search) fillTotals(totals []float32, point []float64) {
	weights := s.weights(point)
	for _, l := range s.lists {
		l.fillTotals(totals[:l.size], weights)
		totals = totals[l.size:]
	}
}

// value is the quality of the hypotheses that the totals rank first.
func (s *search) value(totals []float32) float64 {
	clear(s.sum)
	for _, l := range s.lists {
		l.addStats(s.sum, firstMax(totals[:l.size]), 1)
		totals = totals[l.size:]
	}
	return s.quality(s.sum)
}

// quality is the score, turned round for an error rate.
func (s *search) quality(sum []float64) float64 {
	return s.metric.Sign() * s.metric.Score(sum)
}
