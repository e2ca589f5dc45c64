package nnlm

import (
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/learn"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// This file is all that scoring, the model file and training know of a network. A new kind
// implements these interfaces, as feedforward.go does, and is named in memberReaders and Options.designs.

// A member is one network of an ensemble, with its weights. Members share the vocabulary and the shortlist.
type member interface {
	design() design
	// evaluator prepares the weights for scoring. With shortlistOnly, the softmax leaves out network.Outside.
	evaluator(normalizer Normalizer, shortlistOnly bool) evaluator
	// learner goes on training a copy. counts says how often each output occurs in the text.
	learner(counts []float64, settings learn.Settings) learner
	// logZ is where validation records how far the network is from self-normalised.
	logZ() *network.LogZ
	Finite() bool
	// Put adds the network to a file, under names that start with prefix.
	Put(f *safetensors.File, prefix string)
}

// A design is a member's kind and sizes, which are known before it has weights.
type design interface {
	// describe fills in the sizes. Order is 0 if a score depends on more than the last few words.
	describe() Member
	// memory estimates the bytes of the network, and of a learner of it.
	memory(settings learn.Settings) (weights, learning int)
	// learner starts from random weights.
	learner(counts []float64, settings learn.Settings) learner
}

// An evaluator sets the log probability of the last word of each of a batch's n-grams, or that
// of network.Outside if the word has no output. Several goroutines may call it at once.
type evaluator func(logProbs []float32, b *batch)

// A learner trains one member.
type learner interface {
	// Step learns from the words of text at the given positions, and returns the sum of their losses.
	Step(text []int32, positions []uint32, rate float64) (loss float64)
	// snapshot returns a copy of the member as it stands.
	snapshot() member

	// The clock and what Save adds to a checkpoint are the learner's whole state.
	clock() *learn.Clock
	Save(f *safetensors.File)
	Restore(f *safetensors.File) error
}

// memberReaders has a function for each kind, which returns nil if the tensors under prefix are not of that kind.
var memberReaders = []func(f *safetensors.File, prefix string) (member, error){getFeedForward}

// getMember returns the member that was put under prefix, or nil if there is none.
func getMember(f *safetensors.File, prefix string) (member, error) {
	for _, read := range memberReaders {
		m, err := read(f, prefix)
		if m != nil || err != nil {
			return m, err
		}
	}
	return nil, nil
}

func memberName(i int) string { return fmt.Sprintf("member.%d", i) }

func putMembers(f *safetensors.File, members []member) {
	for i, m := range members {
		m.Put(f, memberName(i))
	}
}

func getMembers(f *safetensors.File) (members []member, err error) {
	for {
		m, err := getMember(f, memberName(len(members)))
		if m == nil {
			return members, err
		}
		members = append(members, m)
	}
}
