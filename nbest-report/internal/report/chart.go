package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// The plotting area, within the viewBox of page.html's charts.
const (
	left, right = 50, 466
	top, bottom = 10, 222
)

const colours = 8 // the classes c0 to c7 of style.css

type point struct{ X, Y float64 }

// drawable refuses numbers whose squares and differences could overflow.
func drawable(values ...float64) error {
	const largest = 1e100
	for _, value := range values {
		if !(math.Abs(value) <= largest) {
			return fmt.Errorf("%g is too large to draw; the limit is %g", value, largest)
		}
	}
	return nil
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

// An axis maps values to places on the page.
type axis struct {
	Ticks []tick

	low, high, start, end float64
}

type tick struct {
	At    float64
	Label string
}

// newAxis covers the values with about five round steps.
func newAxis(values []float64, start, end float64) axis {
	low, high := slices.Min(values), slices.Max(values)
	size := max(-low, high)
	if high-low <= max(size*1e-6, 1e-12) {
		low, high = low-max(1, size/10), high+max(1, size/10)
	}
	step := roundStep((high - low) / 5)
	first, last := math.Floor(low/step), math.Ceil(high/step)
	a := axis{low: first * step, high: last * step, start: start, end: end}
	for i := 0.0; i <= min(last-first, 10); i++ {
		value := (first + i) * step
		a.Ticks = append(a.Ticks, tick{a.At(value), minus(strconv.FormatFloat(value, 'g', 8, 64))})
	}
	return a
}

// roundStep returns 1, 2 or 5 times a power of ten, no less than least.
func roundStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= least {
			return factor * power
		}
	}
	return 10 * power
}

// At returns a value's place, to a tenth.
func (a axis) At(value float64) float64 {
	if a.high == a.low {
		return a.start
	}
	return math.Round(10*(a.start+(a.end-a.start)*(value-a.low)/(a.high-a.low))) / 10
}

// A chart draws lines or, if it has no legend, scattered points.
type chart struct {
	Title, XTitle, YTitle string
	X, Y                  axis
	Lines                 []line
	Scatter               []point
}

type line struct {
	Label  string
	Colour int
	Dashed bool // once the colours have all been used
	Points []point
	Figure float64 // the one to give in the legend
}

// lineChart plots lines over whole numbers, which it spaces by scale.
func lineChart(lines []line, scale func(float64) float64) chart {
	var xs, ys []float64
	for i, l := range lines {
		lines[i].Colour = i % colours
		lines[i].Dashed = i/colours%2 == 1
		for _, p := range l.Points {
			xs = append(xs, p.X)
			ys = append(ys, p.Y)
		}
	}
	slices.Sort(xs)
	c := chart{Lines: lines, Y: newAxis(ys, bottom, top)}
	c.X = axis{low: scale(xs[0]), high: max(scale(xs[len(xs)-1]), scale(xs[0]+1)), start: left + 12, end: right - 12}
	const roomForLabel = 28
	for _, x := range xs {
		at := c.X.At(scale(x))
		if c.X.Ticks == nil || at-c.X.Ticks[len(c.X.Ticks)-1].At >= roomForLabel {
			c.X.Ticks = append(c.X.Ticks, tick{at, strconv.FormatFloat(x, 'f', 0, 64)})
		}
	}
	for i, l := range lines {
		lines[i].Points = nil
		for _, p := range l.Points {
			lines[i].Points = append(lines[i].Points, point{c.X.At(scale(p.X)), c.Y.At(p.Y)})
		}
	}
	return c
}

// scatterChart gives both axes one range, so that its diagonal is where they agree.
func scatterChart(points []point) chart {
	const most = 5000 // more would only slow the page
	var values []float64
	for _, p := range points {
		values = append(values, p.X, p.Y)
	}
	c := chart{X: newAxis(values, left, right), Y: newAxis(values, bottom, top)}
	shown := min(most, len(points))
	for i := range shown {
		p := points[i*len(points)/shown]
		c.Scatter = append(c.Scatter, point{c.X.At(p.X), c.Y.At(p.Y)})
	}
	return c
}
