package trie

// together is how many searches run at once. With 256, a byte indexes them
// without a bounds check.
const together = 256

// ChildOfEach replaces each of nodes, an index in Levels[level] or None, with
// its Child by the word at the same place in words.
//
// One search waits for memory at every step. So many take each step together,
// in loops that do little but load, and their waits overlap.
func (t *Trie) ChildOfEach(level int, nodes, words []uint32) {
	var s searches
	for from := 0; from < len(nodes); from += together {
		count := copy(s.words[:], words[from:])
		unfinished := s.start(nodes[from:from+count], t.Levels[level].Children)
		for unfinished > 0 {
			unfinished = s.step(unfinished, t.Levels[level+1].Words)
		}
		copy(nodes[from:], s.found[:count])
	}
}

// searches holds binary searches. The unfinished one at i is for words[of[i]],
// which may lie among the size[i] n-grams that begin at first[i].
type searches struct {
	words, found       [together]uint32
	of                 [together]uint8
	first, size, pivot [together]uint32
}

func (s *searches) start(parents, children []uint32) (unfinished int) {
	present := 0
	for i, parent := range parents {
		s.of[present] = uint8(i)
		s.first[present] = parent
		s.found[i] = None
		present += oneIf(parent != None)
	}
	for i, parent := range s.first[:present] {
		s.first[i], s.size[i] = children[parent], children[parent+1]
	}
	for i, end := range s.size[:present] {
		size := end - s.first[i]
		s.of[unfinished], s.first[unfinished], s.size[unfinished] = s.of[i], s.first[i], size
		unfinished += oneIf(size > 0)
	}
	return unfinished
}

// step halves every search. Its conditions compile to no branches, which a
// processor could not predict.
func (s *searches) step(count int, sorted []uint32) (unfinished int) {
	for i := range s.pivot[:count] {
		s.pivot[i] = sorted[s.first[i]+s.size[i]/2]
	}
	for i, pivot := range s.pivot[:count] {
		of, first, size := s.of[i], s.first[i], s.size[i]/2
		word := s.words[of]
		middle := first + size
		above := (s.size[i] - 1) / 2 // the size of the upper half
		found := None
		if pivot < word {
			first, size = middle+1, above
		}
		if pivot == word {
			found, size = middle, 0
		}
		at := uint8(unfinished)
		s.found[of] = found
		s.of[at], s.first[at], s.size[at] = of, first, size
		unfinished += oneIf(size > 0)
	}
	return unfinished
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
