package nnlm

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/learn"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A counter is a second kind of member, and its own design and learner. It gives each output its share of
// the words that it was shown, and halves that for each word of the source and each earlier word.
type counter struct {
	seen     []float64
	time     learn.Clock
	recorded network.LogZ
}

func (c *counter) design() design                     { return c }
func (c *counter) logZ() *network.LogZ                { return &c.recorded }
func (c *counter) Finite() bool                       { return true }
func (c *counter) describe() Member                   { return Member{Shortlist: len(c.seen) - network.FirstWord} }
func (c *counter) memory(learn.Settings) (int, int)   { return 0, 0 }
func (c *counter) snapshot() member                   { return &counter{seen: slices.Clone(c.seen)} }
func (c *counter) clock() *learn.Clock                { return &c.time }
func (c *counter) Save(*safetensors.File)             {}
func (c *counter) Restore(*safetensors.File) error    { return errors.ErrUnsupported }
func (c *counter) Put(f *safetensors.File, at string) { safetensors.Put(f, at+".seen", c.seen) }

func (c *counter) learner([]float64, learn.Settings) learner { return c }

func (c *counter) Step(text []int32, positions []uint32, _ float64) float64 {
	c.time.Step++
	for _, at := range positions {
		c.seen[network.Clip(text[at], len(c.seen))]++
	}
	return 0
}

func (c *counter) evaluator(Normalizer, bool) evaluator {
	return func(logProbs []float32, b *batch) {
		i := 0
		for _, s := range b.sentences {
			for earlier := range textio.CountWords(s.Text) + 1 {
				share := c.seen[network.Clip(b.NGrams.Last(i), len(c.seen))] / floats.Sum(c.seen)
				logProbs[i] = float32(math.Log(math.Ldexp(share, -earlier-textio.CountWords(s.Source))))
				i++
			}
		}
	}
}

func getCounter(f *safetensors.File, prefix string) (member, error) {
	if !f.Has(prefix + ".seen") {
		return nil, nil
	}
	seen, _, err := safetensors.Get[float64](f, prefix+".seen", 1)
	return &counter{seen: seen}, err
}

func TestAnEnsembleMayMixKinds(t *testing.T) {
	readers := memberReaders
	t.Cleanup(func() { memberReaders = readers })
	memberReaders = append(slices.Clone(readers), getCounter)

	run := must(newTraining(tinyJob()))
	run.designs = append(run.designs, &counter{seen: make([]float64, len(run.counts))})
	m := must(load(encoded(must(run.run(t.Context())))))
	m.mix = []float64{0.25, 0.75}

	// The same n-grams come twice in a sentence, and with two sources.
	const text = "w1 w2 w3 w1 w2 w3"
	sentences := []lm.Sentence{{Text: text}, {Text: text, Source: "x y"}}
	var scores lm.Scores
	if err := must(m.Scorer(ScoreOptions{})).Score(sentences, &scores); err != nil {
		t.Fatal(err)
	}
	alone := score(must(trained(t, tinyJob()).Scorer(ScoreOptions{})), text).Words
	for i, sourceWords := range []int{0, 2} {
		for at, word := range strings.Fields(text) {
			share := run.counts[m.vocabulary.ids[word]] / floats.Sum(run.counts)
			want := math.Log(0.25*math.Exp(float64(alone[at].LogProb)) + 0.75*math.Ldexp(share, -at-sourceWords))
			if got := scores.Sentence(i)[at].LogProb; !approx.Equal(float64(got), want, 1e-5) {
				t.Errorf("word %d of sentence %d: got %v, want %v", at, i, got, want)
			}
		}
	}
}
