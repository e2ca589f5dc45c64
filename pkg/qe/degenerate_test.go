package qe

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
)

var units = []float64{5e-324, 1e-300, 1e-160, 1e-99, 1e-9, 1, 1, 1, 1, 1e9, 1e99, 1e160, 1e300}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// degenerate returns values that are often equal, or nearly so, and often huge or tiny.
func degenerate(random *rand.Rand, count int) []float64 {
	unit, offset := oneOf(random, units...), oneOf(random, 0, 0, 0.1, 1e6)
	kinds := oneOf(random, 1, 2, 9, 9)
	values := make([]float64, count)
	for i := range values {
		values[i] = unit * (offset + float64(random.IntN(kinds)))
	}
	return values
}

func notFinite(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }

func TestTrainingFailsOrGivesFiniteModel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	trained := 0
	for trial := range 600 {
		rows := oneOf(random, 0, 1, 2, 3, 8, 8)
		e := Examples{Columns: slices.Repeat([]Column{{Count: 1}}, 2), Labels: degenerate(random, rows)}
		a, b := degenerate(random, rows), degenerate(random, rows)
		for i := range rows {
			e.Rows = append(e.Rows, []float64{a[i], oneOf(random, b[i], b[i], math.NaN())})
		}
		options := Options{
			Linear: random.IntN(2) == 0, Select: random.IntN(4) == 0, Folds: 2,
			Costs:    oneOf(random, nil, nil, []float64{1e-99}, []float64{1e99}),
			Epsilons: oneOf(random, nil, []float64{0}),
		}
		m, err := Train(e, options)
		if err != nil {
			continue
		}
		trained++
		m, err = loadModel(written(t, m.Write))
		if err != nil {
			t.Fatalf("trial %d: the model of %+v does not open: %v", trial, e, err)
		}
		for i := range rows {
			var row []float64
			for _, in := range m.inputs {
				row = append(row, in.Mean+in.Above*float64(i%2))
			}
			if got := m.Predict(row); notFinite(got) {
				t.Fatalf("trial %d: %+v with %+v predicts %g", trial, e, options, got)
			}
		}
	}
	if trained < 50 {
		t.Errorf("only %d models were trained", trained)
	}
}

func TestMeasuresInAnyUnit(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		var ours, theirs, labels []float64
		for range 3 + random.IntN(5) {
			ours, theirs = append(ours, random.Float64()), append(theirs, random.Float64())
			labels = append(labels, random.Float64())
		}
		measures := func(unit float64) []float64 {
			in := func(values []float64) []float64 { return floats.ScaleTo(slices.Clone(values), unit, values) }
			a := Evaluate(in(ours), in(labels))
			return []float64{a.MAE / unit, a.RMSE / unit, a.Pearson, PairedTest(in(ours), in(theirs), in(labels))}
		}
		unit := oneOf(random, 1e-300, 1e-160, 1e-99, 1e99, 1e160, 1e308)
		got, want := measures(unit), measures(1)
		if !approx.EqualSlices(got, want, 1e-9) {
			t.Fatalf("in units of %g: %v, want %v", unit, got, want)
		}
	}
}

func TestMeasuresOfDegenerateValues(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 2000 {
		rows := 1 + random.IntN(4)
		ours, theirs, labels := degenerate(random, rows), degenerate(random, rows), degenerate(random, rows)
		a, p := Evaluate(ours, labels), PairedTest(ours, theirs, labels)
		undefined := floats.Max(ours) == floats.Min(ours) || floats.Max(labels) == floats.Min(labels)
		if notFinite(a.MAE) || notFinite(a.RMSE) || !(0 <= p && p <= 1) || math.IsNaN(a.Pearson) != undefined {
			t.Fatalf("%v and %v against %v give %+v and p %g", ours, theirs, labels, a, p)
		}
	}
}

func TestLinearModelDoesNotClipHugeValues(t *testing.T) {
	e := Examples{Columns: []Column{{Count: 1}}, Rows: [][]float64{{0}, {1}, {2}}, Labels: []float64{0, 2, 4}}
	m := mustTrain(t, e, Options{Linear: true, Costs: []float64{100}, Epsilons: []float64{0}})
	got := m.Predict([]float64{1e200})
	if !approx.Equal(got/2e200, 1, 1e-4) {
		t.Errorf("twice 1e200 is %g", got)
	}
}

func TestFeaturesOfAnyTextAreFinite(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	e, _ := NewExtractor(All, smallResources(t))
	sentence := func() (words, tags string) {
		count := oneOf(random, 0, 1, 2, 500)
		word, tag := oneOf(random, "a ", "q ", ". ", "7 ", "</s> ", "<s> "), oneOf(random, "NOUN ", "X ")
		return strings.Repeat(word, count), strings.Repeat(tag, count)
	}
	for range 200 {
		var pair Pair
		pair.Source, pair.SourceTags = sentence()
		pair.Target, pair.TargetTags = sentence()
		if values, err := e.Append(nil, pair); err != nil || slices.ContainsFunc(values, outOfRange) {
			t.Fatalf("%.80v gives %v, %v", pair, values, err)
		}
	}
}
