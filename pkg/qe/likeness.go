package qe

import (
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"unicode"

	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/internal/text/tokenizer"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
)

// fingerprint is the same for a sentence however it is cased and tokenised.
func fingerprint(sentence string) uint64 {
	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) {
			return r
		}
		return -1
	}, casing.Lower(sentence))
	hash := fnv.New64a()
	hash.Write([]byte(letters))
	return hash.Sum64()
}

func fingerprints(texts ...[]string) (all []uint64) {
	for _, text := range texts {
		for _, sentence := range text {
			all = append(all, fingerprint(sentence))
		}
	}
	slices.Sort(all)
	nothing := fingerprint("")
	return slices.DeleteFunc(slices.Compact(all), func(f uint64) bool { return f == nothing })
}

// InCorpus reports whether a sentence was in the text that the resources were
// prepared from. If so, its features are unlike those of new text.
func (r *Resources) InCorpus(sentence string) bool {
	_, found := slices.BinarySearch(r.sentences, fingerprint(sentence))
	return found
}

var defaultRules = tokenizer.New(tokenizer.Options{Language: "en"})

// Tokenized returns a sentence and its translation, each tokenised if the corpus then knows more of it.
func (r *Resources) Tokenized(source, target string) (string, string) {
	better := func(text string, model *ngram.Model) string {
		tokenized := defaultRules.Tokenize(text)
		if tokenized != text && knownBytes(model, tokenized) > knownBytes(model, text) {
			return tokenized
		}
		return text
	}
	if !r.tokenizes {
		return source, target
	}
	return better(source, r.sourceModel), better(target, r.targetModel)
}

func knownBytes(model *ngram.Model, text string) (known int) {
	for _, word := range textio.AppendWords(nil, text) {
		if model.Knows(word) {
			known += len(word)
		}
	}
	return known
}

// CheckText returns an error if some sentences and their translations have
// changed sides, or were not prepared like the corpus. A new domain passes.
func (r *Resources) CheckText(sources, targets []string) error {
	fitsBetter := func(sample []string, other, own *ngram.Model) bool {
		return 2*unknownWords(other, sample) < unknownWords(own, sample)
	}
	if fitsBetter(sources, r.targetModel, r.sourceModel) && fitsBetter(targets, r.sourceModel, r.targetModel) {
		return errors.New("the sources fit the corpus' target language far better than its source language, " +
			"and the translations the reverse; check --source, of nbest-read and of qe-prepare")
	}
	if err := checkSide("sources", sources, r.sourceModel); err != nil {
		return err
	}
	return checkSide("translations", targets, r.targetModel)
}

// CheckTags returns an error if the tags of some translations are not of the set that the resources have a model of.
func (r *Resources) CheckTags(lines []string) error {
	if r.tagModel == nil || len(lines) < signs.Many {
		return nil
	}
	if 2*unknownWords(r.tagModel, lines) > textio.CountWords(strings.Join(lines, " ")) {
		return errors.New("most of the translations' tags are unknown to the resources; " +
			"tag them with the model that made the tags for qe-prepare --target-tags")
	}
	return nil
}

func checkSide(name string, sample signs.Sample, model *ngram.Model) error {
	sign := sample.UnknownTo(func(word string) bool { return unknownWords(model, []string{word}) == 0 })
	switch {
	case sign == nil:
		return nil
	case sign.Name == signs.Attached.Name:
		return fmt.Errorf("the %s are untokenised, and the resources' corpus was not; pass them through tokenize", name)
	}
	return fmt.Errorf("the %s have %s, and the resources' corpus had none; pass them through %s",
		name, sign.Name, sign.Remedy)
}

func unknownWords(model *ngram.Model, sentences []string) int {
	var scores lm.Scores
	var tally lm.Tally
	_ = model.Score(lm.Sentences(sentences...), &scores) // an n-gram model never fails
	tally.Add(scores.Words)
	return tally.Unknown
}
