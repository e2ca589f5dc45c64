package nnlm

import (
	"math"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// textbookLogProbs is the papers' formulas in float64, with none of the scorer's short cuts.
// The sentence's links must be those that translated gives.
func textbookLogProbs(m *Model, sentence lm.Sentence) []float64 {
	var ids, source []int32
	for _, word := range strings.Fields(sentence.Text) {
		ids = append(ids, m.vocabulary.ids[word])
	}
	if m.source != nil {
		for _, word := range strings.Fields(sentence.Source) {
			source = append(source, m.source.ids[word])
		}
	}
	ids = append(ids, network.Boundary)
	probs := make([]float64, len(ids))
	for i, n := range m.members {
		shape := n.Shape()
		states := make([]textbookState, len(n.Recurrences))
		for at, id := range ids {
			values := projections(n.Projection.RowRange(shape.Inputs, n.Projection.Rows), source, at+1-shape.Window/2, shape.Window)
			values = append(values, projections(n.Projection.RowRange(0, shape.Inputs), ids, at-shape.Order+1, shape.Order-1)...)
			for depth := range shape.Hidden {
				values = affine(n.Layers[depth].Weights, values, widen(n.Layers[depth].Bias))
				if shape.Recurrent {
					values = states[depth].step(n.Recurrences[depth], values)
					continue
				}
				for unit, sum := range values {
					values[unit] = math.Tanh(sum)
				}
			}
			logits, z := affine(n.Output().Weights, values, widen(n.Output().Bias)), 0.0
			for _, logit := range logits {
				z += math.Exp(logit)
			}
			probs[at] += m.mix[i] * math.Exp(logits[network.Clip(id, shape.Outputs)]) / z
		}
	}
	rare := sum(m.vocabulary.counts[m.outputs():]) + 1
	for at, id := range ids {
		if network.Clip(id, m.outputs()) == network.Outside {
			probs[at] *= float64(max(m.vocabulary.counts[id], 1)) / rare
		}
		probs[at] = math.Log(probs[at])
	}
	return probs
}

type textbookState struct{ cells, hidden []float64 }

func (s *textbookState) step(recurrence kernel.Matrix, sums []float64) []float64 {
	size := recurrence.Cols
	if s.cells == nil {
		s.cells, s.hidden = make([]float64, size), make([]float64, size)
	}
	sums = affine(recurrence, s.hidden, sums)
	sigmoid := func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
	for k := range size {
		s.cells[k] = sigmoid(sums[size+k])*s.cells[k] + sigmoid(sums[k])*math.Tanh(sums[3*size+k])
		s.hidden[k] = sigmoid(sums[2*size+k]) * math.Tanh(s.cells[k])
	}
	return s.hidden
}

// projections joins those of count words from first on, with boundaries outside the sentence.
func projections(table kernel.Matrix, ids []int32, first, count int) (values []float64) {
	for at := first; at < first+count; at++ {
		id := int32(network.Boundary)
		if at >= 0 && at < len(ids) {
			id = network.Clip(ids[at], table.Rows)
		}
		values = append(values, widen(table.Row(int(id)))...)
	}
	return values
}

// affine adds weights·x to sums.
func affine(weights kernel.Matrix, x, sums []float64) []float64 {
	for unit := range sums {
		for k, weight := range weights.Row(unit) {
			sums[unit] += float64(weight) * x[k]
		}
	}
	return sums
}

func widen(values []float32) (wide []float64) {
	for _, v := range values {
		wide = append(wide, float64(v))
	}
	return wide
}
