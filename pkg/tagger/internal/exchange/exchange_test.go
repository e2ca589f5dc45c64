package exchange

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// logLikelihood is that of the class bigram model, from its definition.
func logLikelihood(text *corpus.Corpus, classOf []int32) (sum float64) {
	bigrams, histories, classes := map[[2]int32]float64{}, map[int32]float64{}, map[int32]float64{}
	for i, word := range text.IDs {
		if i > 0 && word != corpus.Start {
			bigrams[[2]int32{classOf[text.IDs[i-1]], classOf[word]}]++
			histories[classOf[text.IDs[i-1]]]++
			classes[classOf[word]]++
		}
	}
	for pair, count := range bigrams {
		sum += count * math.Log(count/histories[pair[0]])
	}
	for word, count := range text.Counts {
		if count > 0 {
			sum += float64(count) * math.Log(float64(count)/classes[classOf[word]])
		}
	}
	return sum
}

func TestEachExchangeIsTheBestByTheLikelihood(t *testing.T) {
	const classes = 4
	random := rand.New(rand.NewPCG(1, 2))
	var lines []string
	for range 60 {
		var line strings.Builder
		for range random.IntN(8) {
			fmt.Fprintf(&line, "w%d ", random.IntN(1+random.IntN(15)))
		}
		lines = append(lines, line.String())
	}
	text, err := corpus.Read(textio.Each(lines), corpus.Limit{})
	if err != nil {
		t.Fatal(err)
	}
	p := newProblem(text, classes)
	p.table = p.table[:20] // so that large counts are met too
	c := newClustering(p, p.start(2))
	constant := logLikelihood(text, c.classOf) - c.likelihood()
	total := 0.0
	for _, word := range slices.Concat(p.words, p.words) {
		before := logLikelihood(text, c.classOf)
		best := before
		for class := range int32(classes) {
			moved := slices.Clone(c.classOf)
			moved[word] = class
			best = max(best, logLikelihood(text, moved))
		}
		gain := c.exchange(word)
		after := logLikelihood(text, c.classOf)
		if !approx.Equal(after, best, 1e-5) || !approx.Equal(gain, after-before, 1e-5) {
			t.Fatalf("word %d: %v became %v, with a gain of %v; the best is %v", word, before, after, gain, best)
		}
		total += gain
	}
	if got, want := c.likelihood()+constant, logLikelihood(text, c.classOf); !approx.Equal(got, want, 1e-6) {
		t.Errorf("the likelihood is %v, want %v", got, want)
	}
	if !(total > 1) {
		t.Errorf("the exchanges gained only %v", total)
	}
}
