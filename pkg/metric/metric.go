// Package metric scores translations and transcripts against references.
//
// Every metric has one shape: a row of statistics for each hypothesis, which
// add up over sentences, and a function of their sum. [Oracle], [Compare],
// [Consensus] and package tune are written once against it.
//
//	ter, err := metric.New("ter", metric.Options{})
//	...
//	score := ter.SentenceScore(ter.Stats([]string{reference}, []string{hypothesis}))
package metric

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Names lists the measures, for messages.
const Names = "bleu, nist, meteor, chrf, chrf++, ter, wer and cer"

// Options are the settings of a metric. The zero value compares text as it is.
type Options struct {
	Tokenize  string // none (the default), 13a, char, zh, intl, moses or spoken; chrF and CER heed only spoken
	Language  string // of the tokeniser moses; English by default
	Lowercase bool   // METEOR lower-cases in any case

	// ScliteCosts makes WER and CER align as sclite does, which now and then takes an edit more than the fewest.
	ScliteCosts bool

	// References are those of the whole test set, sentence by sentence. NIST
	// needs them for its weights; the other metrics only count them for the signature.
	References [][]string

	Meteor MeteorOptions

	// AllowStored takes a name that no measure has for a score that the records hold: see [Metric.AddStored].
	// A minus before such a name says that lower is better.
	AllowStored bool
}

// A Metric is a single measure, such as BLEU, or a weighted sum of several.
// Its methods may be called from several goroutines at once.
type Metric struct {
	terms []term
	size  int
}

// A term is one measure in a sum, and its place in a row of statistics.
type term struct {
	measure
	name       string
	weight     float64 // negative where the measure runs against the first term
	start, end int
}

// New returns the metric with the given name: bleu, nist, meteor, chrf, chrf++, ter,
// wer or cer, or a weighted sum such as "bleu+4*nist". A sum runs the way of
// its first term, so "bleu+ter" is BLEU less TER.
func New(name string, options Options) (*Metric, error) {
	return NewEach(name, func(string) Options { return options })
}

// NewEach is New for a sum whose measures need different options.
func NewEach(name string, optionsFor func(measure string) Options) (*Metric, error) {
	terms, err := parseSum(name)
	if err != nil {
		return nil, err
	}
	m := &Metric{terms: terms}
	for i := range terms {
		t := &terms[i]
		if err := t.setMeasure(optionsFor(t.name)); err != nil {
			return nil, err
		}
		t.start, t.end = m.size, m.size+t.size
		m.size = t.end
		if t.errorRate != terms[0].errorRate {
			t.weight = -math.Abs(t.weight)
		} else if t.weight < 0 {
			return nil, fmt.Errorf("%q would reward a worse %s; write + before it", name, t.name)
		}
	}
	return m, nil
}

func (t *term) setMeasure(options Options) (err error) {
	if options.AllowStored && !isMeasure(t.name) {
		t.measure = newStored(t.weight < 0)
		t.weight = math.Abs(t.weight)
		return nil
	}
	t.measure, err = newMeasure(t.name, options)
	t.settings = referenceCount(options.References) + t.settings
	return err
}

// referenceCount returns the part of a signature that counts the references.
func referenceCount(references [][]string) string {
	if len(references) == 0 {
		return ""
	}
	for _, sentence := range references {
		if len(sentence) != len(references[0]) {
			return "nrefs:var|"
		}
	}
	return fmt.Sprintf("nrefs:%d|", len(references[0]))
}

// Name returns the metric's name, or its sum with the signs that apply.
func (m *Metric) Name() string {
	return formatSum(m.terms)
}

// Uses reports whether the named measure is the metric, or a term of its sum.
func (m *Metric) Uses(measure string) bool {
	return slices.ContainsFunc(m.terms, func(t term) bool { return t.name == measure })
}

// Signature lists the settings on which a score depends.
func (m *Metric) Signature() string {
	parts := make([]string, len(m.terms))
	for i, t := range m.terms {
		parts[i] = t.name + "|" + t.settings
	}
	return strings.Join(parts, " ")
}

// Sign is 1 if a higher score is better, and -1 for an error rate.
func (m *Metric) Sign() float64 {
	if m.terms[0].errorRate {
		return -1
	}
	return 1
}

// Size returns the number of statistics in a row.
func (m *Metric) Size() int {
	return m.size
}

// Stats returns a row of statistics for each hypothesis of one sentence, one
// row after another. No reference is the same as one empty reference.
func (m *Metric) Stats(references, hypotheses []string) []float64 {
	if len(references) == 0 {
		references = []string{""}
	}
	table := make([]float64, len(hypotheses)*m.size)
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	for _, t := range m.terms {
		w.texts = appendPrepared(w.texts[:0], references, t.prepare)
		w.texts = appendPrepared(w.texts, hypotheses, t.prepare)
		t.count(w, w.texts[:len(references)], w.texts[len(references):], rows{table, m.size, t.start, t.end})
	}
	return table
}

func appendPrepared(dst, texts []string, prepare func(string) string) []string {
	for _, text := range texts {
		dst = append(dst, prepare(text))
	}
	return dst
}

// Score returns the score of a corpus, given the sum of its sentences' rows.
// It is on a scale of 0 to 100, except for NIST.
func (m *Metric) Score(sum []float64) float64 {
	score := 0.0
	for i := range m.terms {
		t := &m.terms[i]
		score += t.weight * t.score(sum[t.start:t.end])
	}
	return score
}

// SentenceScore returns the score of one hypothesis, given its row. It differs
// from Score only for BLEU, where it leaves out orders longer than the hypothesis.
func (m *Metric) SentenceScore(row []float64) float64 {
	score := 0.0
	for i := range m.terms {
		t := &m.terms[i]
		score += t.weight * t.scoreSentence(row[t.start:t.end])
	}
	return score
}

// Details returns the figures behind a score. Those of a sum are its terms' scores.
func (m *Metric) Details(sum []float64) []Detail {
	if len(m.terms) == 1 {
		return m.terms[0].details(sum)
	}
	var details []Detail
	for _, t := range m.terms {
		details = append(details, detail(t.name, t.score(sum[t.start:t.end])))
	}
	return details
}

// Sum adds up the first row of each sentence's statistics.
func (m *Metric) Sum(sentences [][]float64) []float64 {
	sum := make([]float64, m.size)
	for _, stats := range sentences {
		for k := range sum {
			sum[k] += stats[k]
		}
	}
	return sum
}
