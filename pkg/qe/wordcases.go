package qe

import (
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"gonum.org/v1/gonum/stat"

	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/align"
	"github.com/shortlist-mt/shortlist/pkg/qe/internal/logistic"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// Evidence is which of a record's fields a model of words reads, beside the text.
type Evidence struct {
	Source  bool     `json:"source"`
	Decoder bool     `json:"decoder"`
	Links   bool     `json:"links"`
	Tags    bool     `json:"tags"`
	Models  []string `json:"models"` // names in the field words
}

// evidenceIn returns all that a record has.
func evidenceIn(r *record.Record) Evidence {
	e := Evidence{Source: r.HasSource, Decoder: len(r.DecoderLogProb) > 0, Tags: r.Tags.Present}
	e.Links = r.HasSource && r.Links.Present
	for _, scores := range r.Words {
		if !strings.Contains(scores.Name, "Source") {
			e.Models = append(e.Models, scores.Name)
		}
	}
	return e
}

// A wordView is what is known of each word of a record. All its values are of about unit size.
type wordView struct {
	words, lowered []string
	series         [][]float64 // [kind][word]
	traits         [][]string  // [kind][word]
}

func (e Evidence) view(r *record.Record) (*wordView, error) {
	v := &wordView{words: textio.AppendWords(nil, r.Text), lowered: textio.AppendWords(nil, casing.Lower(r.Text))}
	v.addText()
	lacks := func(field, remedy string) error {
		return fmt.Errorf("the record has no %s for its %d words, as the training records had; %s", field, len(v.words), remedy)
	}
	if e.Source && !r.HasSource {
		return nil, lacks("source", "add it with nbest-read --source")
	}
	source := textio.AppendWords(nil, casing.Lower(r.Source))
	if e.Source {
		v.addSource(source)
	}
	if e.Decoder && !v.addScores(r.DecoderLogProb) {
		return nil, lacks("decoder_logprob", "add it with nbest-read --word-scores")
	}
	for _, name := range e.Models {
		if scores := r.WordScores(name); scores == nil || !v.addScores(scores.LogProb) {
			return nil, lacks("scores by "+name, "give its scorer --words, and have it take the words as they are")
		}
	}
	if e.Links && (!r.Links.Present || !v.addLinks(r.Links.Text, source)) {
		return nil, lacks("links", "add them with align-score")
	}
	if e.Tags {
		tags := textio.AppendWords(nil, r.Tags.Text)
		if len(tags) != len(v.words) {
			return nil, lacks("tags", "add them with pos-tag")
		}
		v.traits = append(v.traits, tags)
	}
	return v, nil
}

func (v *wordView) addSeries(value func(i int, word string) float64) {
	values := make([]float64, len(v.words))
	for i, word := range v.lowered {
		values[i] = value(i, word)
	}
	v.series = append(v.series, values)
}

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func (v *wordView) addText() {
	v.traits = append(v.traits, v.lowered)
	own, pairs := countsOf(v.lowered), countsOf(pairsOf(v.lowered))
	v.addSeries(func(_ int, word string) float64 { return math.Log(float64(own[word])) })
	v.addSeries(func(i int, _ string) float64 { return indicator(i > 0 && pairs[[2]string(v.lowered[i-1:])] > 1) })
	v.addSeries(func(_ int, word string) float64 { return math.Log(float64(utf8.RuneCountInString(word))) - 1 })
	v.addSeries(func(i int, _ string) float64 { return indicator(strings.ContainsFunc(v.words[i], unicode.IsUpper)) })
	v.addSeries(func(i int, _ string) float64 { return float64(i)/float64(len(v.words)) - 0.5 })
}

func (v *wordView) addSource(source []string) {
	inSource, grams := countsOf(source), countsOf(letterGrams(source, 3))
	v.addSeries(func(_ int, word string) float64 { return indicator(inSource[word] > 0) })
	v.addSeries(func(_ int, word string) float64 {
		own := letterGrams([]string{word}, 3)
		all := len(own)
		kept := slices.DeleteFunc(own, func(gram string) bool { return grams[gram] == 0 })
		return ratio(float64(len(kept)), float64(all))
	})
}

// addScores takes the log of each surprise, which tells a sure word from a very sure one.
func (v *wordView) addScores(logProbs []record.Number) (fit bool) {
	if len(logProbs) != len(v.words)+1 {
		return false
	}
	v.addSeries(func(i int, _ string) float64 {
		return math.Log(0.05 - max(leastLogProb, min(logProbs[i].Float(), 0)))
	})
	return true
}

func (v *wordView) addLinks(text string, source []string) (fit bool) {
	links, err := align.ParseLinks(text)
	beyond := func(l align.Link) bool { return l.Source >= len(source) || l.Target >= len(v.words) }
	if err != nil || slices.ContainsFunc(links, beyond) {
		return false
	}
	linked := make([]string, len(v.words))
	for _, link := range links {
		linked[link.Target] = source[link.Source]
	}
	v.traits = append(v.traits, linked)
	v.addSeries(func(i int, _ string) float64 { return indicator(linked[i] != "") })
	return true
}

// cases returns one for each word. They share the sentence's standardised columns, and the mean of each series.
func (v *wordView) cases(columns []float64) []logistic.Case {
	const far = 4 // standard deviations
	var shared []float32
	for _, value := range columns {
		shared = append(shared, float32(max(-far, min(value, far))))
	}
	for _, series := range v.series {
		shared = append(shared, float32(stat.Mean(series, nil)))
	}
	cases := make([]logistic.Case, len(v.words))
	for i := range cases {
		cases[i] = logistic.Case{Shared: shared, Own: v.numbers(i), Traits: v.hashedTraits(i)}
	}
	return cases
}

func (v *wordView) numbers(i int) []float32 {
	const reach = 3 // errors come in runs
	numbers := []float32{1}
	for _, series := range v.series {
		before, after := series[max(i-1, 0)], series[min(i+1, len(series)-1)]
		around := stat.Mean(series[max(i-reach, 0):min(i+reach+1, len(series))], nil)
		numbers = append(numbers, float32(series[i]), float32(before), float32(after), float32(around))
	}
	return numbers
}

// hashedTraits has each kind of trait alone, with the word, and with each neighbour's; and each series in steps.
func (v *wordView) hashedTraits(i int) (hashes []uint32) {
	add := func(parts ...string) {
		hash := fnv.New32a()
		hash.Write([]byte(strconv.Itoa(len(hashes)) + " " + strings.Join(parts, " ")))
		hashes = append(hashes, hash.Sum32())
	}
	for _, traits := range v.traits {
		before, after := traits[max(i-1, 0):i], traits[i+1:min(i+2, len(traits))]
		add(traits[i])
		add(traits[i], v.words[i])
		add(before...)
		add(after...)
		add(traits[max(i-1, 0) : i+1]...)
		add(traits[i:min(i+2, len(traits))]...)
	}
	for _, series := range v.series {
		add(strconv.Itoa(int(math.Floor(2 * series[i]))))
	}
	return hashes
}
