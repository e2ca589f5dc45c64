// Package tuple translates with an n-gram model of bilingual units, the tuples
// of Mariño et al. (2006), over a lattice of reorderings of the source.
package tuple

import (
	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
	"github.com/shortlist-mt/shortlist/pkg/tagger"
)

// A Model is all that decoding needs but for weights and a model of the target language.
type Model struct {
	sourceWords, targetWords []string
	sourceIDs                *vocab.Table

	// The items of sources are the tuples. One more, the last, passes an unknown word through.
	sources tree
	targets rows[int32]
	links   rows[byte] // a source position in the high four bits, a target position in the low
	scores  []float32  // [tuple][stored]
	lmWords []int32    // each tuple's word in tupleLM
	tupleLM *ngram.Model

	tagger   *tagger.Model
	patterns patterns

	file *mapped.File
}

// index readies the model for looking words up.
func (m *Model) index() {
	m.sourceIDs = vocab.TableOf(m.sourceWords, len(corpus.Markers))
	for id, marker := range m.sourceWords[:min(len(m.sourceWords), len(corpus.Markers))] {
		m.sourceIDs.Add(marker, int32(id))
	}
}

// Knows reports whether the source side of the training text had the word.
func (m *Model) Knows(word string) bool { return m.sourceIDs.ID(word) != vocab.Absent }

// Size returns the numbers of tuples and of reordering patterns.
func (m *Model) Size() (tuples, patterns int) { return int(m.passThrough()), len(m.patterns.orders) }

func (m *Model) passThrough() int32 { return int32(len(m.lmWords) - 1) }

func (m *Model) tag(words []string) []int32 {
	tags := make([]int32, len(words))
	for i, tag := range m.tagger.Tag(nil, words) {
		tags[i] = int32(tag)
	}
	return tags
}
