package learn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

var (
	tinyShape  = network.Shape{Order: 3, Projection: 5, Hidden: []int{7, 6}, Inputs: 12, Outputs: 9}
	tinyCounts = []float64{300, 200, 100, 50, 20, 10, 5, 2, 1}
	tinyText   = &Text{
		Words:   []int32{1, 2, 3, 2, 11, 14, 1, 1, 8, 4, 1},
		Source:  []int32{1, 1, 2, 3, 9, 1, 1, 1, 1, 3, 1, 1},
		Anchors: []uint32{0, 2, 4, 3, 3, 4, 5, 7, 9, 9, 10},
	}
)

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	words, sentences := []uint32{1, 3, 4, 5, 6, 7, 9}, []uint32{1, 8, 7}
	recurrent := tinyShape
	recurrent.Order, recurrent.Recurrent = 2, true
	joint := func(s network.Shape) network.Shape {
		s.Window, s.SourceInputs = 3, 4
		return s
	}
	t.Run("feed-forward", func(t *testing.T) { checkGradients(t, tinyShape, words) })
	t.Run("joint", func(t *testing.T) { checkGradients(t, joint(tinyShape), words) })
	t.Run("recurrent", func(t *testing.T) { checkGradients(t, recurrent, sentences) })
	t.Run("joint recurrent", func(t *testing.T) { checkGradients(t, joint(recurrent), sentences) })
}

func checkGradients(t *testing.T, shape network.Shape, positions []uint32) {
	for name, settings := range map[string]Settings{
		"full":            {Batch: 4},
		"sampled":         {Batch: 4, Samples: 2, Dropout: 0.3},
		"self-normalised": {Batch: 4, Samples: 2, Penalty: 0.5},
	} {
		t.Run(name, func(t *testing.T) {
			start := Start(shape, tinyCounts, 1)
			kernel.Scale(start.Projection.Data, start.Projection.Data, 4)
			for _, weights := range start.Matrices() { // so that no gradient is too small to be wrong
				kernel.Scale(weights.Data, weights.Data, 2)
			}
			l := New(start, tinyCounts, settings)
			loss := func() float64 {
				l.plan(tinyText, positions, rand.New(rand.NewPCG(1, 1)))
				return l.propagate()
			}
			loss()
			gradients := analyticGradients(l)
			for name, table := range l.tables() {
				for i := range table.values.Data {
					const step = 0.01
					value := &table.values.Data[i]
					original := *value
					*value = original + step
					above := loss()
					*value = original - step
					below := loss()
					*value = original
					got, want := float64(gradients[value]), (above-below)/(2*step)
					if !approx.Equal(got, want, 1e-3+1e-3*math.Abs(want)) {
						t.Fatalf("%s[%d]: gradient %v, finite difference %v", name, i, got, want)
					}
				}
			}
		})
	}
}

// analyticGradients has no entry for a parameter that the batch does not touch.
func analyticGradients(l *Learner) map[*float32]float32 {
	gradients := map[*float32]float32{}
	var scratch kernel.Matrix
	for _, layer := range l.allLayers() {
		rows := layer.gradients(0, len(layer.units), &scratch)
		for i, unit := range layer.units {
			for j := range layer.weights.values.Cols {
				gradients[&layer.weights.values.Row(int(unit))[j]] = rows.Row(i)[j]
			}
			if layer.bias != nil {
				gradients[&layer.bias.values.Data[unit]] = rows.Row(i)[layer.weights.values.Cols]
			}
		}
	}
	for i := range len(l.fold.wordStarts) - 1 {
		word, row := l.projectionGradient(i)
		for j, gradient := range row {
			gradients[&l.projection.values.Row(word)[j]] = gradient
		}
	}
	return gradients
}

func TestContextsStopAtTheSentence(t *testing.T) {
	var b batch
	b.read(tinyText, []uint32{1, 2, 6, 7, 9}, tinyShape)
	if got, want := fmt.Sprint(b.contexts, b.targets), "[1 1 1 2 11 0 1 1 1 8] [2 3 1 1 4]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAWindowStandsAroundItsAnchor(t *testing.T) {
	shape := tinyShape
	shape.Order, shape.Window, shape.SourceInputs = 2, 3, 4
	var b batch
	b.read(tinyText, []uint32{1, 2, 10}, shape)
	if got, want := fmt.Sprint(b.contexts), "[13 14 15 1 15 12 13 2 15 13 13 4]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOutputsAreDrawnAsOftenAsTheCorrectionAssumes(t *testing.T) {
	const draws, batchSize = 20000, 5
	s, random := newSampler(tinyCounts, 3, batchSize), rand.New(rand.NewPCG(1, 1))
	cumulative := floats.CumSum(make([]float64, len(tinyCounts)), tinyCounts)
	seen := make([]float64, len(tinyCounts))
	for range draws {
		var others []int32
		for range batchSize - 1 {
			word, _ := slices.BinarySearch(cumulative, random.Float64()*floats.Sum(tinyCounts))
			others = append(others, int32(word))
		}
		for _, output := range s.draw(nil, others, random) {
			seen[output] += 1.0 / draws
		}
	}
	for word, share := range seen {
		if want := math.Exp(float64(s.logInclusion[word])); !approx.Equal(share, want, 0.01) {
			t.Errorf("output %d was drawn in %.3f of the batches, but is corrected for %.3f", word, share, want)
		}
	}
}

// Word 10 is never in a context, so only decay changes its row; biases have none.
func TestDecayReachesUntouchedRows(t *testing.T) {
	for _, tied := range []bool{false, true} {
		shape := tinyShape
		shape.Hidden = []int{shape.Projection}
		start := Start(shape, tinyCounts, 1)
		l := New(start, tinyCounts, Settings{Batch: 2, Decay: 50, Tied: tied})
		for range 12 { // past the point where the scale is folded into the weights
			l.Step(tinyText, []uint32{1, 2}, 0.01)
		}
		end := l.Network()
		got, want := float64(end.Projection.Row(10)[0]/start.Projection.Row(10)[0]), math.Exp(-6)
		if !approx.Equal(got/want, 1, 1e-5) {
			t.Errorf("the row shrank by %v, want %v", got, want)
		}
		moved := end.Output().Bias[8] - start.Output().Bias[8]
		if !approx.Equal(moved, 0, 0.2) || end.Tied() != tied {
			t.Errorf("tied %v: the bias moved by %v, and Tied is %v", tied, moved, end.Tied())
		}
	}
}
