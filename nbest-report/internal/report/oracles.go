package report

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

// An oracle is the best score within each depth of the decoder's lists. At depth 1 that is the first-best's.
type oracle struct {
	column
	points []point
}

func (r *Report) addOracle(label string, o *object) error {
	c := column{Metric: o.text("metric"), signature: o.text("signature")}
	reached := point{X: float64(o.count("depth")), Y: o.number("score")}
	if err := cmp.Or(o.err(), drawable(reached.Y)); err != nil {
		return err
	}
	if reached.X < 1 {
		return errors.New("the depth must be 1 or more")
	}
	curve := r.oracles.of(c.Metric).of(label)
	curve.column = c
	return extend(&curve.points, reached, label, "an oracle at this depth")
}

func (o *oracle) FirstBest() float64 { return o.points[0].Y }
func (o *oracle) Best() float64      { return o.points[len(o.points)-1].Y }
func (o *oracle) Depth() int         { return int(o.points[len(o.points)-1].X) }

// share returns how much of the way from the first-best to the oracle a score has come, or nil if there is no way.
func (o *oracle) share(s *score) *float64 {
	gain := s.sign * (o.Best() - o.FirstBest())
	if gain < precision/2 {
		return nil
	}
	return new(s.sign*(s.Score-o.FirstBest())/gain + 0) // adding 0 turns -0 into 0
}

// oracleOf returns the oracle that a score can be held against, or nil. No result names its test set, so an
// oracle is known to be of the same one only by its first-best, which must be this score, its baseline, or a fellow's.
func (r *Report) oracleOf(s *score) *oracle {
	if !r.oracles.has(s.Metric) {
		return nil
	}
	curves := *r.oracles.of(s.Metric)
	fellows := system{s}
	for _, system := range r.systems {
		other := system.Value.by(s.Metric)
		if other != nil && (s.sharesTestSet(other) || s.Baseline == nil && len(curves) == 1) {
			fellows = append(fellows, other)
		}
	}
	for _, fellow := range fellows {
		for _, curve := range curves {
			if curve.Value.holds(s) && curve.Value.startsAt(fellow) {
				return &curve.Value
			}
		}
	}
	return nil
}

// sharesTestSet reports whether one score is the other's baseline, or both have the same.
func (s *score) sharesTestSet(other *score) bool {
	return s.isAgainst(other.Score) || other.isAgainst(s.Score) || s.Baseline != nil && other.isAgainst(*s.Baseline)
}

func (o *oracle) startsAt(s *score) bool {
	return o.holds(s) && o.points[0].X == 1 && (s.Score == o.FirstBest() || s.isAgainst(o.FirstBest()))
}

// addOwnOracle adds one that the report has found itself, unless a file gave the same.
func (r *Report) addOwnOracle(own oracle) {
	curves := r.oracles.of(own.Metric)
	same := func(curve *labelled[oracle]) bool { return slices.Equal(curve.Value.points, own.points) }
	if !slices.ContainsFunc(*curves, same) {
		*curves = slices.Insert(*curves, 0, &labelled[oracle]{"oracle", own})
	}
}

// Oracles returns a chart for each metric.
func (r *Report) Oracles() (charts []chart) {
	for _, metric := range r.oracles {
		var lines []line
		for _, curve := range metric.Value {
			lines = append(lines, line{Label: curve.Label, Points: curve.Value.points, Figure: curve.Value.Best()})
		}
		c := lineChart(lines, math.Log)
		c.Title = "Oracle by depth"
		c.XTitle, c.YTitle = "hypotheses to choose from", metricTitle(metric.Label)
		charts = append(charts, c)
	}
	return charts
}
