// Package learn trains a network by gradient descent, a batch at a time. The
// result does not depend on the number of threads.
package learn

import (
	"math"
	"math/rand/v2"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// Settings say how a Learner learns.
type Settings struct {
	Batch   int
	Samples int     // outputs drawn for each batch's softmax, or 0 for all
	Decay   float64 // share of each weight lost in a step, for each unit of rate
	Dropout float64
	Penalty float64 // on (log Z)², for self-normalisation
	Tied    bool    // the output layer's weights are the projection table's first rows
	Seed    uint64
}

// A Learner changes a network.
type Learner struct {
	Clock Clock

	settings    Settings
	network     *network.Network // its weights are yet to be multiplied by Clock.Scale
	shape       network.Shape
	projection  *table
	layers      []*layer
	recurrences []*recurrence // one for each hidden layer, or none
	sampler     *sampler
	dropout     dropout
	batch       batch
	fold        fold
	scratch     []kernel.Matrix // one for each thread
}

// A Clock is the part of a Learner's state that is not in its tensors.
type Clock struct {
	Step int
	// Scale multiplies every weight, so that decay costs nothing for the rows
	// that a batch does not touch.
	Scale float64
}

// New returns a learner that starts from a copy of start. counts says how often
// each output occurs in the text.
func New(start *network.Network, counts []float64, s Settings) *Learner {
	l := &Learner{Clock: Clock{Scale: 1}, settings: s, network: scaled(start, 1), shape: start.Shape()}
	l.network.LogZ = network.LogZ{Penalty: s.Penalty}
	if s.Tied {
		l.network.Layers[len(l.network.Layers)-1].Weights = l.network.Projection.RowRange(0, l.shape.Outputs)
	}
	l.projection = newTable(l.network.Projection)
	widest := 0
	for i, weights := range l.network.Layers {
		parts := 1
		if i == 0 {
			parts = l.shape.Context()
		}
		l.layers = append(l.layers, newLayer(weights, parts, i < len(l.shape.Hidden)))
		widest = max(widest, weights.Weights.Cols)
	}
	for _, weights := range l.network.Recurrences {
		l.recurrences = append(l.recurrences, &recurrence{layer: newLayer(network.Layer{Weights: weights}, 1, true)})
	}
	l.sampler = newSampler(counts, s.Samples, s.Batch)
	l.dropout = newDropout(s.Dropout, widest, rand.New(rand.NewPCG(s.Seed, 0)))
	l.scratch = make([]kernel.Matrix, parallel.Threads())
	return l
}

// Memory estimates the bytes that a learner takes, with one copy of its network.
func Memory(shape network.Shape, s Settings) int {
	floats := 2 * shape.Size()
	floats += s.Batch * shape.Context() * shape.Hidden[0] // what each use adds to the first layer
	for units, width := range shape.Layers() {
		if units == shape.Outputs && s.Samples > 0 {
			units = min(units, s.Samples+s.Batch)
		}
		if shape.Recurrent {
			width += units / network.Gates
		}
		floats += 3*units*width + s.Batch*(2*width+units) // momentum and two packings; the batch's values
	}
	return 4 * floats
}

// Network returns a copy of the network as it stands.
func (l *Learner) Network() *network.Network { return scaled(l.network, l.Clock.Scale) }

// Step learns from the words of text at the given positions, and returns the sum of their
// losses. For a recurrent network each position starts a span, and the longest come first.
func (l *Learner) Step(text *Text, positions []uint32, rate float64) (loss float64) {
	l.Clock.Step++
	if len(positions) == 0 {
		return 0
	}
	l.plan(text, positions, rand.New(rand.NewPCG(l.settings.Seed, uint64(l.Clock.Step))))
	loss = l.propagate()
	l.decay(rate)
	l.update(newUpdateStep(l.Clock, rate))
	return loss
}

// plan makes the batch's random choices, and packs the weights that it needs.
func (l *Learner) plan(text *Text, positions []uint32, random *rand.Rand) {
	b := &l.batch
	output := l.layers[len(l.layers)-1]
	if l.shape.Recurrent {
		positions = b.interleave(text, positions)
	}
	b.read(text, positions, l.shape)
	b.masks = l.dropout.draw(b.masks[:0], len(positions)*len(l.layers), random)
	output.units = l.sampler.draw(output.units[:0], b.targets, random)
	l.fold.read(b.contexts, l.shape.Context())
	l.resize(len(positions))
	l.eachUnitBlock(func(layer *layer, from, to int, scratch *kernel.Matrix) {
		layer.pack(from, to, float32(l.Clock.Scale), scratch)
	})
	for i, unit := range output.units {
		output.activeBias[i] -= l.sampler.logInclusion[unit]
	}
}

func (l *Learner) resize(examples int) {
	first := l.layers[0]
	for position, p := range first.parts {
		p.resize(len(l.fold.byPosition[position]), len(first.units))
	}
	l.fold.sums.Resize(examples, len(first.units))
	for _, layer := range l.layers[1:] {
		layer.resize(examples, len(layer.units))
	}
	for i, r := range l.recurrences {
		r.resize(l.sums(i))
	}
}

// decay shrinks every weight through Clock.Scale, and folds that into the weights before it gets small.
func (l *Learner) decay(rate float64) {
	l.Clock.Scale *= math.Exp(-rate * l.settings.Decay)
	if l.Clock.Scale > 0.01 {
		return
	}
	matrices := l.network.Matrices()
	if l.settings.Tied {
		matrices = matrices[:len(matrices)-1] // the output layer's is part of the first
	}
	for _, weights := range matrices {
		kernel.Scale(weights.Data, weights.Data, float32(l.Clock.Scale))
	}
	l.Clock.Scale = 1
}

func (l *Learner) update(s updateStep) {
	l.eachUnitBlock(func(layer *layer, from, to int, scratch *kernel.Matrix) {
		gradients := layer.gradients(from, to, scratch)
		for i, unit := range layer.units[from:to] {
			layer.update(int(unit), gradients.Row(i), s)
		}
	})
	const wordsPerTask = 64
	words := len(l.fold.wordStarts) - 1
	l.each((words+wordsPerTask-1)/wordsPerTask, func(task int, _ *kernel.Matrix) {
		for i := task * wordsPerTask; i < min((task+1)*wordsPerTask, words); i++ {
			word, gradient := l.projectionGradient(i)
			l.projection.update(word, gradient, s)
		}
	})
}
