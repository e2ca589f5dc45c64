package nnlm

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A vocabulary is every word of the training text, by id. The ids below
// network.FirstWord have no word and no count.
type vocabulary struct {
	words  []string
	counts []int64
	ids    map[string]int32
}

func emptyVocabulary() *vocabulary { return newVocabulary(make([]string, network.FirstWord), nil) }

func newVocabulary(words []string, counts []int64) *vocabulary {
	return &vocabulary{words, counts, vocab.IDs(words, network.FirstWord)}
}

func (v *vocabulary) knows(word string) bool {
	_, known := v.ids[word]
	return known
}

// logShares splits the probability of the outside unit among the words from
// outputs on, by their counts. An unseen word, whose id is network.Outside, gets
// the share of a word seen once. Words with an output of their own get 0.
func (v *vocabulary) logShares(outputs int) []float32 {
	total := sum(v.counts[outputs:]) + 1
	shares := make([]float32, len(v.words))
	shares[network.Outside] = float32(-math.Log(total))
	for id := outputs; id < len(shares); id++ {
		shares[id] = float32(math.Log(float64(v.counts[id]) / total))
	}
	return shares
}

func sum[T int | int64](counts []T) (total float64) {
	for _, count := range counts {
		total += float64(count)
	}
	return total
}

func (v *vocabulary) equal(other *vocabulary) bool {
	return slices.Equal(v.words, other.words) && slices.Equal(v.counts, other.counts)
}

// frequent counts the words that were seen so often.
func (v *vocabulary) frequent(minCount int) (words int) {
	for _, count := range v.counts[network.FirstWord:] {
		if count >= int64(minCount) {
			words++
		}
	}
	return words
}

func (v *vocabulary) put(f *safetensors.File, prefix string) {
	safetensors.Put(f, prefix+"vocabulary", []byte(strings.Join(v.words, "\n")))
	safetensors.Put(f, prefix+"counts", v.counts)
}

func getVocabulary(f *safetensors.File, prefix string) (*vocabulary, error) {
	text, _, err := safetensors.Get[byte](f, prefix+"vocabulary", 1)
	if err != nil {
		return nil, err
	}
	counts, _, err := safetensors.Get[int64](f, prefix+"counts", 1)
	if err != nil {
		return nil, err
	}
	words := strings.SplitN(string(text), "\n", len(counts)+1)
	if len(words) != len(counts) || len(words) <= network.FirstWord || slices.Min(counts[network.FirstWord:]) < 1 {
		return nil, errors.New("its counts do not fit its vocabulary")
	}
	return newVocabulary(words, counts), nil
}
