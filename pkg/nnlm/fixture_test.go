package nnlm

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// language makes sentences in which a word is often its predecessor's successor.
func language(seed uint64, count int) []string {
	random := rand.New(rand.NewPCG(seed, 0))
	zipf := rand.NewZipf(random, 1.2, 3, 59)
	sentences := make([]string, count)
	for i := range sentences {
		var words []string
		for word := zipf.Uint64(); random.IntN(8) > 0; {
			words = append(words, fmt.Sprint("w", word))
			word = (word + 1) % 60
			if random.IntN(3) == 0 {
				word = zipf.Uint64()
			}
		}
		sentences[i] = strings.Join(words, " ")
	}
	return sentences
}

func tinyJob() Job {
	o := DefaultOptions()
	o.Orders, o.Projections, o.Hidden, o.Shortlist = []int{3}, []int{12}, []int{20}, 40
	o.Epochs, o.Batch, o.Samples, o.Rate = 3, 64, 10, 0.02
	return Job{Options: o, Corpora: corpusOf(language(1, 500)), Valid: lm.Sentences(language(2, 100)...)}
}

// ensembleJob has members of different orders, two layers, and more inputs than outputs.
func ensembleJob() Job {
	job := tinyJob()
	job.Orders, job.Hidden, job.InputWords = []int{2, 4}, []int{17, 9}, 50
	return job
}

// mixedJob adds a recurrent network of two layers to the feed-forward one.
func mixedJob() Job {
	job := tinyJob()
	job.Recurrent, job.InputWords = []int{17, 12}, 50
	return job
}

func recurrentJob() Job {
	job := tinyJob()
	job.Orders, job.Recurrent = nil, []int{20}
	return job
}

// jointJob has both kinds of network, and gives them a source.
func jointJob() Job {
	job := mixedJob()
	job.Window = 3
	job.Corpora = []Corpus{{Pairs: translated(language(1, 500)), Weight: 1}}
	job.Valid = translated(texts(job.Valid))
	return job
}

// translated gives each sentence a source: "so", and then its words in capitals, to which they are linked.
func translated(sentences []string) []lm.Sentence {
	pairs := lm.Sentences(sentences...)
	for i, sentence := range sentences {
		pairs[i].Source = "so " + strings.ToUpper(sentence)
		for at := range strings.Fields(sentence) {
			pairs[i].Links += fmt.Sprintf("%d-%d ", at+1, at)
		}
	}
	return pairs
}

func corpusOf(sentences []string) []Corpus {
	return []Corpus{{Sentences: textio.Each(sentences), Weight: 1}}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func score(model lm.Model, sentences ...string) *lm.Scores {
	return scoreLinked(model, lm.Sentences(sentences...)...)
}

func scoreLinked(model lm.Model, sentences ...lm.Sentence) *lm.Scores {
	var scores lm.Scores
	return must(&scores, model.Score(sentences, &scores))
}

func perplexity(m *Model, sentences []lm.Sentence) float64 {
	var tally lm.Tally
	tally.Add(scoreLinked(must(m.Scorer(ScoreOptions{})), sentences...).Words)
	return tally.PerplexityKnown()
}

func encoded(m *Model) []byte {
	var out bytes.Buffer
	err := m.Write(&out)
	return must(out.Bytes(), err)
}

func trained(t *testing.T, job Job) *Model { return must(Train(t.Context(), job)) }

func firstNetwork(m *Model) *network.Network { return m.members[0] }
