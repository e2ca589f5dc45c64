package ngram

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/count"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/smooth"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"
)

// Options says what model to train. Only Order is required.
type Options struct {
	Order int

	// Smoothing is modified-kneser-ney (the default), modified-kneser-ney-backoff,
	// kneser-ney, good-turing or witten-bell.
	Smoothing string

	// Prune drops the n-grams seen Prune[n-1] times or fewer. The values must not
	// fall, and the last serves all higher orders. Pruned words become <unk>.
	Prune []int

	// Vocab, if not nil, lists the model's words, even those that the text
	// lacks. VocabSize, if not 0, keeps that many of the most frequent words.
	// All others become <unk>.
	Vocab     []string
	VocabSize int

	// Reading prepares the sentences and Vocab, and all that the model scores afterwards.
	Reading lm.Reading
}

// Smoothings returns the values that Options.Smoothing may have, the default first.
func Smoothings() []string { return smooth.Names() }

// Validate reports what is wrong with the options, if anything.
func (o Options) Validate() error {
	switch {
	case o.Order < 1 || o.Order > trie.MaxOrder:
		return fmt.Errorf("the order must be from 1 to %d, not %d", trie.MaxOrder, o.Order)
	case len(o.Prune) > o.Order:
		return fmt.Errorf("there are %d pruning counts for order %d; give at most one for each order",
			len(o.Prune), o.Order)
	case len(o.Prune) > 0 && (o.Prune[0] < 0 || !slices.IsSorted(o.Prune)):
		return errors.New("pruning counts must not be negative, or fall from one order to the next; try 0,0,1")
	case o.VocabSize < 0:
		return errors.New("the vocabulary size must not be negative")
	}
	_, err := smooth.ByName(o.Smoothing)
	return err
}

// Train estimates a model from sentences of words separated by ASCII white
// space. It stops at the first error that they yield. It uses GOMAXPROCS
// threads, and gives the same model with any number.
func Train(sentences iter.Seq2[string, error], o Options) (*Model, error) {
	t, err := readText(sentences, o, corpus.MaxWords)
	if err != nil {
		return nil, err
	}
	return t.inMemory()
}

// A training is a text, and how to estimate its model.
type training struct {
	text    *corpus.Corpus
	method  smooth.Method
	prune   []uint32 // for each order
	reading lm.Reading
}

func readText(sentences iter.Seq2[string, error], o Options, wordsInMemory int) (*training, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	reader, err := lm.NewReader(o.Reading)
	if err != nil {
		return nil, err
	}
	t := &training{prune: o.thresholds(), reading: o.Reading}
	t.method, _ = smooth.ByName(o.Smoothing)
	limit := corpus.Limit{Words: reader.Words(o.Vocab), Size: o.VocabSize, Rare: int(t.prune[0])}
	t.prune[0] = 0 // the vocabulary sees to that
	t.text, err = corpus.ReadLarge(textio.TrimEnd(reader.Lines(sentences)), limit, wordsInMemory)
	return t, err
}

func (t *training) inMemory() (*Model, error) {
	counts := count.NGrams(t.text, len(t.prune))
	t.text.IDs = nil
	levels, fixed := smooth.Estimate(counts, t.method, t.prune)
	for k := range levels {
		if !levels[k].Bounded() {
			return nil, fmt.Errorf("a probability of order %d is not finite; try a lower order", k+1)
		}
	}
	return newModel(&trie.Trie{Vocab: t.text.Vocab, Levels: levels, Reading: t.reading.String()}, t.warnings(fixed))
}

// warnings takes the orders that needed fixed discounts.
func (t *training) warnings(fixed []int) (warnings []string) {
	text := t.text
	if text.StrayMarkers > 0 {
		warnings = append(warnings, fmt.Sprintf("%d <s> or </s> inside sentences were read as <unk>; "+
			"put each sentence on a line of its own", text.StrayMarkers))
	}
	if text.BlankLines > 0 {
		warnings = append(warnings, fmt.Sprintf("%d blank lines were counted as empty sentences; "+
			"if they only separate documents, remove them", text.BlankLines))
	}
	if fixed != nil {
		warnings = append(warnings, "the text is too small or too uniform to estimate the discounts of "+
			orders(fixed)+"; fixed ones were used")
	}
	return warnings
}

// thresholds returns a pruning count for every order.
func (o Options) thresholds() []uint32 {
	thresholds := make([]uint32, o.Order)
	for k, threshold := range o.Prune {
		for higher := k; higher < o.Order; higher++ {
			thresholds[higher] = uint32(min(threshold, trie.MaxNGrams))
		}
	}
	return thresholds
}

func orders(list []int) string {
	if len(list) == 1 {
		return fmt.Sprint("order ", list[0])
	}
	return "orders " + strings.ReplaceAll(strings.Trim(fmt.Sprint(list), "[]"), " ", ", ")
}
