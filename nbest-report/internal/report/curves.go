package report

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

func (r *Report) addOracle(label string, o *object) error {
	metric := o.text("metric")
	reached := point{X: float64(o.count("depth")), Y: o.number("score")}
	if err := cmp.Or(o.err(), drawable(reached.Y)); err != nil {
		return err
	}
	if reached.X < 1 {
		return errors.New("the depth must be 1 or more")
	}
	return extend(r.oracles.of(metric).of(label), reached, label, "an oracle at this depth")
}

// extend adds a point to a line, which must go on to the right.
func extend(points *[]point, next point, label, what string) error {
	last := len(*points) - 1
	if last >= 0 && (*points)[last].X >= next.X {
		return errRepeated(label, what+" or beyond")
	}
	*points = append(*points, next)
	return nil
}

// Oracles returns a chart for each metric.
func (r *Report) Oracles() (charts []chart) {
	for _, metric := range r.oracles {
		var lines []line
		for _, l := range metric.Value {
			lines = append(lines, line{Label: l.Label, Points: l.Value, Figure: l.Value[len(l.Value)-1].Y})
		}
		c := lineChart(lines, math.Log)
		c.Title = "Oracle by depth"
		c.XTitle, c.YTitle = "hypotheses to choose from", metricTitle(metric.Label)
		charts = append(charts, c)
	}
	return charts
}

// A curve is a log of training: each network's perplexity by epoch.
type curve = group[[]point]

func (r *Report) addEpoch(label string, o *object) error {
	network := fmt.Sprintf("%d (order %d, projection %d)", o.count("member"), o.count("order"), o.count("projection"))
	reached := point{X: float64(o.count("epoch")), Y: o.number("perplexity_known")}
	if err := cmp.Or(o.err(), drawable(reached.Y)); err != nil {
		return err
	}
	return extend(r.curves.of(label).of(network), reached, label, "this epoch")
}

// Trainings returns a chart for each log. Its networks share a vocabulary and a validation
// text. Those of two logs may not, and then their perplexities cannot be compared.
func (r *Report) Trainings() (charts []chart) {
	for _, log := range r.curves {
		var lines []line
		for _, network := range log.Value {
			lowest := slices.MinFunc(network.Value, func(a, b point) int { return cmp.Compare(a.Y, b.Y) })
			l := line{Label: log.Label, Points: network.Value, Figure: lowest.Y}
			if len(log.Value) > 1 {
				l.Label += " " + network.Label
			}
			lines = append(lines, l)
		}
		c := lineChart(lines, func(epoch float64) float64 { return epoch })
		c.Title = "Training"
		if len(r.curves) > 1 {
			c.Title += ": " + log.Label
		}
		c.XTitle, c.YTitle = "epoch", "validation perplexity, known words"
		charts = append(charts, c)
	}
	return charts
}
