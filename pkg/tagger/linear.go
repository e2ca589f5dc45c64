package tagger

import "sync"

// A linear model tags from left to right. Each word gets the tag whose weights, over its features, sum highest.
type linear struct {
	tags     int
	lexicon  lexicon
	features index // the start of a feature's weights in the high half of a value, and their end in the low
	weights  []weight
}

// A weight has its tag in the low bits, and above them its value as an integer,
// so that sums are the same on every machine. Most features have weights for only a few tags.
type weight int32

const (
	tagBits = 12

	// MaxTags is the largest tag set that [Train] takes.
	MaxTags = 1 << tagBits

	maxWeight = 1<<(31-tagBits) - 1
)

type scratch struct {
	tokens   []token
	features []key
	spans    []uint64
	scores   [MaxTags]int32
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func (l *linear) tag(dst []int, words []string) []int {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.tokens = appendTokens(s.tokens[:0], words, l.lexicon, inOneCase(words))
	for i := window; i < window+len(words); i++ {
		tag := s.tokens[i].entry.certainTag()
		if tag == noTag {
			s.features = appendFeatures(s.features[:0], s.tokens, i, l.lexicon)
			tag = l.choose(s)
		}
		s.tokens[i].tag = key(tag + 1)
		dst = append(dst, tag)
	}
	return dst
}

// choose finds all the features' weights before it adds any, so that their cache misses overlap.
func (l *linear) choose(s *scratch) int {
	s.spans = s.spans[:0]
	for _, feature := range s.features {
		s.spans = append(s.spans, l.features.find(feature))
	}
	clear(s.scores[:l.tags])
	for _, span := range s.spans {
		for _, w := range l.weights[span>>32 : uint32(span)] {
			s.scores[w&(MaxTags-1)] += int32(w >> tagBits)
		}
	}
	return highest(s.scores[:l.tags])
}

func (l *linear) knows(word string) bool { return l.lexicon.entry(keyOf(folded(word))) != 0 }

// highest returns the position of the first of the highest scores.
func highest(scores []int32) (best int) {
	top := scores[0]
	for i, score := range scores {
		if score > top {
			best, top = i, score
		}
	}
	return best
}
