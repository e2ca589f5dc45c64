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
	for _, job := range []Job{tinyJob(), ensembleJob(), recurrentJob(), mixedJob(), jointJob()} {
		m, sentences := trained(t, job), translated(append(variants(900), "", "unseen"))
		exact := scoreLinked(must(m.Scorer(ScoreOptions{})), sentences...)
		quantized := scoreLinked(must(m.Scorer(ScoreOptions{Normalizer: Int8})), sentences...)
		for i, sentence := range sentences {
			words := append(strings.Fields(sentence.Text), "")
			for at, want := range textbookLogProbs(m, sentence) {
				got, rough := exact.Sentence(i)[at], quantized.Sentence(i)[at]
				unknown := words[at] == "unseen" || words[at] == "<s>"
				near := approx.Equal(float64(got.LogProb), want, 1e-5) && approx.Equal(float64(rough.LogProb), want, 0.1)
				if !near || got.Unknown != unknown {
					t.Fatalf("word %d of %q: %+v, and %+v in 8 bits; want %v", at, sentence.Text, got, rough, want)
				}
			}
		}
	}
}

func TestAReversedModelIsOneOfReversedText(t *testing.T) {
	job, mirrored := mixedJob(), mixedJob()
	job.Reading.Reverse = true
	mirrored.Corpora = corpusOf(reversed(language(1, 500)))
	mirrored.Valid = lm.Sentences(reversed(texts(job.Valid))...)
	reopened := must(load(encoded(trained(t, job))))
	got := score(must(reopened.Scorer(ScoreOptions{})), "w1 unseen w2 w9").Words
	want := score(must(trained(t, mirrored).Scorer(ScoreOptions{})), "w9 w2 unseen w1").Words
	slices.Reverse(want[:4])
	if !slices.Equal(got, want) || !got[1].Unknown {
		t.Errorf("got %v, want %v", got, want)
	}
	forward := must(ngram.Train(job.Corpora[0].Sentences, ngram.Options{Order: 3}))
	_, backoffErr := reopened.Scorer(ScoreOptions{Backoff: forward})
	_, joinErr := Join([]*Model{reopened, trained(t, mixedJob())}, job.Valid)
	for _, err := range []error{backoffErr, joinErr} {
		if err == nil || !strings.Contains(err.Error(), "opposite directions") {
			t.Errorf("with a model that reads forwards: %v", err)
		}
	}
}

// The unseen word stands for all of them.
func TestProbabilitiesSumToOne(t *testing.T) {
	job := mixedJob()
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
	m, sentences := trained(t, mixedJob()), variants(600)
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
	rmsError := func(job Job, weight float64) (measured, recorded float64) {
		job.SelfNormalize = weight
		m := trained(t, job)
		var words [2][]lm.Word
		for i, normalizer := range []Normalizer{Exact, None} {
			s := must(m.Scorer(ScoreOptions{Normalizer: normalizer}))
			words[i] = scoreLinked(s, job.Valid...).Words
			if s.Normalized() != (normalizer == Exact) {
				t.Errorf("%s: Normalized is %v", normalizer, s.Normalized())
			}
		}
		for i := range words[0] {
			measured += math.Pow(float64(words[0][i].LogProb-words[1][i].LogProb), 2) / float64(len(words[0]))
		}
		return math.Sqrt(measured), m.Members()[0].LogZSpread
	}
	for _, job := range []Job{tinyJob(), recurrentJob()} {
		plain, _ := rmsError(job, 0)
		measured, recorded := rmsError(job, 1)
		if !(measured <= plain/2) || !approx.Equal(measured, recorded, 1e-4) {
			t.Errorf("the error is %v, the file says %v, and without self-normalising it is %v", measured, recorded, plain)
		}
	}
}
