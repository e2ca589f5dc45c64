package qe

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
)

// A Corpus is text, a sentence a string, with what may stand in for it. A part that is plainly raw is tokenised.
type Corpus struct {
	Source, Target         []string // translations of each other
	MoreSource, MoreTarget []string // monolingual
	TargetTags             []string // part-of-speech tags of target-language sentences, if any

	// These are used, where given, instead of what the text would give.
	SourceModel, TargetModel *ngram.Model
	LexiconPath              string // lines of: source word, target word, p(source word | target word)

	Order      int // of the n-gram models; 3 by default
	Iterations int // of IBM Model 1; 5 by default
}

// Prepare estimates the resources. The n-gram models keep the text's case; the
// frequencies and the lexical table ignore it.
func Prepare(c Corpus) (*Resources, error) {
	c.Source, c.MoreSource = tokenizedIfRaw(c.Source), tokenizedIfRaw(c.MoreSource)
	c.Target, c.MoreTarget = tokenizedIfRaw(c.Target), tokenizedIfRaw(c.MoreTarget)
	source, target := slices.Concat(c.Source, c.MoreSource), slices.Concat(c.Target, c.MoreTarget)
	switch {
	case len(c.Source) != len(c.Target):
		return nil, fmt.Errorf("the parallel corpus has %d source sentences but %d target sentences",
			len(c.Source), len(c.Target))
	case c.Iterations < 0:
		return nil, errors.New("the number of iterations must not be negative")
	case c.LexiconPath == "" && !(hasWords(c.Source) && hasWords(c.Target)):
		return nil, errors.New("the parallel corpus is empty, and no lexical table stands in for it")
	case !hasWords(source):
		return nil, errors.New("there is no source text to count n-grams in")
	case c.TargetModel == nil && !hasWords(target):
		return nil, errors.New("there is no target text, and no model stands in for it")
	}
	r := &Resources{sourceModel: c.SourceModel, targetModel: c.TargetModel, tokenizes: true}
	r.sentences = fingerprints(source, target)
	order := cmp.Or(c.Order, 3)
	if err := r.trainModel(&r.sourceModel, "source text", source, order); err != nil {
		return nil, err
	}
	if err := r.trainModel(&r.targetModel, "target text", target, order); err != nil {
		return nil, err
	}
	if err := r.trainModel(&r.tagModel, "tags", c.TargetTags, order); err != nil {
		return nil, err
	}
	text, err := corpus.Read(lowered(source), corpus.Limit{})
	if err != nil {
		return nil, err
	}
	r.vocabulary = corpus.NewVocabulary(text.Vocab)
	r.frequencies = countFrequencies(text)
	r.translations = make([]translationCounts, len(text.Vocab))
	if c.LexiconPath != "" {
		err = r.readLexicon(c.LexiconPath)
	} else {
		err = r.alignWords(c.Source, c.Target, cmp.Or(c.Iterations, 5))
	}
	if err == nil {
		err = r.trainAligner(c.Source, c.Target)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

// trainModel estimates an n-gram model, unless one was given or there is no text.
func (r *Resources) trainModel(model **ngram.Model, name string, text []string, order int) (err error) {
	if *model != nil || len(text) == 0 {
		return nil
	}
	*model, err = ngram.Train(textio.Each(text), ngram.Options{Order: order})
	if err != nil {
		return fmt.Errorf("the model of the %s: %w", name, err)
	}
	return nil
}

func (r *Resources) warnf(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

func hasWords(lines []string) bool { return textio.Filled(lines) > 0 }

// sampleOf takes lines from all through a corpus, whose parts may have been prepared differently.
func sampleOf(lines []string) (sample signs.Sample) {
	for i := 0; i < len(lines); i += len(lines)/signs.SampleSize + 1 {
		sample.Add(lines[i])
	}
	return sample
}

func tokenizedIfRaw(lines []string) []string {
	if !sampleOf(lines).Raw() {
		return lines
	}
	tokenized := make([]string, len(lines))
	for i, line := range lines {
		tokenized[i] = defaultRules.Tokenize(line)
	}
	return tokenized
}

func lowered(lines []string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for _, line := range lines {
			if !yield(casing.Lower(line), nil) {
				return
			}
		}
	}
}
