package nnlm

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/learn"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A Corpus is training text, with words separated by ASCII white space.
type Corpus struct {
	Sentences iter.Seq2[string, error]
	// Pairs replace Sentences for a joint model. Each has its source and links, and no <s> or </s>.
	Pairs []lm.Sentence
	// Weight is how much of the corpus an epoch sees: 0.1 is a fresh tenth
	// each time, and 2 is all of it twice.
	Weight float64
}

// A text is the corpora as word ids.
type text struct {
	learn.Text
	parts     []part
	spellings []string
}

// A part is the stretch of ids that one corpus fills.
type part struct {
	From, To int
	Weight   float64
}

const maxEpochWords = math.MaxUint32

// readText numbers the words as they come, after those of an earlier vocabulary.
func readText(corpora []Corpus, earlier *vocabulary) (*text, error) {
	sizes := make([]int, len(corpora))
	whole, err := corpus.ReadLines(concatenate(corpora, sizes), corpus.Limit{LiteralMarkers: true})
	if err != nil {
		return nil, err
	}
	t := &text{spellings: slices.Clone(earlier.words)}
	ids := t.number(whole, earlier)
	t.Words = make([]int32, 0, len(whole.IDs)-int(sum(sizes)))
	t.Words = append(t.Words, network.Boundary)
	unread := whole.IDs[1:]
	for i, sentences := range sizes {
		from := len(t.Words)
		for range sentences {
			end := slices.Index(unread, corpus.End)
			for _, word := range unread[1 : end+1] {
				t.Words = append(t.Words, ids[word])
			}
			unread = unread[end+1:]
		}
		t.parts = append(t.parts, part{from, len(t.Words), corpora[i].Weight})
	}
	if t.weightedSize() > maxEpochWords {
		return nil, fmt.Errorf("an epoch of the text has over %d words; choose a part with lm-select",
			uint32(maxEpochWords))
	}
	return t, nil
}

// concatenate yields the sentences of all the corpora, and counts those of each in sizes.
func concatenate(corpora []Corpus, sizes []int) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for i, c := range corpora {
			for sentence, err := range c.Sentences {
				sizes[i]++
				if !yield(sentence, err) {
					return
				}
			}
		}
	}
}

// number adds the new words of a corpus to t.spellings, and returns what each id of the corpus becomes.
// They keep the order in which they come, which later decides between equally frequent words.
func (t *text) number(c *corpus.Corpus, earlier *vocabulary) []int32 {
	const unmet = network.Outside
	ids := make([]int32, len(c.Vocab))
	ids[corpus.Start], ids[corpus.End] = network.Boundary, network.Boundary
	for _, word := range c.IDs {
		if ids[word] != unmet {
			continue
		}
		id, known := earlier.ids[c.Vocab[word]]
		if !known {
			id = int32(len(t.spellings))
			t.spellings = append(t.spellings, c.Vocab[word])
		}
		ids[word] = id
	}
	return ids
}

// share says whether sentence i of so many, from 1, is for validation and whether for training. One
// in twenty is held out, up to about 2,000. A text too short for that is its own validation.
func share(i, sentences int) (validates, trains bool) {
	const rarest, enough = 20, 2000
	trains = i%max(rarest, sentences/enough) != 0
	return !trains || sentences < rarest, trains
}

// holdOutPairs splits a joint model's first corpus as holdOut does another's.
func holdOutPairs(pairs []lm.Sentence) (kept, held []lm.Sentence) {
	for i, pair := range pairs {
		validates, trains := share(i+1, len(pairs))
		if validates {
			held = append(held, pair)
		}
		if trains {
			kept = append(kept, pair)
		}
	}
	return kept, held
}

// holdOut removes evenly spaced sentences from the first corpus and returns them.
func (t *text) holdOut() (held []lm.Sentence) {
	first := t.Words[t.parts[0].From:t.parts[0].To]
	sentences := 0
	for _, id := range first {
		if id == network.Boundary {
			sentences++
		}
	}
	kept := t.Words[:t.parts[0].From]
	for i := 1; len(first) > 0; i++ {
		end := slices.Index(first, network.Boundary)
		validates, trains := share(i, sentences)
		if validates {
			held = append(held, lm.Sentence{Text: t.spell(first[:end])})
		}
		if trains {
			kept = append(kept, first[:end+1]...)
		}
		first = first[end+1:]
	}
	removed := t.parts[0].To - len(kept)
	t.Words = append(kept, t.Words[t.parts[0].To:]...)
	t.parts[0].To -= removed
	for i := 1; i < len(t.parts); i++ {
		t.parts[i].From -= removed
		t.parts[i].To -= removed
	}
	return held
}

func (t *text) spell(ids []int32) string {
	words := make([]string, len(ids))
	for i, id := range ids {
		words[i] = t.spellings[id]
	}
	return strings.Join(words, " ")
}

// counts returns how often an epoch meets each id, with those from size on as network.Outside.
func (t *text) counts(size int) []float64 {
	counts := make([]float64, size)
	for _, p := range t.parts {
		for _, id := range t.Words[p.From:p.To] {
			counts[network.Clip(id, size)] += p.Weight
		}
	}
	return counts
}

// sortByFrequency renumbers the words from the most frequent down, and returns them. The
// words of an earlier vocabulary keep their ids, and add to their counts.
func (t *text) sortByFrequency(earlier *vocabulary) *vocabulary {
	counts := make([]int64, len(t.spellings))
	copy(counts, earlier.counts)
	var order []int
	for id, count := range t.counts(len(t.spellings)) {
		if id >= network.FirstWord {
			counts[id] += int64(math.Ceil(count))
		}
		if id < len(earlier.words) || count > 0 {
			order = append(order, id)
		}
	}
	slices.SortStableFunc(order[len(earlier.words):], func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
	words := make([]string, len(order))
	sortedCounts := make([]int64, len(order))
	renumbered := make([]int32, len(t.spellings))
	for id, old := range order {
		words[id] = t.spellings[old]
		sortedCounts[id] = counts[old]
		renumbered[old] = int32(id)
	}
	for i, id := range t.Words {
		t.Words[i] = renumbered[id]
	}
	t.spellings = words
	return newVocabulary(words, sortedCounts)
}

func (t *text) weightedSize() (size float64) {
	for _, p := range t.parts {
		size += p.weightedSize()
	}
	return size
}

func (p part) weightedSize() float64 { return math.Ceil(p.Weight * float64(p.To-p.From)) }
