package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
)

// A curve is a log of training: each network's perplexity by epoch.
type curve = group[[]point]

func (r *Report) addEpoch(label string, o *object) error {
	network := fmt.Sprintf("%d (%s)", o.count("member"), describeNetwork(o))
	reached := point{X: float64(o.count("epoch")), Y: o.number("perplexity_known")}
	if err := cmp.Or(o.err(), drawable(reached.Y)); err != nil {
		return err
	}
	return extend(r.curves.of(label).of(network), reached, label, "this epoch")
}

func describeNetwork(o *object) string {
	kind := fmt.Sprintf("order %d", o.count("order"))
	sizes := jsontext.All(o.field("recurrent"), func(size jsontext.Value) string { return strconv.Itoa(size.Count()) })
	if len(sizes) > 0 {
		kind = "recurrent " + strings.Join(sizes, "+")
	}
	parts := []string{kind, fmt.Sprintf("projection %d", o.count("projection"))}
	window := o.count("window")
	if window > 0 {
		parts = append(parts, fmt.Sprintf("source window %d", window))
	}
	if o.field("reverse").Bool() {
		parts = append(parts, "right to left")
	}
	return strings.Join(parts, ", ")
}

// Trainings returns a chart for each log. Its networks share a vocabulary and a validation
// text. Those of two logs may not, and then their perplexities cannot be compared.
func (r *Report) Trainings() (charts []chart) {
	for _, log := range r.curves {
		var lines []line
		for _, network := range log.Value {
			lowest := slices.MinFunc(network.Value, func(a, b point) int { return cmp.Compare(a.Y, b.Y) })
			name := network.Label
			if len(log.Value) == 1 {
				name = strings.TrimPrefix(name, "1 ")
			}
			lines = append(lines, line{Label: log.Label + " " + name, Points: network.Value, Figure: lowest.Y})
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
