package align

import (
	"math/rand/v2"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
)

// An enumeration sums over every path through a trellis, by the definition of the model.
type enumeration struct {
	*trellis
	weights *jumpWeights

	total  float64
	links  []float64 // like posterior
	counts jumpCounts
}

func (e *enumeration) jumpProbability(from, to int) float64 {
	sum := 0.0
	for other := 1; other <= e.cols; other++ {
		sum += float64(e.weights.of(other - from))
	}
	return (1 - emptyShare) * float64(e.weights.of(to-from)) / sum
}

// extend continues a path, which has the column of each word so far, from a position.
func (e *enumeration) extend(path []int, position int, probability float64) {
	if len(path) == e.rows-1 {
		e.count(path, probability*e.jumpProbability(position, e.cols))
		return
	}
	emission := e.row(e.emission, len(path)+1)
	e.extend(append(path, 0), position, probability*emptyShare*float64(emission[0]))
	for i := 1; i < e.cols; i++ {
		e.extend(append(path, i), i, probability*e.jumpProbability(position, i)*float64(emission[i]))
	}
}

func (e *enumeration) count(path []int, probability float64) {
	e.total += probability
	position := 0
	for j, i := range path {
		e.links[(j+1)*e.cols+i] += probability
		if i == 0 {
			continue
		}
		kind := i - position + longestBack
		if kind < 0 || kind > nearJumps {
			kind = nearJumps
		}
		e.counts[kind] += probability
		position = i
	}
}

func TestForwardBackwardEqualsTheSumOverPaths(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var reused trellis
	for _, size := range [][2]int{{4, 21}, {2, 2}, {1, 5}, {5, 1}, {8, 4}, {3, 40}, {5, 9}, {4, 8}} {
		var seen jumpCounts
		for k := range seen {
			seen[k] = 100 * random.Float64()
		}
		weights := seen.weights()
		reused.resize(size[0], size[1])
		for cell := range reused.emission {
			reused.emission[cell] = max(floor, random.Float32()-0.3)
		}
		var counts jumpCounts
		reused.infer(&weights, &counts)

		want := enumeration{trellis: &reused, weights: &weights, links: make([]float64, len(reused.emission))}
		want.extend(nil, 0, 1)
		for cell := reused.cols; cell < len(want.links); cell++ {
			got := float64(reused.posterior[cell])
			if !approx.Equal(got, want.links[cell]/want.total, 1e-5) {
				t.Errorf("%v: posterior %d is %g, want %g", size, cell, got, want.links[cell]/want.total)
			}
		}
		for kind, count := range counts {
			if !approx.Equal(count, want.counts[kind]/want.total, 1e-5) {
				t.Errorf("%v: jump count %d is %g, want %g", size, kind, count, want.counts[kind]/want.total)
			}
		}
	}
}

// The sharpest jumps and the least emissions must not leave the range of float32.
func TestPosteriorsStayProbabilitiesAtTheExtremes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	weights := (&jumpCounts{longestBack + 1: 1e12}).weights()
	for _, size := range [][2]int{{1001, 1001}, {1001, 2}, {2, 1001}, {300, 30}} {
		for _, certain := range []float64{0, 0.002, 0.1} {
			var tr trellis
			tr.resize(size[0], size[1])
			for cell := range tr.emission {
				tr.emission[cell] = floor
				if random.Float64() < certain {
					tr.emission[cell] = 1
				}
			}
			tr.infer(&weights, nil)
			for j := 1; j < tr.rows; j++ {
				var sum float32
				for _, posterior := range tr.row(tr.posterior, j) {
					sum += posterior
				}
				if !approx.Equal(sum, 1, 0.01) {
					t.Fatalf("%v, %g certain: the posteriors of word %d sum to %g", size, certain, j, sum)
				}
			}
		}
	}
}
