package ngram

import (
	"math"
	"sync/atomic"

	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"
)

// A WordID numbers a word of one model.
type WordID uint32

// EndOfSentence is the word that a sentence's last step takes.
const EndOfSentence WordID = corpus.End

// ID returns the number of a word. Those that the model lacks share one.
func (m *Model) ID(word string) WordID { return WordID(max(m.ids.ID(word), corpus.Unknown)) }

// AppendIDs appends the number of a word, or if the model lacks it, those of what its Reading makes of it.
func (m *Model) AppendIDs(ids []WordID, word string) []WordID {
	if m.trie.Reading == "" || m.ids.ID(word) != vocab.Absent {
		return append(ids, m.ID(word))
	}
	for _, prepared := range m.reader.Words([]string{word}) {
		ids = append(ids, m.ID(prepared))
	}
	return ids
}

// Word returns the word with a number.
func (m *Model) Word(id WordID) string { return m.trie.Vocab[id] }

// Words returns how many ids there are.
func (m *Model) Words() int { return len(m.trie.Vocab) }

// A State is the longest ending of a history that can still change a score.
// Histories with equal states score every continuation alike, so a decoder may
// recombine them. The zero State is no context at all.
type State struct {
	length uint32 // in words
	node   uint32 // in the trie's level for that length
}

// Hash returns a number by which to spread states over a table.
func (s State) Hash() uint64 { return (uint64(s.length)<<32 | uint64(s.node)) * 0xc2b2ae3d27d4eb4f }

// A Stepper scores a word at a time, for a decoder. Its methods may be called
// from several goroutines at once.
//
// The trie is read as an automaton with failure links (Aho and Corasick 1975):
// a state that lacks a word pays its back-off weight, and passes to its longest ending.
type Stepper struct {
	trie    *trie.Trie
	endings [][]atomic.Uint64 // each context's longest ending, packed, or 0 until it is needed
	foreign *foreignStepper   // if not nil, takes the place of those
}

// Stepper returns a stepper over the model. Keep it: it remembers the links that it has followed.
// It takes words as the model holds them, and in the direction of its Reading.
func (m *Model) Stepper() *Stepper {
	s := &Stepper{trie: m.trie}
	if m.foreign != nil {
		s.foreign = &foreignStepper{foreign: m.foreign}
	}
	for _, level := range m.trie.Levels {
		s.endings = append(s.endings, make([]atomic.Uint64, len(level.Backoff)))
	}
	return s
}

// Start returns the state at the beginning of a sentence.
func (s *Stepper) Start() State {
	_, start := s.Step(State{}, corpus.Start)
	return start
}

// Step returns the natural log probability of a word after a state, and the state after the word.
func (s *Stepper) Step(state State, word WordID) (logProb float32, next State) {
	if s.foreign != nil {
		return s.foreign.step(state, word)
	}
	context, next, backoff := s.follow(state, uint32(word))
	log10 := backoff + float64(s.trie.Levels[next.length-1].LogProb[next.node])
	if int(next.length) == len(s.trie.Levels) {
		next = s.endingOf(context, uint32(word))
	}
	for next.length > 0 && !s.matters(next) {
		next = s.ending(next)
	}
	return float32(log10 * math.Ln10), next
}

// follow backs off from a state to the first context that has the word. It
// returns that context, the n-gram that they make, and the weights on the way.
func (s *Stepper) follow(state State, word uint32) (context, ngram State, backoff float64) {
	for ; state.length > 0; state = s.ending(state) {
		level := int(state.length - 1)
		child := s.trie.Child(level, state.node, word)
		if child != trie.None {
			return state, State{state.length + 1, child}, backoff
		}
		backoff += float64(s.trie.Levels[level].Backoff[state.node])
	}
	return state, State{1, word}, backoff
}

// matters reports whether a context has a continuation or a back-off weight.
func (s *Stepper) matters(context State) bool {
	level := &s.trie.Levels[context.length-1]
	return level.Backoff[context.node] != 0 || level.Children[context.node] < level.Children[context.node+1]
}

// ending returns the longest shorter ending of a context that the model holds.
func (s *Stepper) ending(context State) State {
	if context.length == 1 {
		return State{}
	}
	level := int(context.length - 1)
	known := &s.endings[level][context.node]
	packed := known.Load()
	if packed != 0 {
		return State{uint32(packed >> 32), uint32(packed)}
	}
	parent := State{context.length - 1, s.trie.Path(level, context.node)[level-1]}
	ending := s.endingOf(parent, s.trie.Levels[level].Words[context.node])
	known.Store(uint64(ending.length)<<32 | uint64(ending.node))
	return ending
}

// endingOf is ending for the n-gram that a context and a word make.
func (s *Stepper) endingOf(context State, word uint32) State {
	if context.length == 0 {
		return State{}
	}
	_, ending, _ := s.follow(s.ending(context), word)
	return ending
}
