package report

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
)

func (r *Report) addOracle(label string, object []byte) error {
	var row struct {
		Metric string
		Depth  int
		Score  float64
	}
	if err := json.Unmarshal(object, &row); err != nil {
		return err
	}
	if row.Depth < 1 {
		return errors.New("the depth must be 1 or more")
	}
	if err := drawable(row.Score); err != nil {
		return err
	}
	return extend(r.oracles.of(row.Metric).of(label), point{float64(row.Depth), row.Score}, label, "an oracle at this depth")
}

// extend adds a point to a line, which must go on to the right.
func extend(points *[]point, next point, label, what string) error {
	if n := len(*points); n > 0 && (*points)[n-1].X >= next.X {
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
		c.Title, c.XTitle, c.YTitle = "Oracle by depth", "hypotheses to choose from", metricTitle(metric.Label)
		charts = append(charts, c)
	}
	return charts
}

// A curve is a log of training: each network's perplexity by epoch.
type curve = group[[]point]

func (r *Report) addEpoch(label string, object []byte) error {
	var row struct {
		Member, Order, Projection, Epoch int
		Perplexity                       float64 `json:"perplexity_known"`
	}
	if err := json.Unmarshal(object, &row); err != nil {
		return err
	}
	if err := drawable(row.Perplexity); err != nil {
		return err
	}
	network := fmt.Sprintf("%d (order %d, projection %d)", row.Member, row.Order, row.Projection)
	return extend(r.curves.of(label).of(network), point{float64(row.Epoch), row.Perplexity}, label, "this epoch")
}

// Training returns one chart of all the networks, or nil.
func (r *Report) Training() *chart {
	var lines []line
	for _, log := range r.curves {
		for _, network := range log.Value {
			lowest := slices.MinFunc(network.Value, func(a, b point) int { return cmp.Compare(a.Y, b.Y) })
			l := line{Label: log.Label, Points: network.Value, Figure: lowest.Y}
			if len(log.Value) > 1 {
				l.Label += " " + network.Label
			}
			lines = append(lines, l)
		}
	}
	if lines == nil {
		return nil
	}
	c := lineChart(lines, func(epoch float64) float64 { return epoch })
	c.Title, c.XTitle, c.YTitle = "Training", "epoch", "validation perplexity, known words"
	return &c
}
