package metric

import (
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
)

// The best set of shifts is too hard to find, so TER (Snover et al. 2006) is defined by
// a greedy search. These limits and the order of preference are sacreBLEU's, after Tercom.
const (
	maxShiftLength   = 10
	maxShiftDistance = 50
	maxShiftTrials   = 1000 // for one sentence
	terBeam          = 25   // cells on each side of the diagonal
	unreachable      = math.MaxInt32 / 2
)

// A shifter counts the edits of TER: moves of a phrase, then single words.
type shifter struct {
	words, reference []symbol
	trials           int
	shifted          []symbol

	costs      []band // costs[i].at(j) turns i words into the first j of the reference
	trialRows  [2]band
	wrong      []bool // by word
	missing    []bool // by word of the reference
	insertions []int  // the place among the words that follows j words of the reference
}

// A band is the part of a row of costs that lies within the beam.
type band struct {
	from  int
	cells []int32
}

func (b *band) at(j int) int32 {
	k := uint(j - b.from)
	if k < uint(len(b.cells)) {
		return b.cells[k]
	}
	return unreachable
}

// A shift moves some words to stand before the word at target.
type shift struct{ gain, length, start, target int }

func (s shift) beats(other shift) bool {
	return slices.Compare(
		[]int{s.gain, s.length, -s.start, -s.target},
		[]int{other.gain, other.length, -other.start, -other.target}) > 0
}

// edits returns the number of edits, and leaves the words shifted.
func (s *shifter) edits(words, reference []symbol) int {
	if len(words) == 0 || len(reference) == 0 {
		return len(words) + len(reference)
	}
	s.words, s.reference = words, reference
	s.trials = 0
	for shifts := 0; ; shifts++ {
		distance := s.fillCosts()
		s.traceBack()
		best := s.bestShift(distance)
		if best.gain <= 0 || s.trials >= maxShiftTrials {
			return shifts + distance
		}
		s.apply(best)
		copy(s.words, s.shifted)
	}
}

// fillCosts returns the edit distance, and keeps its table.
func (s *shifter) fillCosts() int {
	s.costs = buffer.Resized(s.costs, len(s.words)+1)
	s.costs[0] = band{0, buffer.Resized(s.costs[0].cells, len(s.reference)+1)}
	for j := range s.costs[0].cells {
		s.costs[0].cells[j] = int32(j)
	}
	for i, word := range s.words {
		s.fillRow(&s.costs[i+1], &s.costs[i], i+1, word)
	}
	return int(s.costs[len(s.words)].at(len(s.reference)))
}

// fillRow computes row i of the table, within the beam.
func (s *shifter) fillRow(row, above *band, i int, word symbol) {
	slope := float64(len(s.reference)) / float64(len(s.words))
	beam := terBeam
	if slope/2 > terBeam { // or the rows would not overlap
		beam += int(math.Ceil(slope / 2))
	}
	diagonal := int(float64(i) * slope)
	from, to := max(0, diagonal-beam), min(len(s.reference)+1, diagonal+beam)
	*row = band{from, buffer.Resized(row.cells, to-from)}
	cells := row.cells
	cost := int32(unreachable)
	if from == 0 {
		cost = above.at(0) + 1
		cells[0] = cost
		cells = cells[1:]
		from = 1
	}
	before := above.at(from - 1)
	for k, wanted := range s.reference[from-1 : to-1] {
		over := above.at(from + k)
		cost = min(before+mismatch(word, wanted), over+1, cost+1)
		cells[k] = cost
		before = over
	}
}

// traceBack finds which words the cheapest edits touch, and how the two texts line up.
func (s *shifter) traceBack() {
	i, j := len(s.words), len(s.reference)
	s.wrong = buffer.Resized(s.wrong, i)
	s.missing = buffer.Resized(s.missing, j)
	s.insertions = buffer.Resized(s.insertions, j+1)
	s.insertions[0] = 0
	for i > 0 || j > 0 {
		cost := s.costs[i].at(j)
		switch {
		case i > 0 && j > 0 && cost == s.costs[i-1].at(j-1)+mismatch(s.words[i-1], s.reference[j-1]):
			s.insertions[j] = i
			i--
			j--
			s.wrong[i] = s.words[i] != s.reference[j]
			s.missing[j] = s.wrong[i]
		case i > 0 && cost == s.costs[i-1].at(j)+1:
			i--
			s.wrong[i] = true
		default:
			s.insertions[j] = i
			j--
			s.missing[j] = true
		}
	}
}

// bestShift tries each phrase that the reference has elsewhere, if both places hold an error.
func (s *shifter) bestShift(distance int) (best shift) {
	for start := range s.words {
		for at := max(0, start-maxShiftDistance); at < min(len(s.reference), start+maxShiftDistance+1); at++ {
			longest := min(maxShiftLength, len(s.words)-start, len(s.reference)-at)
			wrong, missing := false, false
			for n := 0; n < longest && s.words[start+n] == s.reference[at+n]; n++ {
				wrong = wrong || s.wrong[start+n]
				missing = missing || s.missing[at+n]
				inPlace := start < s.insertions[at+1] && s.insertions[at+1] <= start+n+1
				if !wrong || !missing || inPlace {
					continue
				}
				best = s.tryTargets(shift{start: start, length: n + 1}, s.insertions[at:at+n+2], distance, best)
				if s.trials >= maxShiftTrials {
					return best
				}
			}
		}
	}
	return best
}

// tryTargets returns the better of best and the phrase's move to any of the targets.
func (s *shifter) tryTargets(move shift, targets []int, distance int, best shift) shift {
	for k, target := range targets {
		if k > 0 && target == targets[k-1] {
			continue
		}
		s.trials++
		move.target = target
		move.gain = distance - s.distanceAfter(move)
		if move.beats(best) {
			best = move
		}
	}
	return best
}

// distanceAfter reuses the rows of the words that stand before the move.
func (s *shifter) distanceAfter(move shift) int {
	s.apply(move)
	first := min(move.start, move.target)
	above := &s.costs[first]
	for i := first; i < len(s.shifted); i++ {
		row := &s.trialRows[i%2]
		s.fillRow(row, above, i+1, s.shifted[i])
		above = row
	}
	return int(above.at(len(s.reference)))
}

// apply puts the moved words in s.shifted.
func (s *shifter) apply(move shift) {
	end := move.start + move.length
	place := move.target
	if place > end {
		place -= move.length
	}
	rest := append(append(s.shifted[:0], s.words[:move.start]...), s.words[end:]...)
	s.shifted = slices.Insert(rest, min(place, len(rest)), s.words[move.start:end]...)
}

func mismatch(a, b symbol) int32 {
	if a == b {
		return 0
	}
	return 1
}
