package learn

import (
	"slices"

	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A Text is what a learner learns from.
type Text struct {
	Words []int32 // each sentence stands between two Boundary ids

	// For a joint network, Source has the source sentences, far enough apart that no window
	// sees two, and Anchors the position there that each of Words is affiliated with.
	Source  []int32
	Anchors []uint32
}

// maxSpan bounds the memory of a recurrent network's step, whatever the length of a line.
const maxSpan = 256

// Span returns how many words a recurrent network learns in one go from a position on:
// the rest of the sentence, unless that is very long.
func (t *Text) Span(start uint32) int {
	words := t.Words[start:min(int(start)+maxSpan, len(t.Words))]
	if end := slices.Index(words, network.Boundary); end >= 0 {
		return end + 1
	}
	return maxSpan
}

// context fills in the rows of the projection table that predict the word at a position.
func (t *Text) context(rows []int32, at uint32, s network.Shape) {
	for i := range s.Window {
		word := t.Source[int(t.Anchors[at])-s.Window/2+i]
		rows[i] = int32(s.Inputs) + network.Clip(word, s.SourceInputs)
	}
	for i := len(rows) - 1; i >= s.Window; i-- {
		rows[i] = network.Clip(t.Words[at-1], s.Inputs)
		if t.Words[at-1] != network.Boundary {
			at--
		}
	}
}
