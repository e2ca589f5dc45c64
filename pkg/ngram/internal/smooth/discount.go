package smooth

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Method is a way of moving probability from seen n-grams to unseen ones.
type Method struct {
	name string

	// continuation makes the lower orders count an n-gram's distinct
	// predecessors rather than its occurrences: Kneser and Ney's idea.
	continuation bool
	// interpolated lets seen n-grams, too, draw on the order below.
	interpolated bool
	// perType is added to a context's count once for each word seen after it.
	perType float64
	// estimate returns nil where the text is too small for its formula.
	estimate func(seen CountsOfCounts) discounts
	fixed    discounts
}

// The first method is the default.
var methods = []Method{
	{name: "modified-kneser-ney", continuation: true, interpolated: true, estimate: chenGoodman, fixed: threeFixed},
	{name: "modified-kneser-ney-backoff", continuation: true, estimate: chenGoodmanBackoff, fixed: threeFixed},
	{name: "kneser-ney", continuation: true, estimate: absolute, fixed: oneFixed},
	{name: "good-turing", estimate: katz, fixed: oneFixed},
	{name: "witten-bell", interpolated: true, perType: 1, estimate: noDiscount},
}

var oneFixed, threeFixed = discounts{0, 0.5}, discounts{0, 0.5, 1, 1.5}

// Names lists the methods.
func Names() (names []string) {
	for _, m := range methods {
		names = append(names, m.name)
	}
	return names
}

// ByName returns the method of that name, or the default for an empty one.
func ByName(name string) (Method, error) {
	i := slices.Index(Names(), cmp.Or(name, methods[0].name))
	if i < 0 {
		return Method{}, fmt.Errorf("there is no smoothing %q; choose from %s", name, strings.Join(Names(), ", "))
	}
	return methods[i], nil
}

// katzLimit is the highest count that Good-Turing discounts.
const katzLimit = 7

// CountsOfCounts tells how many n-grams have each small count.
type CountsOfCounts [katzLimit + 2]float64

// Add takes in one n-gram's count.
func (c *CountsOfCounts) Add(count uint32) {
	if int(count) < len(c) {
		c[count]++
	}
}

func tally(counts []uint32) CountsOfCounts {
	var exact [len(CountsOfCounts{}) + 1]uint32
	for _, count := range counts {
		exact[min(count, uint32(len(exact)-1))]++
	}
	var seen CountsOfCounts
	for count := range seen {
		seen[count] = float64(exact[count])
	}
	return seen
}

// discounts holds what to take off each count. Its last entry serves all higher counts.
type discounts []float64

func (d discounts) of(count uint32) float64 {
	return d[min(count, uint32(len(d)-1))]
}

func noDiscount(CountsOfCounts) discounts { return discounts{0} }

// absolute is the single discount of Ney, Essen and Kneser (1994): Y = n₁ / (n₁ + 2n₂).
func absolute(seen CountsOfCounts) discounts {
	if seen[1] == 0 || seen[2] == 0 {
		return nil
	}
	return discounts{0, seen[1] / (seen[1] + 2*seen[2])}
}

// chenGoodman has one discount each for counts of 1, 2, and 3 or more
// (Chen and Goodman 1998): Dₖ = k − (k+1) Y nₖ₊₁ / nₖ.
func chenGoodman(seen CountsOfCounts) discounts {
	if seen[1] == 0 || seen[2] == 0 || seen[3] == 0 {
		return nil
	}
	d := make(discounts, 4)
	y := absolute(seen)[1]
	for k := 1; k <= 3; k++ {
		d[k] = float64(k) - float64(k+1)*y*seen[k+1]/seen[k]
		if d[k] <= 0 {
			return nil
		}
	}
	return d
}

// chenGoodmanBackoff also needs a count of 4. Without one the third discount is
// 3, and only interpolation would keep a count of 3 from a probability of zero.
func chenGoodmanBackoff(seen CountsOfCounts) discounts {
	if seen[4] == 0 {
		return nil
	}
	return chenGoodman(seen)
}

// katz applies Good-Turing to as many of the low counts as the data supports (Katz 1987).
// Up to a limit L, a count k keeps the share (k*/k − A) / (1 − A), where k* = (k+1) nₖ₊₁ / nₖ and A = (L+1) nₗ₊₁ / n₁.
func katz(seen CountsOfCounts) discounts {
	for limit := katzLimit; limit >= 2; limit-- {
		d := katzUpTo(limit, seen)
		if d != nil {
			return d
		}
	}
	return nil
}

func katzUpTo(limit int, seen CountsOfCounts) discounts {
	d := make(discounts, limit+2)
	trusted := float64(limit+1) * seen[limit+1] / seen[1]
	for k := 1; k <= limit; k++ {
		turing := float64(k+1) * seen[k+1] / (float64(k) * seen[k])
		kept := (turing - trusted) / (1 - trusted)
		if !(trusted < 1 && 0 < kept && kept < 1) { // a division by zero fails this too
			return nil
		}
		d[k] = float64(k) * (1 - kept)
	}
	return d
}
