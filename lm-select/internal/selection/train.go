package selection

import (
	"errors"
	"math/rand/v2"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
)

// Train makes n-gram models of the domain, and of as many random lines of the
// general text. All know the words that the domain has twice or more.
//
// A general model overrates the lines that it was trained on, which would never
// be chosen. So there are two, and each judges the half that it was not drawn from.
func Train(domain File, general Text, order int, seed uint64) (*Models, error) {
	var inDomain []string
	for l, err := range (Text{domain}).lines {
		if err != nil {
			return nil, err
		}
		if l.words != "" {
			inDomain = append(inDomain, l.words)
		}
	}
	if len(inDomain) == 0 {
		return nil, errors.New("the in-domain text is empty")
	}
	samples, err := sampleHalves(general, len(inDomain), seed)
	if err != nil {
		return nil, err
	}
	words, err := repeatedWords(inDomain)
	if err != nil {
		return nil, err
	}
	options := ngram.Options{Order: order, Vocab: words}
	m := Models{oneVocabulary: true}
	m.inDomain, err = ngram.Train(textio.Each(inDomain), options)
	if err != nil {
		return nil, err
	}
	for side := range m.general {
		sample := samples[1-side].lines
		if len(sample) == 0 { // a text of a line or two may all fall on one side
			sample = samples[side].lines
		}
		if len(sample) == 0 {
			m.general[side] = m.inDomain
			continue
		}
		m.general[side], err = ngram.Train(textio.Each(sample), options)
		if err != nil {
			return nil, err
		}
	}
	return &m, nil
}

func isBlank(line string) bool { return textio.Trim(line) == "" }

// repeatedWords returns the words that the lines have twice or more.
func repeatedWords(lines []string) ([]string, error) {
	text, err := corpus.Read(textio.Each(lines), corpus.Limit{Rare: 1})
	if err != nil {
		return nil, err
	}
	return text.Vocab[len(corpus.Markers):], nil
}

// A reservoir is an even sample of the lines offered to it (Vitter's Algorithm R).
type reservoir struct {
	lines   []string
	offered int
}

func (r *reservoir) offer(line string, size int, random *rand.Rand) {
	r.offered++
	if len(r.lines) < size {
		r.lines = append(r.lines, strings.Clone(line))
		return
	}
	i := random.IntN(r.offered)
	if i < size {
		r.lines[i] = strings.Clone(line)
	}
}

func sampleHalves(text Text, size int, seed uint64) (samples [2]reservoir, err error) {
	random := rand.New(rand.NewPCG(seed, 0))
	for l, err := range text.lines {
		if err != nil {
			return samples, err
		}
		if l.words != "" {
			samples[half(l.words)].offer(l.words, size, random)
		}
	}
	return samples, nil
}
