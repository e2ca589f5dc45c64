package qe

import (
	"cmp"
	"math"
	"slices"
)

// A Confusion counts words by their labels, and by what they were taken for.
type Confusion struct {
	FoundBad, MissedBad float64
	FoundOK, MissedOK   float64
}

// Confuse takes the words for bad whose doubt is at the threshold or above.
func Confuse(doubts []float64, bad []bool, threshold float64) (c Confusion) {
	for i, doubt := range doubts {
		c.count(bad[i], doubt >= threshold, 1)
	}
	return c
}

func (c *Confusion) count(bad, takenForBad bool, words float64) {
	switch {
	case bad && takenForBad:
		c.FoundBad += words
	case bad:
		c.MissedBad += words
	case takenForBad:
		c.MissedOK += words
	default:
		c.FoundOK += words
	}
}

// MCC returns Matthews' correlation, which is 0 if either the labels or the guesses are all alike.
func (c Confusion) MCC() float64 {
	margins := (c.FoundBad + c.MissedBad) * (c.FoundBad + c.MissedOK) * (c.FoundOK + c.MissedBad) * (c.FoundOK + c.MissedOK)
	return ratio(c.FoundBad*c.FoundOK-c.MissedBad*c.MissedOK, math.Sqrt(margins))
}

// F1 returns that of each class.
func (c Confusion) F1() (bad, ok float64) {
	missed := c.MissedBad + c.MissedOK
	return ratio(2*c.FoundBad, 2*c.FoundBad+missed), ratio(2*c.FoundOK, 2*c.FoundOK+missed)
}

// BestThreshold returns the threshold for Confuse that has the highest MCC, and that MCC.
func BestThreshold(doubts []float64, bad []bool) (threshold, mcc float64) {
	order := upTo(len(doubts))
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(doubts[b], doubts[a]) })
	c := Confuse(doubts, bad, math.Inf(1))
	threshold = 0.5 // unless another has any correlation
	for place, i := range order {
		c.count(bad[i], false, -1)
		c.count(bad[i], true, 1)
		tied := place+1 < len(order) && doubts[order[place+1]] == doubts[i]
		if !tied && c.MCC() > mcc {
			threshold, mcc = doubts[i], c.MCC()
		}
	}
	return threshold, mcc
}
