package network

import "iter"

// The limits of a context. The upper ones also bound the scratch space that a file can claim.
const MinOrder, MaxOrder, MaxWindow = 2, 64, 63

// A Shape is the sizes of a network.
type Shape struct {
	Order, Projection int // a recurrent network is given one word at a time, so its order is 2
	Hidden            []int
	Recurrent         bool
	Inputs, Outputs   int // word ids

	Window, SourceInputs int // an odd number of source words, and their ids; 0 unless the network is joint
}

// Context returns how many words the first layer reads.
func (s Shape) Context() int { return s.Window + s.Order - 1 }

// Layers yields the units of each layer, and how many values each unit reads.
func (s Shape) Layers() iter.Seq2[int, int] {
	return func(yield func(units, width int) bool) {
		width := s.Context() * s.Projection
		for _, size := range s.Hidden {
			units := size
			if s.Recurrent {
				units = Gates * size
			}
			if !yield(units, width) {
				return
			}
			width = size
		}
		yield(s.Outputs, width)
	}
}

// Weights counts the layers' weights and biases. Like the papers, it leaves
// out the projection table.
func (s Shape) Weights() (count int) {
	for units, width := range s.Layers() {
		count += (width + 1) * units
	}
	if s.Recurrent {
		for _, cells := range s.Hidden {
			count += Gates * cells * cells
		}
	}
	return count
}

// Size counts all the numbers in a network.
func (s Shape) Size() int { return s.Weights() + (s.Inputs+s.SourceInputs)*s.Projection }
