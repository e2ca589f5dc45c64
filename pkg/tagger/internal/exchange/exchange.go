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
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
)

const (
	maxPasses = 20
	maxStarts = 16
	cheapWork = 10_000_000 // words of text times classes, over all starts

	// settled is the gain of a pass, in nats for each word of the text, below which no other follows.
	settled = 2e-4

	// tie is the gain below which a word stays, since it may be rounding error.
	tie = 1e-6
)

// A problem is what the runs from different starts share.
type problem struct {
	classes       int
	words         []uint32 // those that occur, from the most frequent down
	wordCounts    []int
	length        int           // of the text
	before, after [][]neighbour // by word
	table         nLogN
}

func newProblem(text *corpus.Corpus, classes int) *problem {
	p := &problem{wordCounts: text.Counts, length: len(text.IDs), table: newNLogN(len(text.IDs))}
	for word, count := range text.Counts {
		if count > 0 {
			p.words = append(p.words, uint32(word))
		}
	}
	p.classes = min(classes, len(p.words))
	p.before = neighbours(text, -1)
	p.after = neighbours(text, +1)
	return p
}

// Classes returns a class from 0 for each id of the text. There are fewer than
// asked for only if there are fewer words. The classes of ids that do not occur mean nothing.
//
// The algorithm finds a local optimum, so it runs from two starts, or from more where that is cheap.
func Classes(text *corpus.Corpus, classes int) (classOf []int32, used int) {
	p := newProblem(text, classes)
	type result struct {
		classOf    []int32
		likelihood float64
	}
	results := make([]result, max(2, min(maxStarts, cheapWork/p.length/p.classes)))
	parallel.For(len(results), func(run int) {
		c := newClustering(p, p.start(run))
		c.settle()
		results[run] = result{c.classOf, c.likelihood()}
	})
	best := slices.MaxFunc(results, func(a, b result) int { return cmp.Compare(a.likelihood, b.likelihood) })
	return best.classOf, p.classes
}

// start returns a class for each of the words. The first run gives the most frequent a class
// each and all others the last, the second cuts them into equal bands, and the rest shuffle those.
func (p *problem) start(run int) []int32 {
	classes := make([]int32, len(p.words))
	for rank := range classes {
		classes[rank] = int32(rank * p.classes / len(p.words))
		if run == 0 {
			classes[rank] = int32(min(rank, p.classes-1))
		}
	}
	if run > 1 {
		random := rand.New(rand.NewPCG(uint64(run), 0))
		random.Shuffle(len(classes), func(i, j int) { classes[i], classes[j] = classes[j], classes[i] })
	}
	return classes
}
