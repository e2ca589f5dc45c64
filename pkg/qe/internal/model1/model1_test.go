package model1

import (
	"math"
	"math/rand/v2"
	"testing"
)

// textbook is the algorithm as Koehn's Statistical Machine Translation gives it.
func textbook(source, target Side, iterations int) map[[2]uint32]float64 {
	table := map[[2]uint32]float64{}
	for f := range uint32(source.Words) {
		for e := range uint32(target.Words) {
			table[[2]uint32{f, e}] = 1
		}
	}
	for range iterations {
		counts, totals := map[[2]uint32]float64{}, map[uint32]float64{}
		for s, sentence := range source.Sentences {
			for _, f := range sentence {
				sum := 0.0
				for _, e := range target.Sentences[s] {
					sum += table[[2]uint32{f, e}]
				}
				for _, e := range target.Sentences[s] {
					counts[[2]uint32{f, e}] += table[[2]uint32{f, e}] / sum
					totals[e] += table[[2]uint32{f, e}] / sum
				}
			}
		}
		for pair := range counts {
			counts[pair] /= totals[pair[1]]
		}
		table = counts
	}
	return table
}

func TestEqualsTextbook(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	side := func(words int) Side {
		s := Side{Words: words + 1, Sentences: make([][]uint32, 30)} // the last word never occurs
		for i := range s.Sentences {
			for range 1 + random.IntN(7) {
				s.Sentences[i] = append(s.Sentences[i], uint32(random.IntN(words)))
			}
		}
		return s
	}
	source, target := side(15), side(25)
	want, entries := textbook(source, target, 5), 0
	for f, row := range Train(source, target, 5) {
		for k, e := range row.Targets {
			entries++
			if p := want[[2]uint32{uint32(f), e}]; math.Abs(float64(row.Probabilities[k])-p) > 1e-5 {
				t.Errorf("p(%d|%d) = %g, want %g", f, e, row.Probabilities[k], p)
			}
		}
	}
	if entries != len(want) {
		t.Errorf("%d entries, want %d", entries, len(want))
	}
}
