package align

import (
	"math"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// longestPiece bounds the words on a side of what is aligned at once, since the work grows with their square.
const longestPiece = 1000

// sameSpelling stands in for the probability of two words that are spelled alike and have no entry:
// mostly names and numbers.
const sameSpelling = 0.1

// DefaultThreshold is the Threshold of a new Aligner. A higher one errs a little less, but its links translate worse.
const DefaultThreshold = 0.35

// An Aligner aligns one sentence pair after another. Each goroutine needs its own.
type Aligner struct {
	Method    Method
	Threshold float64 // what the mean of the two directions' posteriors must exceed, for the method Posterior

	model                    *Model
	pair                     pair
	sourceWords, targetWords []string
	sourceIDs, targetIDs     []uint32
	grid                     grid
	links                    []Link
}

// An Alignment is what a model says of a sentence pair.
type Alignment struct {
	Links []Link // by source and then target position; valid until the Aligner's next call

	// LogProb has Model 1's score in each Direction: the sum, over the predicted words, of the natural log of their
	// mean probability given each word of the other side and the empty word.
	LogProb [2]float64
}

// NewAligner returns an aligner with the default method.
func (m *Model) NewAligner() *Aligner { return &Aligner{model: m, Threshold: DefaultThreshold} }

// Align aligns two tokenised sentences. A pair with over 1,000 words on a side is cut into
// equal pieces, which are aligned and scored one by one.
func (a *Aligner) Align(source, target string) Alignment {
	a.sourceWords = textio.AppendWords(a.sourceWords[:0], source)
	a.targetWords = textio.AppendWords(a.targetWords[:0], target)
	a.links = a.links[:0]
	var result Alignment
	pieces := (max(len(a.sourceWords), len(a.targetWords)) + longestPiece - 1) / longestPiece
	cut := func(piece int) Link {
		return Link{len(a.sourceWords) * piece / pieces, len(a.targetWords) * piece / pieces}
	}
	for piece := range pieces {
		from, to := cut(piece), cut(piece+1)
		sourceWords, targetWords := a.sourceWords[from.Source:to.Source], a.targetWords[from.Target:to.Target]
		a.sourceIDs = a.model.source.encode(a.sourceIDs, sourceWords)
		a.targetIDs = a.model.target.encode(a.targetIDs, targetWords)
		a.pair.lookUp(a.model.table, a.sourceIDs, a.targetIDs)
		for _, d := range directions {
			result.LogProb[d] += a.pair.trellises[d].model1LogProb()
		}
		a.favourSameSpellings(sourceWords, targetWords)
		for _, d := range directions {
			a.pair.trellises[d].infer(&a.model.jumps[d], nil)
		}
		a.grid.choose(&a.pair, a.Method, float32(a.Threshold))
		a.links = a.grid.appendLinks(a.links, from)
	}
	result.Links = a.links
	return result
}

func (t *trellis) model1LogProb() (logProb float64) {
	for j := 1; j < t.rows; j++ {
		var sum float32
		for _, probability := range t.row(t.emission, j) {
			sum += probability
		}
		logProb += math.Log(float64(sum) / float64(t.cols))
	}
	return logProb
}

func (a *Aligner) favourSameSpellings(source, target []string) {
	for i, word := range source {
		for j, other := range target {
			if len(word) != len(other) || word[0] != other[0] || word != other {
				continue
			}
			if a.pair.slots[a.pair.cell(Inverse, i+1, j+1)] == noSlot {
				for _, d := range directions {
					a.pair.trellises[d].emission[a.pair.cell(d, i+1, j+1)] = sameSpelling
				}
			}
		}
	}
}
