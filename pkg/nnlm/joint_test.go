package nnlm

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/pkg/lm"
)

// The source has eight words and the text five.
func TestWordsAreAffiliatedAsDevlinSays(t *testing.T) {
	for links, want := range map[string]string{
		"4-0 3-1 2-2 1-3 0-4":     "[4 3 2 1 0 8]",
		"7-0 1-0 3-0 2-4 5-4 5-4": "[3 3 2 2 2 8]",
		"6-1 0-2":                 "[6 6 0 0 0 8]",
		"":                        "[0 1 3 4 6 8]",
	} {
		if got := fmt.Sprint(must(appendAnchors(nil, links, 8, 5))); got != want {
			t.Errorf("%q: got %s, want %s", links, got, want)
		}
	}
}

func TestAJointModelLearnsToTranslate(t *testing.T) {
	test := translated(language(9, 200))
	alone := perplexity(trained(t, mixedJob()), test)
	for name, change := range map[string]func(*Job){
		"feed-forward": func(j *Job) { j.Recurrent = nil },
		"recurrent":    func(j *Job) { j.Orders = nil },
		"reversed":     func(j *Job) { j.Reading.Reverse = true },
		"held out":     func(j *Job) { j.Valid = nil },
		"continued":    func(j *Job) { j.Init, j.Window = trained(t, *j), 1 },
	} {
		job := jointJob()
		job.Epochs = 6
		change(&job)
		if got := perplexity(must(load(encoded(trained(t, job)))), test); !(got < alone/3) {
			t.Errorf("%s: perplexity %.2f with the source, and %.2f without", name, got, alone)
		}
	}
}

func TestJointAndPlainNetworksJoin(t *testing.T) {
	narrow := jointJob()
	narrow.Window = 1
	parts := []*Model{trained(t, tinyJob()), trained(t, narrow), trained(t, jointJob())}
	if _, err := Join(parts, tinyJob().Valid); err == nil {
		t.Error("they were joined on text without a source")
	}
	m := must(Join(parts, narrow.Valid))
	m.mix = []float64{0.2, 0.2, 0.2, 0.2, 0.2}
	sentence := translated([]string{"w3 w4 w0 w7"})[0]
	got := scoreLinked(must(m.Scorer(ScoreOptions{})), sentence).Words
	for at, want := range textbookLogProbs(m, sentence) {
		if !approx.Equal(float64(got[at].LogProb), want, 1e-5) {
			t.Errorf("word %d: got %v, want %v", at, got[at].LogProb, want)
		}
	}
}

func TestLinksThatCountOtherWordsAreRefused(t *testing.T) {
	s := must(trained(t, jointJob()).Scorer(ScoreOptions{}))
	for _, links := range []string{"0-2", "1-0", "0-x"} {
		err := s.Score([]lm.Sentence{{}, {Text: "w1 w2", Source: "W1", Links: links}}, new(lm.Scores))
		fault, located := errors.AsType[*lm.SentenceError](err)
		if !located || fault.Index != 1 || !strings.Contains(err.Error(), links) {
			t.Errorf("%s: %v", links, err)
		}
	}
}
