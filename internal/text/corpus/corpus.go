// Package corpus holds training text as word ids, with its vocabulary.
package corpus

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
)

// Every vocabulary begins with these three words.
const (
	Unknown = iota
	Start
	End
)

// Markers spells the words Unknown, Start and End.
var Markers = []string{"<unk>", "<s>", "</s>"}

// MaxWords keeps every position in a corpus within 32 bits.
const MaxWords = 4_000_000_000

// A Corpus is sentences as word ids.
type Corpus struct {
	Vocab  []string // the markers, then the words from the most frequent down
	Counts []int    // how often each word of Vocab stands inside a sentence
	IDs    []uint32 // an End, then each sentence between a Start and an End

	// StrayMarkers counts the <s> and </s> inside sentences, which are read as
	// unknown words. Those around a sentence are merely dropped.
	StrayMarkers int
	// BlankLines counts the empty sentences.
	BlankLines int
}

// A Limit chooses the vocabulary; other words become <unk>. The zero Limit keeps all.
type Limit struct {
	Words []string // if not nil, the words to choose from, whether or not they occur
	Size  int      // if not 0, keep so many of the most frequent
	Rare  int      // if not 0, drop those seen this often or less
}

// A lexicon numbers words as they come. Each thread has its own, to need no lock.
type lexicon struct {
	ids    map[string]uint32
	words  []string
	counts []int
	stray  int
	blank  int
	final  []uint32 // each word's id in the Corpus
}

// A piece is some sentences in the ids of one lexicon.
type piece struct {
	ids     []uint32
	lexicon *lexicon
}

// Read encodes running text: "</s> <s>" inside a line parts two sentences, and blank lines at the end are dropped.
func Read(lines iter.Seq2[string, error], limit Limit) (*Corpus, error) {
	return ReadLines(textio.TrimEnd(lines), limit)
}

// ReadLines encodes exactly one sentence for each line, as a side of a parallel corpus needs.
// The result does not depend on the number of threads.
func ReadLines(sentences iter.Seq2[string, error], limit Limit) (*Corpus, error) {
	lexicons, idle := make([]*lexicon, parallel.Threads()), make(chan *lexicon, parallel.Threads())
	for i := range lexicons {
		lexicons[i] = newLexicon()
		idle <- lexicons[i]
	}
	encode := func(batch []string) piece {
		l := <-idle
		defer func() { idle <- l }()
		return piece{l.encode(batch), l}
	}
	var text Corpus
	var pieces []piece
	var err error
	starts := []int{1}
	for p := range parallel.Map(parallel.Batches(sentences, &err), encode) {
		end := starts[len(pieces)] + len(p.ids)
		if end > MaxWords {
			return nil, fmt.Errorf("the text has over %d words; train on parts and join them with lm-mix", MaxWords)
		}
		pieces, starts = append(pieces, p), append(starts, end)
	}
	if err != nil {
		return nil, err
	}
	counts := wordCounts(lexicons)
	if len(counts) == 0 {
		return nil, errors.New("the training text is empty")
	}
	if counts[`\data\`] > 0 && counts[`\1-grams:`] > 0 {
		return nil, errors.New("the training text is an ARPA model; to convert one, use ngram-train --convert FILE")
	}
	text.Vocab, text.IDs = limit.choose(counts), make([]uint32, starts[len(pieces)])
	text.join(lexicons, pieces, starts)
	return &text, nil
}

func newLexicon() *lexicon {
	l := &lexicon{ids: map[string]uint32{}}
	for _, marker := range Markers {
		l.add(marker)
	}
	return l
}

func (l *lexicon) add(word string) uint32 {
	id, word := uint32(len(l.words)), strings.Clone(word)
	l.ids[word], l.words, l.counts = id, append(l.words, word), append(l.counts, 0)
	return id
}

func (l *lexicon) encode(sentences []string) []uint32 {
	size := 0
	for _, sentence := range sentences {
		size += strings.Count(sentence, " ") + 3
	}
	ids := make([]uint32, 0, size)
	for _, sentence := range sentences {
		if textio.Trim(sentence) == "" {
			l.blank++
		}
		ids = append(ids, Start)
		for word, rest := textio.NextWord(textio.TrimMarkers(sentence)); word != ""; word, rest = textio.NextWord(rest) {
			id, seen := l.ids[word]
			if !seen {
				id = l.add(word)
			} else if id == Start || id == End {
				id = Unknown
				l.stray++
			}
			l.counts[id]++
			ids = append(ids, id)
		}
		ids = append(ids, End)
	}
	return ids
}

func wordCounts(lexicons []*lexicon) map[string]int {
	counts := make(map[string]int, len(lexicons[0].words))
	for _, l := range lexicons {
		for id, count := range l.counts {
			if count > 0 {
				counts[l.words[id]] += count
			}
		}
	}
	return counts
}

func (limit Limit) choose(counts map[string]int) []string {
	type entry struct {
		word  string
		count int
	}
	candidates := maps.Keys(counts)
	if limit.Words != nil {
		candidates = slices.Values(limit.Words)
	}
	var entries []entry
	for word := range candidates {
		if (limit.Rare == 0 || counts[word] > limit.Rare) && !slices.Contains(Markers, word) {
			entries = append(entries, entry{word, counts[word]})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.count != b.count {
			return b.count - a.count
		}
		return strings.Compare(a.word, b.word)
	})
	entries = slices.Compact(entries)
	if limit.Size > 0 {
		entries = entries[:min(limit.Size, len(entries))]
	}
	vocab := slices.Clone(Markers)
	for _, e := range entries {
		vocab = append(vocab, e.word)
	}
	return vocab
}

// join fills c.IDs with the pieces, in the ids of c.Vocab.
func (c *Corpus) join(lexicons []*lexicon, pieces []piece, starts []int) {
	ids := make(map[string]uint32, len(c.Vocab))
	for id, word := range c.Vocab {
		ids[word] = uint32(id)
	}
	for _, alias := range vocab.Aliases(c.Vocab, len(Markers)) { // as in scoring
		if _, listed := ids[alias.Word]; !listed {
			ids[alias.Word] = uint32(alias.ID)
		}
	}
	c.Counts = make([]int, len(c.Vocab))
	for _, l := range lexicons {
		for id, word := range l.words {
			l.final = append(l.final, ids[word]) // an absent word gets 0, which is Unknown
			c.Counts[ids[word]] += l.counts[id]
		}
		c.StrayMarkers += l.stray
		c.BlankLines += l.blank
	}
	c.IDs[0] = End
	parallel.For(len(pieces), func(i int) {
		out, final := c.IDs[starts[i]:], pieces[i].lexicon.final
		for j, id := range pieces[i].ids {
			out[j] = final[id]
		}
	})
}

// Sentences yields the words of each sentence, without its Start and End.
func (c *Corpus) Sentences() iter.Seq[[]uint32] {
	return func(yield func([]uint32) bool) {
		for ids := c.IDs[1:]; len(ids) > 0; {
			end := slices.Index(ids, End)
			if !yield(ids[1:end:end]) {
				return
			}
			ids = ids[end+1:]
		}
	}
}
