package learn

import (
	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A recurrence is the part of an LSTM layer that runs through time. Its input is the
// layer's output at the word before, and it adds to the sums that the layer has made of its own input.
type recurrence struct {
	*layer
	cells, hidden kernel.Matrix // a row for each example; coming back, cells has the gradients of the cells before
}

// resize makes the recurrence add to gates.
func (r *recurrence) resize(gates kernel.Matrix) {
	r.out = gates
	r.layer.resize(gates.Rows, gates.Cols)
	r.cells.Resize(gates.Rows, r.width)
	r.hidden.Resize(gates.Rows, r.width)
}

// propagateThroughTime is backpropagation through time. Only the recurrences must go a word
// at a time, and threads share them by spans; the other products take all the examples at once.
func (l *Learner) propagateThroughTime() {
	b := &l.batch
	examples, spans, top := len(b.targets), len(b.spans), len(l.recurrences)
	for i, r := range l.recurrences {
		l.eachShare(examples, func(from, to int, _ *kernel.Matrix) { l.forward(i, from, to) })
		l.eachShare(spans, func(first, last int, _ *kernel.Matrix) { r.forward(b, first, last) })
	}
	l.eachShare(examples, func(from, to int, _ *kernel.Matrix) { l.predict(from, to) })
	for i := top - 1; i >= 0; i-- {
		l.eachShare(spans, func(first, last int, scratch *kernel.Matrix) {
			l.recurrences[i].backward(b, l.layers[i+1], first, last, scratch)
		})
		if i > 0 {
			l.eachShare(examples, func(from, to int, _ *kernel.Matrix) { l.backward(i, from, to) })
		}
	}
}

// forward takes the spans from first up to last through the layer.
func (r *recurrence) forward(b *batch, first, last int) {
	for time := range b.spans[first] {
		from, to := b.examplesAt(time, first, last)
		if time == 0 {
			for example := from; example < to; example++ {
				clear(r.in.Row(example))
				clear(r.cells.Row(example))
			}
		} else {
			back := b.times[time] - b.times[time-1] // from an example to the word before it
			for example := from; example < to; example++ {
				copy(r.in.Row(example), r.hidden.Row(example-back))
				copy(r.cells.Row(example), r.cells.Row(example-back))
			}
			kernel.AddProduct(r.out.RowRange(from, to), r.in.RowRange(from, to), &r.layer.forward)
		}
		r.inputs.SetRows(from, r.in.RowRange(from, to))
		for example := from; example < to; example++ {
			network.LSTM(r.out.Row(example), r.cells.Row(example), r.hidden.Row(example))
		}
	}
}

// backward replaces the gates of some spans with the gradients of their sums, given those of the layer above.
func (r *recurrence) backward(b *batch, above *layer, first, last int, scratch *kernel.Matrix) {
	scratch.Resize(2, r.width)
	zeros, squashed := scratch.Row(0), scratch.Row(1)
	clear(zeros)
	for time := b.spans[first] - 1; time >= 0; time-- {
		from, to := b.examplesAt(time, first, last)
		for example := from; example < to; example++ {
			span := example - b.times[time]
			hiddenGradient, cellsBefore, carried := above.input(example), zeros, zeros
			if time > 0 {
				cellsBefore = r.cells.Row(b.times[time-1] + span)
			}
			if time+1 < b.spans[span] {
				next := b.times[time+1] + span
				kernel.ScaleAdd(hiddenGradient, 1, r.in.Row(next), 1)
				carried = r.cells.Row(next)
			}
			cells := r.cells.Row(example)
			copy(squashed, cells)
			kernel.Tanh(squashed)
			input, forget, output, candidate := network.SplitGates(r.out.Row(example))
			for k, i := range input {
				f, o, g, tanh := forget[k], output[k], candidate[k], squashed[k]
				cellGradient := hiddenGradient[k]*o*(1-tanh*tanh) + carried[k]
				input[k] = cellGradient * g * i * (1 - i)
				forget[k] = cellGradient * cellsBefore[k] * f * (1 - f)
				output[k] = hiddenGradient[k] * tanh * o * (1 - o)
				candidate[k] = cellGradient * i * (1 - g*g)
				cells[k] = cellGradient * f
			}
		}
		if time > 0 {
			r.applyBack(from, to)
		}
	}
}
