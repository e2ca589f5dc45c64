package nnlm

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// textbookProbability is the papers' formula in float64, with none of the scorer's short cuts.
func textbookProbability(m *Model, before []string, word string) (p float64) {
	id := m.vocabulary.ids[word]
	if word == "" {
		id = network.Boundary
	}
	for i, member := range m.members {
		n := member.(feedForward)
		shape := n.Shape()
		var values []float64
		for at := len(before) - shape.Order + 1; at < len(before); at++ {
			input := int32(network.Boundary)
			if at >= 0 {
				input = network.Clip(m.vocabulary.ids[before[at]], shape.Inputs)
			}
			for _, v := range n.Projection.Row(int(input)) {
				values = append(values, float64(v))
			}
		}
		for depth, layer := range n.Layers {
			activation := math.Tanh
			if depth == len(n.Layers)-1 {
				activation = math.Exp
			}
			next := make([]float64, len(layer.Bias))
			for unit, bias := range layer.Bias {
				sum := float64(bias)
				for k, weight := range layer.Weights.Row(unit) {
					sum += float64(weight) * values[k]
				}
				next[unit] = activation(sum)
			}
			values = next
		}
		z := 0.0
		for _, v := range values {
			z += v
		}
		p += m.mix[i] * values[network.Clip(id, shape.Outputs)] / z
	}
	if network.Clip(id, m.outputs()) != network.Outside {
		return p
	}
	rare := int64(1)
	for _, count := range m.vocabulary.counts[m.outputs():] {
		rare += count
	}
	return p * float64(max(m.vocabulary.counts[id], 1)) / float64(rare)
}

// variants are sentences that differ from their neighbours in a word, as in an N-best list.
func variants(count int) (sentences []string) {
	random, words := rand.New(rand.NewPCG(3, 3)), []string{}
	fresh := append(strings.Fields(strings.Join(language(4, 30), " ")), "unseen", "<s>")
	for range count {
		at := random.IntN(len(words) + 1)
		words = slices.Insert(words, at, fresh[random.IntN(len(fresh))])
		if random.IntN(14) < len(words) {
			words = slices.Delete(words, max(at-random.IntN(3), 0), at+1)
		}
		sentences = append(sentences, strings.Join(words, " "))
	}
	return sentences
}

func TestScoresFollowTheFormula(t *testing.T) {
	for _, job := range []Job{tinyJob(), ensembleJob()} {
		m, sentences := trained(t, job), append(variants(900), "", "unseen")
		for normalizer, tolerance := range map[Normalizer]float64{Exact: 1e-5, Int8: 0.05} {
			scores := score(must(m.Scorer(ScoreOptions{Normalizer: normalizer})), sentences...)
			for i, sentence := range sentences {
				words := append(strings.Fields(sentence), "")
				for at, word := range words {
					got, want := scores.Sentence(i)[at], math.Log(textbookProbability(m, words[:at], word))
					unknown := word == "unseen" || word == "<s>"
					if !approx.Equal(float64(got.LogProb), want, tolerance) || got.Unknown != unknown {
						t.Fatalf("%s: word %d of %q: %+v, want %v", normalizer, at, sentence, got, want)
					}
				}
			}
		}
	}
}

// The unseen word stands for all of them.
func TestProbabilitiesSumToOne(t *testing.T) {
	job := ensembleJob()
	m, backoff := trained(t, job), must(ngram.Train(job.Corpora[0].Sentences, ngram.Options{Order: 3}))
	for _, options := range []ScoreOptions{{}, {Backoff: backoff}} {
		s := must(m.Scorer(options))
		for _, context := range []string{"", "w1", "w3 w4 w5", "unseen w58", "w2 unseen"} {
			sum, at := 0.0, len(strings.Fields(context))
			for _, word := range append([]string{"", "unseen"}, m.vocabulary.words[network.FirstWord:]...) {
				sum += math.Exp(float64(score(s, context+" "+word).Words[at].LogProb))
			}
			if !approx.Equal(sum, 1, 1e-5) {
				t.Errorf("after %q, back-off %v: the sum is %v", context, options.Backoff != nil, sum)
			}
		}
	}
}

func TestRareWordsTakeTheBackoffScore(t *testing.T) {
	job := tinyJob()
	m, backoff := trained(t, job), must(ngram.Train(job.Corpora[0].Sentences, ngram.Options{Order: 3}))
	sentence := "w1 " + m.vocabulary.words[m.outputs()] + " unseen"
	got := score(must(m.Scorer(ScoreOptions{Backoff: backoff})), sentence).Words
	want := score(backoff, sentence).Words
	if got[0] == want[0] || !slices.Equal(got[1:3], want[1:3]) {
		t.Errorf("got %v, and the n-gram model gives %v", got, want)
	}
}

func TestAScoreDependsOnTheSentenceAlone(t *testing.T) {
	m, sentences := trained(t, ensembleJob()), variants(600)
	for normalizer := range normalizers {
		want := score(must(m.Scorer(ScoreOptions{Normalizer: normalizer})), sentences...)
		shared := must(m.Scorer(ScoreOptions{Normalizer: normalizer}))
		var group sync.WaitGroup
		for _, size := range []int{1, 7, 250} {
			group.Go(func() {
				random := rand.New(rand.NewPCG(1, uint64(size)))
				for indexes := range slices.Chunk(random.Perm(len(sentences)), size) {
					var batch []string
					for _, i := range indexes {
						batch = append(batch, sentences[i])
					}
					got := score(shared, batch...)
					for j, i := range indexes {
						if !slices.Equal(got.Sentence(j), want.Sentence(i)) {
							t.Errorf("%s, batches of %d: %q changed", normalizer, size, sentences[i])
							return
						}
					}
				}
			})
		}
		group.Wait()
	}
}

func TestSelfNormalizingBringsNoneCloseToExact(t *testing.T) {
	rmsError := func(weight float64) (measured, recorded float64) {
		job := tinyJob()
		job.SelfNormalize = weight
		m := trained(t, job)
		var words [2][]lm.Word
		for i, normalizer := range []Normalizer{Exact, None} {
			s := must(m.Scorer(ScoreOptions{Normalizer: normalizer}))
			words[i] = score(s, job.Valid...).Words
			if s.Normalized() != (normalizer == Exact) {
				t.Errorf("%s: Normalized is %v", normalizer, s.Normalized())
			}
		}
		for i := range words[0] {
			measured += math.Pow(float64(words[0][i].LogProb-words[1][i].LogProb), 2) / float64(len(words[0]))
		}
		return math.Sqrt(measured), m.Members()[0].LogZSpread
	}
	plain, _ := rmsError(0)
	measured, recorded := rmsError(1)
	if !(measured <= plain/2) || !approx.Equal(measured, recorded, 1e-4) {
		t.Errorf("the error is %v, the file says %v, and without self-normalising it is %v", measured, recorded, plain)
	}
}
