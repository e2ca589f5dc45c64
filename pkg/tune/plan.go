package tune

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// Neither search can learn more weights than this from a development set.
const maxAxes = 200

// A plan says which weights are written, where they start and which may move.
type plan struct {
	*Problem
	space
	written  []*feature
	spreads  []float64 // by column: its mean standard deviation in the lists where it varies
	support  []int     // by column: the number of lists in which it varies
	peaks    []float64 // by column: its largest difference
	warnings []string

	searched      space
	searchedLists []*list

	startCut bool // some starting weights were dropped

	// The starting weights ranked by dropped features alone. What is left of them
	// would keep the lists in the order that those gave, so it is nothing to fall back on.
	startDropped bool
}

func (p *Problem) newPlan() (*plan, error) {
	pl := &plan{Problem: p}
	pl.measureColumns()
	pl.written = slices.DeleteFunc(slices.Clone(p.features), pl.leavesOut)
	if err := p.checkStart(); err != nil {
		return nil, &RecordError{Err: err}
	}
	if err := cmp.Or(pl.checkNames(), pl.checkForMoses(), pl.checkDropped()); err != nil {
		return nil, err
	}
	pl.setOrigin()
	pl.setAxes()
	if err := pl.checkScales(); err != nil {
		return nil, &RecordError{Err: err}
	}
	pl.narrow()
	return pl, nil
}

func (pl *plan) measureColumns() {
	pl.spreads = make([]float64, pl.columns)
	pl.support = make([]int, pl.columns)
	pl.peaks = make([]float64, pl.columns)
	for _, l := range pl.lists {
		for k, c := range l.columns {
			values := l.stored(k)
			pl.support[c]++
			pl.spreads[c] += (deviation(values) - pl.spreads[c]) / float64(pl.support[c])
			pl.peaks[c] = max(pl.peaks[c], float64(slices.Max(values)), -float64(slices.Min(values)))
		}
	}
}

func (pl *plan) warnf(format string, args ...any) {
	pl.warnings = append(pl.warnings, fmt.Sprintf(format, args...))
}

// leavesOut reports whether a feature is to have no weight: DecoderScore or WordCount
// where they are not wanted, or a dropped feature that Moses does not have.
func (pl *plan) leavesOut(f *feature) bool {
	switch {
	case pl.options.Start.Find(f.Name) != nil:
		return false
	case pl.options.ForMoses:
		return f.derived || pl.options.drops(f.Name)
	case !f.derived:
		return false
	case f.Name == weights.DecoderScore:
		return pl.options.Start != nil
	case slices.Contains(pl.options.named(), f.Name):
		return false
	}
	return slices.ContainsFunc(pl.features, func(other *feature) bool {
		return !other.derived && !pl.options.drops(other.Name) && pl.proportional(other.first, f.first)
	})
}

// proportional reports whether two columns differ only by a factor, and by the rounding of printed numbers.
func (pl *plan) proportional(a, b int) bool {
	if pl.support[a] != pl.support[b] {
		return false
	}
	var covariances, variancesA, variancesB float64
	for _, l := range pl.lists {
		x, y := l.column(a), l.column(b)
		if (x == nil) != (y == nil) {
			return false
		}
		if x != nil {
			covariances += covariance(x, y)
			variancesA += covariance(x, x)
			variancesB += covariance(y, y)
		}
	}
	return covariances*covariances > 0.9999*variancesA*variancesB // the squared correlation is nearly 1
}

func (o *Options) named() []string {
	return slices.Concat(o.Fix, o.Drop, slices.Sorted(maps.Keys(o.Normalize)))
}

func (pl *plan) checkNames() error {
	for _, name := range pl.options.named() {
		f := pl.byName[name]
		known := slices.Contains(pl.written, f) || f != nil && pl.options.drops(name)
		if !known && pl.options.Start.Find(name) == nil {
			return fmt.Errorf("there is no feature %q to fix, drop or normalise; the lists have %s",
				name, nameSome(pl.written))
		}
	}
	return nil
}

// nameSome lists the names of the first few features.
func nameSome(features []*feature) string {
	const few = 12
	var names []string
	for _, f := range features[:min(few, len(features))] {
		names = append(names, f.Name)
	}
	if len(features) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(features)-few)
	}
	return strings.Join(names, ", ")
}

// setAxes gives an axis to each column that is free and can change a ranking.
func (pl *plan) setAxes() {
	var constant []*feature
	pl.step = cmp.Or(pl.spreadOf(pl.origin), 1)
	for _, f := range pl.written {
		if !pl.isFree(f) {
			continue
		}
		before := len(pl.axes)
		for c := f.first; c < f.first+len(f.Values); c++ {
			if pl.spreads[c] > 0 {
				pl.axes = append(pl.axes, axis{column: c, unit: pl.step / pl.spreads[c]})
			}
		}
		if len(pl.axes) == before && f.Name != weights.WordCount && !f.Unprinted() {
			constant = append(constant, f)
		}
	}
	if len(constant) > 0 {
		pl.warnf("constant within every list, and so left at the starting weight: %s", nameSome(constant))
	}
	if len(pl.axes) > maxAxes {
		pl.warnf("of %d weights, only the %d whose features vary in the most lists are tuned", len(pl.axes), maxAxes)
		slices.SortStableFunc(pl.axes, func(a, b axis) int { return pl.support[b.column] - pl.support[a.column] })
		pl.axes = pl.axes[:maxAxes]
	}
}

// spreadOf returns how far the weights spread the totals of a typical list. It is
// the median, since a penalty such as Moses' for unknown words swamps a few lists.
func (pl *plan) spreadOf(weights []float64) float64 {
	var spreads []float64
	for _, l := range pl.lists {
		totals, _ := l.exactTotals(weights)
		spread := deviation(totals)
		if spread > 0 {
			spreads = append(spreads, spread)
		}
	}
	if spreads == nil {
		return 0
	}
	return median(spreads)
}

// checkScales refuses features whose sizes would take the searches, which work in float32, out of its range.
func (pl *plan) checkScales() error {
	const limit = 1e32 // leaves room for a search to go far, and for a sum of many columns
	for _, f := range pl.written {
		for c := f.first; c < f.first+len(f.Values); c++ {
			weight := math.Abs(pl.origin[c])
			if pl.isFree(f) && pl.support[c] > 0 {
				weight += pl.step / pl.spreads[c]
			}
			if weight == 0 || pl.support[c] == 0 {
				continue
			}
			largest := weight * max(1, pl.peaks[c]) * max(1, 1/pl.step)
			if !(largest < limit && weight > 1/limit && pl.spreads[c] > 1/limit) {
				return fmt.Errorf("%s is out of scale: it differs by about %.2g within a list, and the starting "+
					"totals by %.2g; rescale it or its weight, or take its logarithm", f.Name, pl.spreads[c], pl.step)
			}
		}
	}
	return nil
}

func (pl *plan) isFree(f *feature) bool {
	start := pl.options.Start.Find(f.Name)
	return !slices.Contains(pl.options.Fix, f.Name) && !pl.options.drops(f.Name) && (start == nil || !start.Untuneable)
}
