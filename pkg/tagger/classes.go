package tagger

import (
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/pkg/tagger/internal/exchange"
)

// MaxClasses is the most that [InduceClasses] makes. Its memory grows with their square.
const MaxClasses = 2000

const (
	longestEnding = 5 // characters
	endingWords   = 3 // fewer words than this with an ending say little about the next
)

// InduceClasses sorts the words of a tokenised text into classes of words that
// have similar neighbours, as mkcls does. The tags are "1", "2" and so on; there
// are fewer than asked for if the text has fewer distinct words. A word has the
// same tag wherever it stands, and the same text always gives the same model.
func InduceClasses(sentences iter.Seq2[string, error], classes int) (*Model, error) {
	if classes < 1 || classes > MaxClasses {
		return nil, fmt.Errorf("the number of classes must be from 1 to %d, not %d", MaxClasses, classes)
	}
	text, err := corpus.Read(sentences, corpus.Limit{})
	if err != nil {
		return nil, err
	}
	classOf, classes := exchange.Classes(text, classes)
	var members []member
	for id, word := range text.Vocab {
		if text.Counts[id] > 0 {
			members = append(members, member{word, uint64(classOf[id]) + 1})
		}
	}
	tags := make([]string, classes)
	for class := range tags {
		tags[class] = strconv.Itoa(class + 1)
	}
	return &Model{tags: tags, method: newWordClasses(members)}, nil
}

// A member is a word with its class, from 1.
type member struct {
	word  string
	class uint64
}

// wordClasses gives each word one class, which both indexes count from 1.
type wordClasses struct {
	words   index
	endings index // for unseen words: the class of most words with that shape and suffix
}

// newWordClasses takes the members from the most frequent down.
func newWordClasses(members []member) *wordClasses {
	words := make(map[key]uint64, len(members))
	for _, m := range members {
		words[keyOf(m.word)] = m.class
	}
	for _, spelling := range []func(string) string{plain, folded} {
		for _, m := range members {
			k := keyOf(spelling(m.word))
			if words[k] == 0 {
				words[k] = m.class
			}
		}
	}
	return &wordClasses{words: newIndex(words), endings: newIndex(voteOnEndings(members))}
}

// voteOnEndings gives each word one vote, however frequent, since unseen words are like rare ones.
func voteOnEndings(members []member) map[key]uint64 {
	votes := map[key][]uint16{}
	var endings []key
	for _, m := range members {
		endings = appendEndings(endings[:0], m.word)
		for _, ending := range endings {
			votes[ending] = append(votes[ending], uint16(m.class))
		}
	}
	winners := map[key]uint64{}
	for ending, classes := range votes {
		if len(classes) >= endingWords || ending == emptyKey {
			winners[ending] = uint64(mode(classes))
		}
	}
	return winners
}

// mode returns the smallest of the most frequent values, which it sorts.
func mode(values []uint16) (best uint16) {
	slices.Sort(values)
	longest, start := 0, 0
	for i, value := range values {
		if value != values[start] {
			start = i
		}
		if i-start+1 > longest {
			best, longest = value, i-start+1
		}
	}
	return best
}

// appendEndings appends ever closer descriptions of a word: none, its shape, and that with ever longer suffixes.
func appendEndings(dst []key, word string) []key {
	word = plain(word)
	shape := shapeOf(word)
	return appendSuffixes(append(dst, emptyKey, shape), shape, word, longestEnding)
}

func (c *wordClasses) tag(dst []int, words []string) []int {
	for _, word := range words {
		class := c.find(word)
		if class == 0 {
			class = c.guess(word)
		}
		dst = append(dst, int(class)-1)
	}
	return dst
}

func (c *wordClasses) knows(word string) bool { return c.find(word) != 0 }

func (c *wordClasses) find(word string) uint64 {
	if class := c.words.find(keyOf(word)); class != 0 {
		return class
	}
	if class := c.words.find(keyOf(plain(word))); class != 0 {
		return class
	}
	return c.words.find(keyOf(folded(word)))
}

func (c *wordClasses) guess(word string) uint64 {
	var space [2 + longestEnding]key
	for _, ending := range slices.Backward(appendEndings(space[:0], word)) {
		if class := c.endings.find(ending); class != 0 {
			return class
		}
	}
	return 1
}
