package qe

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
)

// Accuracy says how close predictions are to their labels.
type Accuracy struct {
	MAE, RMSE         float64
	Pearson, Spearman float64 // NaN if the predictions or the labels are all equal
}

// Evaluate measures predictions against as many labels, one at least.
// The errors are infinite only if a prediction and its label differ by more than a float64 holds.
func Evaluate(predictions, labels []float64) Accuracy {
	n := float64(len(labels))
	errors, unit := scaled(floats.SubTo(make([]float64, len(labels)), predictions, labels))
	accuracy := Accuracy{
		MAE:      floats.Norm(errors, 1) / n * unit,
		RMSE:     floats.Norm(errors, 2) / math.Sqrt(n) * unit,
		Pearson:  math.NaN(),
		Spearman: math.NaN(),
	}
	x, _ := scaled(predictions)
	y, _ := scaled(labels)
	if varies(x) && varies(y) {
		accuracy.Pearson = max(-1, min(stat.Correlation(x, y, nil), 1))
		accuracy.Spearman = max(-1, min(stat.Correlation(ranks(x), ranks(y), nil), 1))
	}
	return accuracy
}

// ranks gives values that tie the mean of their places.
func ranks(values []float64) (places []float64) {
	sorted := slices.Sorted(slices.Values(values))
	for _, value := range values {
		below, _ := slices.BinarySearch(sorted, value)
		upTo, _ := slices.BinarySearch(sorted, math.Nextafter(value, math.Inf(1)))
		places = append(places, float64(below+upTo)/2)
	}
	return places
}

// scaled returns the values in a unit near the largest, so that their squares neither
// overflow nor vanish. The unit is a power of two, which costs no precision.
func scaled(values []float64) (small []float64, unit float64) {
	_, exponent := math.Frexp(floats.Norm(values, math.Inf(1)))
	for _, value := range values {
		small = append(small, math.Ldexp(value, 1-exponent))
	}
	return small, math.Ldexp(1, exponent-1)
}

// PairedTest returns the two-sided p of a paired t-test on the absolute errors
// of two systems. All three slices must have one length.
func PairedTest(predictions, baseline, labels []float64) float64 {
	differences := make([]float64, len(labels))
	for i, label := range labels {
		differences[i] = math.Abs(predictions[i]-label) - math.Abs(baseline[i]-label)
	}
	differences, _ = scaled(differences)
	mean, deviation := stat.MeanStdDev(differences, nil)
	t := mean / stat.StdErr(deviation, float64(len(labels)))
	freedom := float64(len(labels) - 1)
	if math.IsNaN(t) {
		return 1 // one row, or no difference in any
	}
	// The two tails of Student's distribution with ν degrees of freedom hold I(ν/(ν+t²); ν/2, 1/2).
	return mathext.RegIncBeta(freedom/2, 0.5, freedom/(freedom+t*t))
}
