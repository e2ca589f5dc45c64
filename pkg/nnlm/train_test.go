package nnlm

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

func TestEveryKindOfTrainingLearnsTheLanguage(t *testing.T) {
	test := language(9, 200)
	var unigrams lm.Tally
	frequencies := must(ngram.Train(tinyJob().Corpora[0].Sentences, ngram.Options{Order: 1}))
	unigrams.Add(score(frequencies, test...).Words)
	for name, change := range map[string]func(*Job){
		"sampled":   func(*Job) {},
		"full":      func(j *Job) { j.Samples = 0 },
		"tied":      func(j *Job) { j.Tied, j.Projections = true, j.Hidden },
		"deep":      func(j *Job) { j.Hidden = []int{24, 24} },
		"LSTM":      func(j *Job) { j.Orders, j.Recurrent = nil, []int{24} },
		"deep LSTM": func(j *Job) { j.Orders, j.Recurrent, j.Samples = nil, []int{24, 16}, 0 },
		"reversed":  func(j *Job) { j.Reading.Reverse = true },
		"held out":  func(j *Job) { j.Valid = nil },
	} {
		job := tinyJob()
		job.Epochs, job.Shortlist = 8, 0
		change(&job)
		if got := perplexity(trained(t, job), lm.Sentences(test...)); !(got <= unigrams.PerplexityKnown()/2) {
			t.Errorf("%s: perplexity %.1f, and word frequencies alone give %.1f", name, got, unigrams.PerplexityKnown())
		}
	}
}

func TestTheModelDoesNotDependOnThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := encoded(trained(t, jointJob()))
	runtime.GOMAXPROCS(5)
	if !bytes.Equal(encoded(trained(t, jointJob())), want) {
		t.Error("five threads gave another model than one")
	}
}

func TestResumingGivesTheSameFile(t *testing.T) {
	job := jointJob()
	job.Reading.Reverse = true
	want := encoded(trained(t, job))
	job.Checkpoint = filepath.Join(t.TempDir(), "checkpoint")
	steps := must(newTraining(job)).epochSteps()
	// Stopping after each epoch's worth of steps meets the ends of epochs and of networks.
	for _, stopAfter := range []int{37, steps} {
		job.Resume = false
		for stops := 0; ; stops++ {
			ctx, cancel := context.WithCancel(t.Context())
			done, epochs := 0, 0
			job.OnEpoch = func(Epoch) { epochs++ }
			job.OnProgress = func(int64, int64) {
				done++
				if done == stopAfter {
					cancel()
				}
			}
			m, err := Train(ctx, job)
			cancel()
			job.Resume = true
			if errors.Is(err, context.Canceled) {
				continue
			}
			if err != nil || stops < 5 || epochs != 6 || !bytes.Equal(encoded(m), want) {
				t.Fatalf("after %d stops and %d epochs: another file, or %v", stops, epochs, err)
			}
			break
		}
	}
	job.Seed++
	if _, err := Train(t.Context(), job); err == nil || !strings.Contains(err.Error(), "other text or settings") {
		t.Errorf("resuming with another seed: %v", err)
	}
}

func TestJoiningEqualsTrainingTogether(t *testing.T) {
	job := ensembleJob()
	together := trained(t, job)
	var apart []*Model
	for _, order := range []int{2, 4} {
		job.Orders = []int{order}
		apart = append(apart, trained(t, job))
		mixed, alone := perplexity(together, job.Valid), perplexity(apart[len(apart)-1], job.Valid)
		if !(mixed <= alone+1e-3) {
			t.Errorf("the mixture's perplexity is %v, and order %d alone has %v", mixed, order, alone)
		}
	}
	if !bytes.Equal(encoded(must(Join(apart, job.Valid))), encoded(together)) {
		t.Error("the files differ")
	}
	job.Shortlist--
	if _, err := Join(append(apart, trained(t, job)), job.Valid); err == nil {
		t.Error("a model with another shortlist was joined")
	}
}

func reversed(sentences []string) (out []string) {
	for _, sentence := range sentences {
		words := strings.Fields(sentence)
		slices.Reverse(words)
		out = append(out, strings.Join(words, " "))
	}
	return out
}

func TestContinuingAdaptsToNewText(t *testing.T) {
	job := mixedJob()
	job.Init = trained(t, job)
	before := encoded(job.Init)
	job.Corpora = corpusOf(append(reversed(language(5, 500)), "novel"))
	job.Valid = lm.Sentences(reversed(texts(job.Valid))...)
	adapted := trained(t, job)
	old, now := perplexity(job.Init, job.Valid), perplexity(adapted, job.Valid)
	if !(now <= old/2) {
		t.Errorf("perplexity went from %v to %v", old, now)
	}
	novel := score(must(adapted.Scorer(ScoreOptions{})), "novel").Words[0]
	if novel.Unknown || !bytes.Equal(encoded(job.Init), before) {
		t.Error("the new word is unknown, or the first model changed")
	}
}

