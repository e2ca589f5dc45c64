package transformer

import (
	"cmp"
	"math"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/pkg/llm/internal/hub"
)

// A rotary is the angle by which each pair of a head's values turns at each step. It is empty for GPT-2.
type rotary []float32

// rotary reads rope_parameters, or the keys that it replaced.
func (s settings) rotary(headWidth, positions int) rotary {
	name := "rope_scaling"
	if spelling := s.Field(name).Spelling(); spelling == "" || spelling == "{}" {
		name = "rope_parameters"
	}
	rope := settings{s.parser, s.Field(name)}
	base := rope.positive("rope_theta", s.positive("rope_theta", 10000))
	if share := rope.positive("partial_rotary_factor", s.positive("partial_rotary_factor", 1)); share != 1 {
		hub.Refuse(s.parser, "partial_rotary_factor", share, "whole heads turned")
	}
	scaled := func(angle float64) float64 { return angle }
	switch kind := cmp.Or(rope.Field("rope_type").Text(), rope.Field("type").Text(), "default"); kind {
	case "default":
	case "linear":
		factor := rope.positive("factor", 0)
		scaled = func(angle float64) float64 { return angle / factor }
	case "llama3":
		// Only the slow pairs are slowed further, by how often they turned in the length first trained on.
		factor := rope.positive("factor", 0)
		low, high := rope.positive("low_freq_factor", 0), rope.positive("high_freq_factor", 0)
		length := s.size("original_max_position_embeddings", rope.size("original_max_position_embeddings", positions))
		scaled = func(angle float64) float64 {
			turns := float64(length) * angle / (2 * math.Pi)
			kept := min(max((turns-low)/(high-low), 0), 1)
			return kept*angle + (1-kept)*angle/factor
		}
	default:
		hub.Refuse(s.parser, name, "of type "+kind, "the type default, linear or llama3")
	}
	r := make(rotary, headWidth/2)
	for i := range r {
		r[i] = float32(scaled(math.Pow(base, -float64(i)/float64(len(r)))))
	}
	return r
}

// extend adds rows to a table until it has one for each position: the cosines, and then the sines.
func (r rotary) extend(table *kernel.Matrix, positions int) {
	table.Cols, table.Stride = 2*len(r), 2*len(r)
	for ; table.Rows < positions; table.Rows++ {
		row := make([]float32, table.Cols)
		for i, angle := range r {
			sin, cos := math.Sincos(float64(float32(table.Rows) * angle))
			row[i], row[len(r)+i] = float32(cos), float32(sin)
		}
		table.Data = append(table.Data, row...)
	}
}

// rotate turns each head by a row of that table. A value pairs with the one half a head away.
func rotate(heads, turns []float32) {
	half := len(turns) / 2
	cosines, sines := turns[:half], turns[half:][:half]
	for ; len(heads) > 0; heads = heads[2*half:] {
		x, y := heads[:half], heads[half:][:half]
		for i, cos := range cosines {
			x[i], y[i] = x[i]*cos-y[i]*sines[i], y[i]*cos+x[i]*sines[i]
		}
	}
}
