// Package exchange sorts words into classes by the exchange algorithm (Kneser and
// Ney 1993; Martin, Liermann and Ney 1998), with the objective of mkcls.
//
// The log likelihood of the model p(w|v) = p(class w | class v) p(w | class w) is, but for a constant,
//
//	Σ N(c,d) log N(c,d) − 2 Σ N(c) log N(c)
//
// over the counts of class bigrams and of classes. Each word in turn leaves its
// class and joins the one where that sum gains most.
package exchange

import (
	"math"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
)

const (
	maxPasses = 20

	// settled is the gain of a pass, in nats for each word of the text, below which no other follows.
	settled = 2e-4

	// tie is the gain below which a word stays, since it may be rounding error.
	tie = 1e-6
)

// Classes returns a class from 0 for each id of the text. There are fewer than
// asked for only if there are fewer words. The classes of ids that do not occur mean nothing.
func Classes(text *corpus.Corpus, classes int) (classOf []int32, used int) {
	var words []uint32
	for word, count := range text.Counts {
		if count > 0 {
			words = append(words, uint32(word))
		}
	}
	c := newClustering(text, words, min(classes, len(words)))
	for range maxPasses {
		gain := 0.0
		for _, word := range words {
			gain += c.exchange(word)
		}
		if gain < settled*float64(len(text.IDs)) {
			break
		}
	}
	return c.classOf, c.classes
}

// A clustering is the classes of the words, with their counts. The sentence boundary has a further class to itself.
type clustering struct {
	classes     int
	classOf     []int32
	wordCounts  []int
	classCounts []int
	left, right side
	repeats     int       // how often the word being moved follows itself
	gains       []float64 // of that word in each class
	table       nLogN
}

// A side is the bigrams as seen from their second word (left) or their first (right).
type side struct {
	neighbours [][]neighbour

	// bigrams[d][c] counts the words of class c that have class d on this side.
	bigrams [][]int

	// context counts the classes on this side of the word being moved, and present lists those that are not 0.
	context []int
	present []int32
}

// newClustering gives the most frequent words a class each, and all the others the last.
func newClustering(text *corpus.Corpus, words []uint32, classes int) *clustering {
	c := &clustering{
		classes:     classes,
		classOf:     make([]int32, len(text.Counts)),
		wordCounts:  text.Counts,
		classCounts: make([]int, classes),
		gains:       make([]float64, classes),
		table:       newNLogN(len(text.IDs)),
	}
	c.classOf[corpus.Start] = int32(classes)
	c.classOf[corpus.End] = int32(classes)
	for rank, word := range words {
		class := min(rank, classes-1)
		c.classOf[word] = int32(class)
		c.classCounts[class] += text.Counts[word]
	}
	sides, offsets := []*side{&c.left, &c.right}, []int{-1, 1}
	parallel.For(len(sides), func(i int) { *sides[i] = c.newSide(neighbours(text, offsets[i])) })
	return c
}

func (c *clustering) newSide(lists [][]neighbour) side {
	s := side{neighbours: lists, bigrams: make([][]int, c.classes+1), context: make([]int, c.classes+1)}
	for class := range s.bigrams {
		s.bigrams[class] = make([]int, c.classes+1)
	}
	for word, list := range lists {
		for _, n := range list {
			s.bigrams[c.classOf[n.word]][c.classOf[word]] += int(n.count)
		}
	}
	return s
}

// exchange moves a word to its best class, and returns what the likelihood gains.
func (c *clustering) exchange(word uint32) float64 {
	old := c.classOf[word]
	c.left.gather(word, c.classOf)
	c.repeats = c.right.gather(word, c.classOf)
	c.count(word, old, -1)
	c.weigh(word)
	best := old
	for class, gain := range c.gains {
		if gain > c.gains[best]+tie {
			best = int32(class)
		}
	}
	c.classOf[word] = best
	c.count(word, best, +1)
	return c.gains[best] - c.gains[old]
}

// gather fills the context of a word, but for the word itself, whose count it returns.
func (s *side) gather(word uint32, classOf []int32) (repeats int) {
	for _, class := range s.present {
		s.context[class] = 0
	}
	s.present = s.present[:0]
	for _, n := range s.neighbours[word] {
		if n.word == word {
			repeats = int(n.count)
			continue
		}
		class := classOf[n.word]
		if s.context[class] == 0 {
			s.present = append(s.present, class)
		}
		s.context[class] += int(n.count)
	}
	return repeats
}

// count adds the gathered word to the counts of a class or, with sign -1, takes it out.
func (c *clustering) count(word uint32, class int32, sign int) {
	c.classCounts[class] += sign * c.wordCounts[word]
	for _, pair := range [2][2]*side{{&c.left, &c.right}, {&c.right, &c.left}} {
		s, opposite := pair[0], pair[1]
		s.bigrams[class][class] += sign * c.repeats
		for _, other := range s.present {
			s.bigrams[other][class] += sign * s.context[other]
			opposite.bigrams[class][other] += sign * s.context[other]
		}
	}
}

// weigh sets the gain of putting the gathered word, which is in no class, into each.
func (c *clustering) weigh(word uint32) {
	for class, count := range c.classCounts {
		c.gains[class] = -2 * c.table.growth(count, c.wordCounts[word])

		// The bigram of a class with itself grows from both sides at once, where addGains takes them one by one.
		before, after := c.left.context[class], c.right.context[class]
		if c.repeats > 0 || before > 0 && after > 0 {
			own := c.left.bigrams[class][class]
			separately := c.table.growth(own, before) + c.table.growth(own, after)
			c.gains[class] += c.table.growth(own, before+after+c.repeats) - separately
		}
	}
	c.left.addGains(c.gains, c.table)
	c.right.addGains(c.gains, c.table)
}

func (s *side) addGains(gains []float64, table nLogN) {
	for _, other := range s.present {
		added := s.context[other]
		for class, count := range s.bigrams[other][:len(gains)] {
			if count+added < len(table) {
				gains[class] += table[count+added] - table[count]
			} else {
				gains[class] += table.growth(count, added)
			}
		}
	}
}

// nLogN holds n log n for small n.
type nLogN []float64

func newNLogN(largest int) nLogN {
	table := make(nLogN, min(largest+1, 1<<20))
	for n := 1; n < len(table); n++ {
		table[n] = float64(n) * math.Log(float64(n))
	}
	return table
}

// growth returns by how much n log n grows when n does.
func (t nLogN) growth(n, added int) float64 { return t.at(n+added) - t.at(n) }

func (t nLogN) at(n int) float64 {
	if n < len(t) {
		return t[n]
	}
	return float64(n) * math.Log(float64(n))
}
