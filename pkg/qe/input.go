package qe

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/shortlist-mt/shortlist/pkg/qe/internal/svr"
)

// An input is a column with what standardises it.
type input struct {
	Column
	Mean      float64 `json:"mean"`
	Deviation float64 `json:"deviation"`

	// Format 1 lacks these, and they are then 0.
	Below   float64 `json:"below"`   // how far the least training value was below the mean
	Above   float64 `json:"above"`   // and the greatest above it
	Missing float64 `json:"missing"` // the share of the training rows without a value

	values []float64 // of the training rows, standardised
}

func (in input) standardize(value float64) float64 {
	if math.IsNaN(value) {
		return 0
	}
	return (value - in.Mean) / in.Deviation
}

// isOutlying reports whether a value lies beyond all the training values, and far from most.
func (in input) isOutlying(value float64) bool {
	const far = 4 // standard deviations
	return value-in.Mean > max(in.Above, far*in.Deviation) || in.Mean-value > max(in.Below, far*in.Deviation)
}

func (in input) invalid() bool {
	return in.Index < 0 || in.Index >= in.Count || in.Deviation <= 0
}

// standardizeColumns returns the columns that vary, with gaps filled by their means.
func standardizeColumns(examples Examples) ([]input, error) {
	var inputs []input
	for k, column := range examples.Columns {
		var known []float64
		for i, row := range examples.Rows {
			if math.IsNaN(row[k]) {
				continue
			}
			if outOfRange(row[k]) {
				return nil, fmt.Errorf("row %d: %s is %g, which is too large to train on", i+1, column, row[k])
			}
			known = append(known, row[k])
		}
		if !varies(known) {
			continue
		}
		in := input{Column: column, values: make([]float64, len(examples.Rows))}
		in.Mean, in.Deviation = stat.PopMeanStdDev(known, nil)
		in.Deviation *= math.Sqrt(float64(len(known)) / float64(len(examples.Rows)))
		in.Below = in.Mean - slices.Min(known)
		in.Above = slices.Max(known) - in.Mean
		in.Missing = 1 - float64(len(known))/float64(len(examples.Rows))
		for i, row := range examples.Rows {
			in.values[i] = in.standardize(row[k])
		}
		inputs = append(inputs, in)
	}
	return inputs, nil
}

// varies reports whether the values differ by more than rounding.
func varies(values []float64) bool {
	return len(values) > 0 && slices.Max(values)-slices.Min(values) > max(1e-12*math.Abs(values[0]), 1/largest)
}

func columnsOf(inputs []input) []Column {
	columns := make([]Column, len(inputs))
	for k, in := range inputs {
		columns[k] = in.Column
	}
	return columns
}

func pointOf(inputs []input, row int) []float64 {
	point := make([]float64, len(inputs))
	for k, in := range inputs {
		point[k] = in.values[row]
	}
	return point
}

func pointsOf(inputs []input) *svr.Points {
	data := make([]float64, 0, len(inputs)*len(inputs[0].values))
	for row := range inputs[0].values {
		data = append(data, pointOf(inputs, row)...)
	}
	return svr.NewPoints(data, len(inputs))
}
