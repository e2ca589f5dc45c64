package qe

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
)

// synthetic returns random columns, and labels that are the given function of a row plus noise.
func synthetic(rows, columns int, label func(row []float64) float64) Examples {
	random := rand.New(rand.NewPCG(1, 2))
	var e Examples
	for k := range columns {
		e.Columns = append(e.Columns, Column{Index: k, Count: columns, Table: true})
	}
	for range rows {
		row := make([]float64, columns)
		for k := range row {
			row[k] = random.NormFloat64()
		}
		e.Rows = append(e.Rows, row)
		e.Labels = append(e.Labels, label(row)+random.NormFloat64()/10)
	}
	return e
}

func curved(row []float64) float64 { return math.Sin(row[0]) + row[1]*row[1]/4 }

func mustTrain(t testing.TB, e Examples, options Options) *Model {
	t.Helper()
	m, err := Train(e, options)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestUnitsDoNotMatter(t *testing.T) {
	row := []float64{0.5, -1}
	want := mustTrain(t, synthetic(100, 2, curved), Options{}).Predict(row)
	if !approx.Equal(want, curved(row), 0.1) {
		t.Fatalf("predicted %g for %g", want, curved(row))
	}
	for _, unit := range []float64{1e-3, 6e4} {
		e := synthetic(100, 2, curved)
		for i := range e.Rows {
			e.Labels[i], e.Rows[i][0] = e.Labels[i]*unit, e.Rows[i][0]*1e9
		}
		got := mustTrain(t, e, Options{}).Predict([]float64{row[0] * 1e9, row[1]}) / unit
		if !approx.Equal(got, want, 1e-3) {
			t.Errorf("in units of %g: %g, want %g", unit, got, want)
		}
	}
}

func TestConstantAndMissingValues(t *testing.T) {
	filled, gappy := synthetic(40, 2, curved), synthetic(40, 2, curved)
	filled.Rows[0][1] = 0
	for _, row := range filled.Rows[1:] {
		filled.Rows[0][1] += row[1] / 39
	}
	gappy.Rows[0][1] = math.NaN()
	gappy.Columns = append(gappy.Columns, Column{Name: "constant", Count: 1}, Column{Name: "empty", Count: 1})
	for i := range gappy.Rows {
		gappy.Rows[i] = append(gappy.Rows[i], 0.1, math.NaN())
	}
	m := mustTrain(t, gappy, Options{})
	got, want := m.Predict(gappy.Rows[0][:2]), mustTrain(t, filled, Options{}).Predict(filled.Rows[0])
	if len(m.Columns()) != 2 || !approx.Equal(got, want, 1e-4) {
		t.Errorf("columns %v predict %g, want %g", m.Columns(), got, want)
	}
}

func TestSelectionFindsTheSignal(t *testing.T) {
	e := synthetic(100, 12, func(row []float64) float64 { return 2*row[7] - row[3] })
	for _, row := range e.Rows {
		row[9] = 3 * row[7]
	}
	m := mustTrain(t, e, Options{Select: true, Linear: true})
	kept := m.Columns()
	signalFirst := (kept[0].Index == 7 || kept[0].Index == 9) && kept[1].Index == 3
	if len(kept) > 4 || !signalFirst || len(m.Training().Ranking) != 12 {
		t.Errorf("kept %v of %v", kept, m.Training().Ranking)
	}
}

// Among so many columns of noise some fit the labels by chance. A selection that
// saw the held-out rows would seem to predict them: the MAE would be about 0.05.
func TestSelectionIsInsideCrossValidation(t *testing.T) {
	e := synthetic(50, 400, func([]float64) float64 { return 0 })
	if mae := mustTrain(t, e, Options{Keep: 10, Linear: true}).Training().MAE; !(mae >= 0.07) {
		t.Errorf("noise of mean size 0.08 is predicted with MAE %g", mae)
	}
}

func TestFoldsKeepListsWhole(t *testing.T) {
	folds, err := foldsOf(9, []int{0, 3, 4, 8}, 2)
	if err != nil {
		t.Fatal(err)
	}
	got := [][]int{folds[0].HeldOut, folds[0].Training, folds[1].HeldOut}
	if !slices.EqualFunc(got, [][]int{{0, 1, 2, 4, 5, 6, 7}, {3, 8}, {3, 8}}, slices.Equal) {
		t.Errorf("got %+v", folds)
	}
}

func TestBadExamples(t *testing.T) {
	for want, spoil := range map[string]func(*Examples){
		"10 rows but 9 labels": func(e *Examples) { e.Labels = e.Labels[1:] },
		"no two labels differ": func(e *Examples) { clear(e.Labels) },
		"not a number":         func(e *Examples) { e.Labels[3] = math.NaN() },
		"row 2: column 1 is":   func(e *Examples) { e.Rows[1][0] = 1e300 },
		"each of the 2":        func(e *Examples) { e.Rows[1] = nil },
		"too few for 5 folds":  func(e *Examples) { e.ListStarts = []int{0, 5} },
		"must rise from 0":     func(e *Examples) { e.ListStarts = []int{0, 1, 2, 2, 3, 10} },
		"no feature varies":    func(e *Examples) { e.Rows = slices.Repeat(e.Rows[:1], 10) },
	} {
		e := synthetic(10, 2, curved)
		spoil(&e)
		if _, err := Train(e, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// The expected values are SciPy's pearsonr and ttest_rel.
func TestEvaluate(t *testing.T) {
	labels, ours, theirs := []float64{1, 2, 3, 4, 5}, []float64{1.5, 2, 2.5, 4.5, 4}, []float64{3, 3, 2, 3, 3.5}
	got := Evaluate(ours, labels)
	want := []float64{0.5, math.Sqrt(0.35), 0.9162708327}
	if !approx.EqualSlices([]float64{got.MAE, got.RMSE, got.Pearson}, want, 1e-10) {
		t.Errorf("got %+v", got)
	}
	if p := PairedTest(ours, theirs, labels); !approx.Equal(p, 0.0161300899, 1e-9) {
		t.Errorf("p is %g", p)
	}
	if p := PairedTest(ours, ours, labels); p != 1 {
		t.Errorf("p against itself is %g", p)
	}
	if r := Evaluate([]float64{2, 2, 2, 2, 2}, labels).Pearson; !math.IsNaN(r) {
		t.Errorf("r of a constant is %g", r)
	}
}
