package nnlm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A Corpus is training text, with words separated by ASCII white space.
type Corpus struct {
	Sentences iter.Seq2[string, error]
	// Weight is how much of the corpus an epoch sees: 0.1 is a fresh tenth
	// each time, and 2 is all of it twice.
	Weight float64
}

// A text is the corpora as word ids.
type text struct {
	ids   []int32 // a boundary, then each sentence and a boundary
	parts []part
	words []string
}

// A part is the stretch of ids that one corpus fills.
type part struct {
	From, To int
	Weight   float64
}

const maxTextWords = math.MaxUint32

// readText numbers the words as they come, after the known ones.
func readText(corpora []Corpus, known []string) (*text, error) {
	t := &text{ids: []int32{network.Boundary}, words: slices.Clone(known)}
	ids := newVocabulary(known, nil).ids
	var words []string
	for _, corpus := range corpora {
		from := len(t.ids)
		for sentence, err := range textio.TrimEnd(corpus.Sentences) {
			if err != nil {
				return nil, err
			}
			words = textio.AppendWords(words[:0], textio.TrimMarkers(sentence))
			for _, word := range words {
				id, seen := ids[word]
				if !seen {
					id, word = int32(len(t.words)), strings.Clone(word)
					ids[word], t.words = id, append(t.words, word)
				}
				t.ids = append(t.ids, id)
			}
			t.ids = append(t.ids, network.Boundary)
		}
		t.parts = append(t.parts, part{from, len(t.ids), corpus.Weight})
	}
	if !slices.ContainsFunc(t.ids, func(id int32) bool { return id != network.Boundary }) {
		return nil, errors.New("the training text is empty")
	}
	if size := max(float64(len(t.ids)), t.weightedSize()); size > maxTextWords {
		return nil, fmt.Errorf("the text, or an epoch of it, has over %d words; choose a part with lm-select", uint32(maxTextWords))
	}
	return t, nil
}

// holdOut removes evenly spaced sentences from the first corpus and returns them:
// one in twenty, up to about 2,000. A text too short for that is its own validation.
func (t *text) holdOut() (held []string) {
	const rarest, enough = 20, 2000
	first, sentences := t.ids[t.parts[0].From:t.parts[0].To], 0
	for _, id := range first {
		if id == network.Boundary {
			sentences++
		}
	}
	every, kept := max(rarest, sentences/enough), t.ids[:t.parts[0].From]
	for i := 1; len(first) > 0; i++ {
		end := slices.Index(first, network.Boundary)
		if i%every == 0 || sentences < rarest {
			held = append(held, t.spell(first[:end]))
		}
		if i%every != 0 {
			kept = append(kept, first[:end+1]...)
		}
		first = first[end+1:]
	}
	removed := t.parts[0].To - len(kept)
	t.ids = append(kept, t.ids[t.parts[0].To:]...)
	t.parts[0].To -= removed
	for i := 1; i < len(t.parts); i++ {
		t.parts[i].From, t.parts[i].To = t.parts[i].From-removed, t.parts[i].To-removed
	}
	return held
}

func (t *text) spell(ids []int32) string {
	words := make([]string, len(ids))
	for i, id := range ids {
		words[i] = t.words[id]
	}
	return strings.Join(words, " ")
}

// counts returns how often an epoch meets each id, with those from size on as network.Outside.
func (t *text) counts(size int) []float64 {
	counts := make([]float64, size)
	for _, p := range t.parts {
		for _, id := range t.ids[p.From:p.To] {
			counts[network.Clip(id, size)] += p.Weight
		}
	}
	return counts
}

// settle renumbers the words from the most frequent down, and returns them. The
// words of an earlier vocabulary keep their ids, and add to their counts.
func (t *text) settle(earlier *vocabulary) *vocabulary {
	counts := make([]int64, len(t.words))
	copy(counts, earlier.counts)
	var order []int
	for id, count := range t.counts(len(t.words)) {
		if id >= network.FirstWord {
			counts[id] += int64(math.Ceil(count))
		}
		if id < len(earlier.words) || count > 0 {
			order = append(order, id)
		}
	}
	slices.SortStableFunc(order[len(earlier.words):], func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
	words, sorted, renumbered := make([]string, len(order)), make([]int64, len(order)), make([]int32, len(t.words))
	for id, old := range order {
		words[id], sorted[id], renumbered[old] = t.words[old], counts[old], int32(id)
	}
	for i, id := range t.ids {
		t.ids[i] = renumbered[id]
	}
	t.words = words
	return newVocabulary(words, sorted)
}

func (t *text) weightedSize() (size float64) {
	for _, p := range t.parts {
		size += p.weightedSize()
	}
	return size
}

func (p part) weightedSize() float64 { return math.Ceil(p.Weight * float64(p.To-p.From)) }

// shuffle returns the positions of one epoch's words, reusing the memory of positions.
// It leaves off if the context ends.
func (t *text) shuffle(ctx context.Context, positions []uint32, random *rand.Rand) []uint32 {
	positions = slices.Grow(positions[:0], int(t.weightedSize()))
	for _, p := range t.parts {
		for wanted := int(p.weightedSize()); wanted > 0; {
			for at := p.From; at < p.To; at++ {
				if left := p.To - at; wanted >= left || random.IntN(left) < wanted {
					positions, wanted = append(positions, uint32(at)), wanted-1
				}
			}
		}
	}
	const lookEvery = 1 << 20
	for i := len(positions) - 1; i > 0 && (i%lookEvery != 0 || ctx.Err() == nil); i-- {
		j := random.IntN(i + 1)
		positions[i], positions[j] = positions[j], positions[i]
	}
	return positions
}