func TestTrainingStopsEarlyAndKeepsTheBestEpoch(t *testing.T) {
	job := tinyJob()
	job.Valid, job.Epochs, job.Patience = lm.Sentences(reversed(texts(job.Valid))...), 20, 2
	var history []float64
	job.OnEpoch = func(e Epoch) { history = append(history, e.PerplexityKnown) }
	got := perplexity(trained(t, job), job.Valid)
	if len(history) == 20 || got != slices.Min(history) || got != history[len(history)-3] {
		t.Errorf("the model has perplexity %v after epochs of %v", got, history)
	}
}

func TestDivergenceKeepsTheLastGoodModel(t *testing.T) {
	job := tinyJob()
	good := trained(t, job)
	job.Rate, job.Decay = 1e30, 0
	m, err := Train(t.Context(), job)
	if m != nil || !errors.Is(err, ErrDiverged) {
		t.Errorf("with no good epoch: %v, %v", m, err)
	}
	job.Init = good
	m, err = Train(t.Context(), job)
	if !errors.Is(err, ErrDiverged) || m == nil {
		t.Fatalf("with a good start: %v", err)
	}
	if !slices.Equal(firstNetwork(m).Projection.Data, firstNetwork(good).Projection.Data) {
		t.Error("the good weights changed")
	}
}

func shuffled(t *testing.T, run *training, section int) schedule {
	if err := run.shuffle(t.Context(), section, rand.New(rand.NewPCG(1, 1))); err != nil {
		t.Fatal(err)
	}
	return run.schedule
}

func TestAnEpochFollowsTheCorpusWeights(t *testing.T) {
	words := func(word string) []string { return []string{strings.Repeat(word+" ", 99)} }
	job := tinyJob()
	job.Corpora = []Corpus{{Sentences: textio.Each(words("a")), Weight: 2.5}, {Sentences: textio.Each(words("b")), Weight: 0.1}}
	run := must(newTraining(job))
	visits := map[uint32]int{}
	positions := slices.Concat(shuffled(t, run, 0).steps...)
	for _, at := range positions {
		visits[at]++
	}
	for at := uint32(1); at <= 200; at++ {
		if at <= 100 && visits[at] != 2 && visits[at] != 3 || at > 100 && visits[at] > 1 {
			t.Fatalf("position %d comes %d times", at, visits[at])
		}
	}
	if len(positions) != 260 || len(visits) != 110 {
		t.Errorf("%d words from %d places, want 260 from 110", len(positions), len(visits))
	}
}

func TestAnEpochOfSentencesHasEveryWordOnce(t *testing.T) {
	job := recurrentJob()
	job.Corpora = corpusOf(append(language(1, 300), strings.Repeat("w1 ", 700)))
	run := must(newTraining(job))
	epoch := shuffled(t, run, 0)
	var visited []int
	for _, starts := range epoch.steps {
		for _, start := range starts {
			for word := range run.section.Span(start) {
				visited = append(visited, int(start)+word)
			}
		}
	}
	slices.Sort(visited)
	words := len(run.section.Words) - 1
	if len(visited) != words || len(slices.Compact(visited)) != words || epoch.words != words {
		t.Errorf("%d visits to %d words", len(visited), words)
	}
	if got := perplexity(trained(t, job), job.Valid); !(got < 30) {
		t.Errorf("with a line longer than any batch, the perplexity is %v", got)
	}
}

func TestHeldOutWordsAreNotInTheVocabulary(t *testing.T) {
	sentences := slices.Repeat([]string{"<s> a b </s>"}, 45)
	sentences[19] = "held"
	job := tinyJob()
	job.Valid, job.Corpora = nil, []Corpus{{Sentences: textio.Each(sentences), Weight: 1}, {Sentences: textio.Each([]string{"c c"}), Weight: 1}}
	run := must(newTraining(job))
	held, counts := []string{"held", "a b"}, []int64{0, 0, 43, 43, 2}
	if !slices.Equal(texts(run.Valid), held) || !slices.Equal(run.base.vocabulary.counts, counts) {
		t.Errorf("held out %q, and counted %v of %q", run.Valid, run.base.vocabulary.counts, run.base.vocabulary.words)
	}
}

// The ids decide the random weights, so this order is part of what a seed gives.
func TestEquallyFrequentWordsKeepTheirOrder(t *testing.T) {
	job := tinyJob()
	job.Corpora = []Corpus{
		{Sentences: textio.Each([]string{"z <s> y <unk>", "", "y </s> <s> a", ""}), Weight: 1},
		{Sentences: textio.Each(nil), Weight: 1},
		{Sentences: textio.Each([]string{"m a"}), Weight: 1},
	}
	run := must(newTraining(job))
	if got := strings.Join(run.base.vocabulary.words[network.FirstWord:], " "); got != "y a z <s> <unk> m" {
		t.Errorf("the words are %s", got)
	}
	if want := (parts{{1, 11, 1}, {11, 11, 1}, {11, 14, 1}}); !slices.Equal(run.text.parts, want) {
		t.Errorf("the corpora lie at %v, want %v", run.text.parts, want)
	}
}
