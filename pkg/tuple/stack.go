package tuple

import (
	"math"
	"slices"
)

// A stack holds the best hypotheses that have translated so many words.
type stack struct {
	entries []ranked
	states  map[state]int32
	floor   float64 // what a hypothesis must promise, under histogram and threshold pruning
}

// A ranked hypothesis has the score that it promises for the whole sentence.
type ranked struct {
	hypothesis int32
	promise    float64
}

func (s *stack) reset() {
	if s.states == nil {
		s.states = map[state]int32{}
	}
	clear(s.states)
	s.entries = s.entries[:0]
	s.floor = math.Inf(-1)
}

// rank enters a hypothesis, or the better promise of one that was entered before.
func (s *stack) rank(entry ranked, entered bool, beam int, margin float64) {
	s.floor = max(s.floor, entry.promise-margin)
	for i := 0; entered && i < len(s.entries); i++ {
		if s.entries[i].hypothesis == entry.hypothesis {
			s.entries[i] = entry
			return
		}
	}
	s.entries = append(s.entries, entry)
	if len(s.entries)/2 >= beam {
		s.survivors(beam)
	}
}

// survivors prunes the stack, and returns it best first.
func (s *stack) survivors(beam int) []ranked {
	slices.SortFunc(s.entries, func(a, b ranked) int {
		switch {
		case a.promise > b.promise:
			return -1
		case a.promise < b.promise:
			return 1
		}
		return int(a.hypothesis - b.hypothesis)
	})
	if len(s.entries) >= beam {
		s.entries = s.entries[:beam]
		s.floor = max(s.floor, s.entries[beam-1].promise)
	}
	for len(s.entries) > 1 && s.entries[len(s.entries)-1].promise < s.floor {
		s.entries = s.entries[:len(s.entries)-1]
	}
	return s.entries
}
