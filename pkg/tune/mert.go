package tune

import (
	"cmp"
	"math"
	"slices"
)

const (
	maxSweeps = 25

	// A stretch of a line that is narrower than this would not survive the rounding of the weights.
	narrowest = 1e-4
)

// A lineSearch is the exact search of Och (2003). After a step γ along axis a,
//
//	total(h) = w·f(h) + γ f_a(h),
//
// which is a straight line in γ. So a list's best hypothesis changes only at the
// corners of the lines' upper envelope, and the score is constant between corners.
type lineSearch struct {
	*search
	totals     []float32
	corners    []corner
	candidates []int32
}

// A corner is where one hypothesis takes over from another as its list's best.
type corner struct {
	at       float64
	list     *list
	from, to int32
}

// runMERT moves along one axis at a time until no move gains, and returns the point and its value.
func (s *search) runMERT(start []float64) ([]float64, float64) {
	ls := &lineSearch{search: s, totals: s.newTotals()}
	smallestGain := 1e-3 // in the metric's points
	if s.metric.Stored() != nil {
		smallestGain = 1e-5 // such a score may run from 0 to 1
	}
	point := slices.Clone(start)
	s.fillTotals(ls.totals, point)
	value := s.value(ls.totals)
	for sweep, moved := 0, true; moved && sweep < maxSweeps; sweep++ {
		moved = false
		for _, a := range s.random.Perm(len(s.axes)) {
			step, reached := ls.bestStep(s.axes[a])
			if reached > value+smallestGain {
				point[a] += step
				value = reached
				moved = true
				s.fillTotals(ls.totals, point)
			}
		}
	}
	return point, s.value(ls.totals)
}

// bestStep returns the step along an axis that reaches the highest value, and that value.
func (ls *lineSearch) bestStep(along axis) (best, value float64) {
	ls.findCorners(along)
	value = math.Inf(-1)
	from := math.Inf(-1)
	consider := func(to float64) {
		if to-from < narrowest {
			return
		}
		step := within(from, to)
		reached := ls.quality(ls.sum)
		if reached > value || reached == value && math.Abs(step) < math.Abs(best) {
			best, value = step, reached
		}
	}
	for _, c := range ls.corners {
		consider(c.at)
		c.list.addStats(ls.sum, int(c.from), -1)
		c.list.addStats(ls.sum, int(c.to), 1)
		from = c.at
	}
	consider(math.Inf(1))
	return best, value
}

// within returns the shortest step that is well inside a stretch, which may be endless.
func within(from, to float64) float64 {
	margin := min(1, (to-from)/2)
	return max(from+margin, min(to-margin, 0))
}

// findCorners lists the corners along an axis in order, and leaves in ls.sum the
// statistics before the first.
func (ls *lineSearch) findCorners(along axis) {
	clear(ls.sum)
	ls.corners = ls.corners[:0]
	rest := ls.totals
	for _, l := range ls.lists {
		e := envelope{ls, l, rest[:l.size], l.column(along.column), along.unit}
		rest = rest[l.size:]
		if e.slopes == nil {
			l.addStats(ls.sum, firstMax(e.heights), 1)
			continue
		}
		first, last := e.ends()
		l.addStats(ls.sum, int(first), 1)
		ls.candidates = ls.candidates[:0]
		for h := range int32(l.size) {
			ls.candidates = append(ls.candidates, h)
		}
		e.trace(first, last, ls.candidates)
	}
	slices.SortFunc(ls.corners, func(a, b corner) int { return cmp.Compare(a.at, b.at) })
}

// An envelope is the top of the lines of one list's hypotheses.
type envelope struct {
	*lineSearch
	list            *list
	heights, slopes []float32
	unit            float64
}

// ends returns the lines that are on top far to the left and far to the right.
func (e *envelope) ends() (first, last int32) {
	for h, slope := range e.slopes {
		if slope < e.slopes[first] || slope == e.slopes[first] && e.heights[h] > e.heights[first] {
			first = int32(h)
		}
		if slope > e.slopes[last] || slope == e.slopes[last] && e.heights[h] > e.heights[last] {
			last = int32(h)
		}
	}
	return first, last
}

// trace adds the corners between two lines of the envelope. Only a line that
// passes above their crossing can be on it between them, and the highest there
// is; so, as in Quickhull, most lines drop out at once and none is sorted.
func (e *envelope) trace(left, right int32, candidates []int32) {
	low, high := e.slopes[left], e.slopes[right]
	at := (float64(e.heights[left]) - float64(e.heights[right])) / (float64(high) - float64(low))
	crossing := float64(e.heights[left]) + at*float64(low)
	above := 0 // the candidates that pass above the crossing are moved to the front
	top, topHeight := left, crossing
	for i, h := range candidates {
		height := float64(e.heights[h]) + at*float64(e.slopes[h])
		if !(height > crossing) || e.slopes[h] <= low || e.slopes[h] >= high {
			continue
		}
		if height > topHeight || height == topHeight && h < top {
			top, topHeight = h, height
		}
		candidates[i], candidates[above] = candidates[above], h
		above++
	}
	if above == 0 {
		e.corners = append(e.corners, corner{at / e.unit, e.list, left, right})
		return
	}
	e.trace(left, top, candidates[:above])
	e.trace(top, right, candidates[:above])
}
