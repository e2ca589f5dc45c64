package trie

import (
	"iter"
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
)

// Sizes returns the number of n-grams of each order.
func (t *Trie) Sizes() (sizes []int) {
	for _, level := range t.Levels {
		sizes = append(sizes, len(level.Words))
	}
	return sizes
}

// NGrams yields the index and the words of a range of the n-grams of a level. The words' memory is used again.
func (t *Trie) NGrams(level, from, to int) iter.Seq2[int, []uint32] {
	return func(yield func(int, []uint32) bool) {
		if from == to {
			return
		}
		path, words := t.Path(level, uint32(from)), make([]uint32, level+1)
		for i := from; i < to; i++ {
			path[level] = uint32(i)
			words[level] = t.Levels[level].Words[i]
			for k := level - 1; k >= 0; k-- {
				for t.Levels[k].Children[path[k]+1] <= path[k+1] {
					path[k]++
				}
				words[k] = t.Levels[k].Words[path[k]]
			}
			if !yield(i, words) {
				return
			}
		}
	}
}

// A Context holds, for a place in a sentence, the index of the last word, of
// the last two words, and so on: None for those that the trie lacks.
type Context []uint32

// EachContext calls visit, in parallel, with each n-gram of a level that has children. It is the last of its Context.
func (t *Trie) EachContext(level int, visit func(Context)) {
	children := t.Levels[level].Children
	parallel.Spans(children, func(from, to int) {
		c := make(Context, level+1)
		for i, words := range t.NGrams(level, from, to) {
			if children[i] == children[i+1] {
				continue
			}
			for k := range level {
				c[k] = t.find(words[level-k:])
			}
			c[level] = uint32(i)
			visit(c)
		}
	})
}

func (t *Trie) find(words []uint32) uint32 {
	node := words[0]
	for k := 1; k < len(words) && node != None; k++ {
		node = t.Child(k-1, node, words[k])
	}
	return node
}

// LogProbAfter returns the log10 probability of word after c.
func (t *Trie) LogProbAfter(c Context, word uint32) float64 {
	backoff := 0.0
	for k, parent := range slices.Backward(c) {
		if parent == None {
			continue
		}
		child := t.Child(k, parent, word)
		if child != None {
			return backoff + float64(t.Levels[k+1].LogProb[child])
		}
		backoff += float64(t.Levels[k].Backoff[parent])
	}
	return backoff + float64(t.Levels[0].LogProb[word])
}

// Unseen returns the probability of the words that are not among the children of c's
// longest n-gram: after c, and after c less its oldest word.
func (t *Trie) Unseen(c Context) (own, shorter float64) {
	k := len(c) - 1
	own, shorter = 1, 1
	children, next := t.Levels[k].Children, &t.Levels[k+1]
	for i := children[c[k]]; i < children[c[k]+1]; i++ {
		own -= Exp10(float64(next.LogProb[i]))
		shorter -= Exp10(t.LogProbAfter(c[:k], next.Words[i]))
	}
	const rounding = 1e-9 // is all that is left where a context has seen every word
	return max(own, rounding), max(shorter, rounding)
}

// Normalize sets the back-off weights so that the probabilities after each context sum to 1.
func (t *Trie) Normalize() {
	for k := range len(t.Levels) - 1 {
		backoffs := make([]float32, len(t.Levels[k].Words))
		t.EachContext(k, func(c Context) {
			own, shorter := t.Unseen(c)
			backoffs[c[k]] = float32(math.Log10(own / shorter))
		})
		t.Levels[k].Backoff = backoffs
	}
}

// Exp10 returns the probability that a trie's logarithm stands for.
func Exp10(x float64) float64 { return math.Exp(x * math.Ln10) }
