package ngram

import (
	"fmt"

	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/smooth"
)

// PruneBelow returns a copy of a Listed model without the n-grams whose loss alone
// would raise its perplexity by less than a share, such as 1e-7 (Stolcke 1998).
func (m *Model) PruneBelow(threshold float64) (*Model, error) {
	return newModel(smooth.LossesOf(m.trie).Prune(m.trie, float32(threshold)), m.warnings)
}

// PruneTo is PruneBelow with the least threshold that leaves at most so many n-grams.
func (m *Model) PruneTo(ngrams int) (*Model, error) {
	if ngrams < m.Words() {
		return nil, fmt.Errorf("the model has %d unigrams, which are never pruned; "+
			"keep that many n-grams or more, or train with --vocab-size", m.Words())
	}
	losses := smooth.LossesOf(m.trie)
	return newModel(losses.Prune(m.trie, losses.Threshold(ngrams-m.Words())), m.warnings)
}
