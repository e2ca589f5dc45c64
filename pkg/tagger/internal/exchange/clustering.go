package exchange

import "github.com/shortlist-mt/shortlist/internal/text/corpus"

// A clustering is the classes of the words, with their counts. The sentence boundary has a further class to itself.
type clustering struct {
	*problem
	classOf     []int32
	classCounts []int
	left, right side
	repeats     int       // how often the word being moved follows itself
	gains       []float64 // of that word in each class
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

// newClustering takes a class for each of the problem's words.
func newClustering(p *problem, start []int32) *clustering {
	c := &clustering{
		problem:     p,
		classOf:     make([]int32, len(p.wordCounts)),
		classCounts: make([]int, p.classes),
		gains:       make([]float64, p.classes),
	}
	c.classOf[corpus.Start] = int32(p.classes)
	c.classOf[corpus.End] = int32(p.classes)
	for i, word := range p.words {
		c.classOf[word] = start[i]
		c.classCounts[start[i]] += p.wordCounts[word]
	}
	c.left = c.newSide(p.before)
	c.right = c.newSide(p.after)
	return c
}

func (c *clustering) newSide(lists [][]neighbour) side {
	s := side{neighbours: lists, bigrams: make([][]int, c.classes+1), context: make([]int, c.classes+1)}
	for class := range s.bigrams {
		s.bigrams[class] = make([]int, c.classes)
	}
	for word, list := range lists {
		for _, n := range list {
			s.bigrams[c.classOf[n.word]][c.classOf[word]] += int(n.count)
		}
	}
	return s
}

// likelihood returns the sum that the exchanges raise.
func (c *clustering) likelihood() (sum float64) {
	for _, row := range c.left.bigrams {
		for _, count := range row {
			sum += c.table.at(count)
		}
	}
	for class, beforeEnd := range c.right.bigrams[c.classes] {
		sum += c.table.at(beforeEnd) - 2*c.table.at(c.classCounts[class])
	}
	return sum
}

// settle passes over the words until that gains next to nothing.
func (c *clustering) settle() {
	for range maxPasses {
		gain := 0.0
		for _, word := range c.words {
			gain += c.exchange(word)
		}
		if gain < settled*float64(c.length) {
			return
		}
	}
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
			if int(other) < c.classes { // the boundary has no column
				opposite.bigrams[class][other] += sign * s.context[other]
			}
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
