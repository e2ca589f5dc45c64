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

// A text is the corpora as word ids: a Boundary, and then each sentence with one after it.
type text struct {
	tape      tape // has the ids as they were first given
	final     []int32
	spellings []string
	parts     parts
	blocks    []block

	// For a joint model: its sources, and an anchor for each id of the tape.
	source  []int32
	anchors []uint32
}

// A part is the stretch of ids that one corpus fills.
type part struct {
	From, To int
	Weight   float64
}

type parts []part

// A block is some sentences of one corpus.
type block struct{ corpus, from, to int }

const maxEpochWords = math.MaxUint32

// read numbers the words as they come, after those of an earlier vocabulary. That order later decides
// between equally frequent words. It may hold out evenly spaced sentences of the first corpus, and return them.
func (t *text) read(corpora []Corpus, earlier *vocabulary, holdOut bool) (held []lm.Sentence, err error) {
	sizes := make([]int, len(corpora))
	whole, err := corpus.ReadLarge(concatenate(corpora, sizes), corpus.Limit{LiteralMarkers: true}, t.tape.most)
	if err != nil {
		return nil, err
	}
	t.spellings = slices.Clone(earlier.words)
	t.tape.write([]int32{network.Boundary})
	number := t.numbering(whole, earlier)
	current, seen := 0, 0
	err = whole.Drain(func(ids []uint32) error {
		for words := range corpus.Split(ids) {
			for seen == sizes[current] {
				current, seen = current+1, 0
			}
			seen++
			sentence := number(words)
			validates, trains := false, true
			if holdOut && current == 0 {
				validates, trains = share(seen, sizes[0])
			}
			if validates {
				held = append(held, lm.Sentence{Text: t.spell(sentence[:len(words)])})
			}
			if trains {
				t.add(current, sentence)
			}
		}
		return t.tape.err
	})
	if err != nil {
		return nil, err
	}
	return held, t.findParts(corpora)
}

// numbering returns a function that gives a sentence of c our ids and its Boundary, in memory that it uses again.
func (t *text) numbering(c *corpus.Corpus, earlier *vocabulary) func([]uint32) []int32 {
	const unmet = network.Outside
	ids := make([]int32, len(c.Vocab))
	var sentence []int32
	return func(words []uint32) []int32 {
		sentence = sentence[:0]
		for _, word := range words {
			if ids[word] == unmet {
				ids[word] = earlier.ids[c.Vocab[word]]
			}
			if ids[word] == unmet {
				ids[word] = int32(len(t.spellings))
				t.spellings = append(t.spellings, c.Vocab[word])
			}
			sentence = append(sentence, ids[word])
		}
		sentence = append(sentence, network.Boundary)
		return sentence
	}
}

func (t *text) add(corpus int, sentence []int32) {
	last := len(t.blocks) - 1
	if last < 0 || t.blocks[last].corpus != corpus || t.tape.size-t.blocks[last].from > t.tape.most/blocksPerSection {
		t.blocks = append(t.blocks, block{corpus: corpus, from: t.tape.size})
		last++
	}
	t.tape.write(sentence)
	t.blocks[last].to = t.tape.size
}

func (t *text) findParts(corpora []Corpus) error {
	blocks, end, weighted := t.blocks, 1, 0.0
	for i, c := range corpora {
		from := end
		for ; len(blocks) > 0 && blocks[0].corpus == i; blocks = blocks[1:] {
			end = blocks[0].to
		}
		t.parts = append(t.parts, part{from, end, c.Weight})
		weighted += c.Weight * float64(end-from)
	}
	if weighted > maxEpochWords {
		return fmt.Errorf("an epoch of the text has over %d words; choose a part with lm-select", uint32(maxEpochWords))
	}
	return nil
}

// appendBlock appends the ids of a block: their final ones, once there are such.
func (t *text) appendBlock(ids []int32, b block) []int32 {
	ids = t.tape.read(ids, b.from, b.to)
	if t.final != nil {
		added := ids[len(ids)-(b.to-b.from):]
		for i, id := range added {
			added[i] = t.final[id]
		}
	}
	return ids
}

// all yields the ids of each block, with its corpus's weight. An error is left on the tape.
func (t *text) all(yield func(ids []int32, weight float64) bool) {
	var ids []int32
	for _, b := range t.blocks {
		ids = t.appendBlock(ids[:0], b)
		if !yield(ids, t.parts[b.corpus].Weight) {
			return
		}
	}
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
	for ids, weight := range t.all {
		for _, id := range ids {
			counts[network.Clip(id, size)] += weight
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
	t.final = make([]int32, len(t.spellings))
	for id, old := range order {
		words[id] = t.spellings[old]
		sortedCounts[id] = counts[old]
		t.final[old] = int32(id)
	}
	t.spellings = words
	return newVocabulary(words, sortedCounts)
}

func (all parts) weightedSize() (size int) {
	for _, p := range all {
		size += int(math.Ceil(p.Weight * float64(p.To-p.From)))
	}
	return size
}
