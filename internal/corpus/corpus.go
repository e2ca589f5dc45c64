package count

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/ngram/trie"
	"github.com/shortlist-mt/shortlist/internal/parallel"
	"github.com/shortlist-mt/shortlist/internal/textio"
	"github.com/shortlist-mt/shortlist/internal/vocab"
)

// A Text is a corpus as word ids.
type Text struct {
	Vocab []string // the markers, then the words from the most frequent down
	IDs   []uint32 // an End, then each sentence between a Start and an End

	// StrayMarkers counts the <s> and </s> inside sentences, which are read as
	// unknown words. Those around a sentence are merely dropped.
	StrayMarkers int
	// BlankLines counts the empty sentences. Blank lines that end the text are merely dropped.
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
	final  []uint32 // each word's id in the Text
}

// A piece is some sentences in the ids of one lexicon.
type piece struct {
	ids     []uint32
	lexicon *lexicon
}

// Read encodes the sentences. The result does not depend on the number of threads.
func Read(sentences iter.Seq2[string, error], limit Limit) (*Text, error) {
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
	var text Text
	var pieces []piece
	var err error
	starts := []int{1}
	for p := range parallel.Map(parallel.Batches(textio.TrimEnd(sentences), &err), encode) {
		end := starts[len(pieces)] + len(p.ids)
		if end > trie.MaxNGrams {
			return nil, fmt.Errorf("the text has over %d words; train on parts and join them with lm-mix", trie.MaxNGrams)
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
	for _, marker := range trie.Markers {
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
		if sentence == "" {
			l.blank++
		}
		ids = append(ids, trie.Start)
		for word, rest := textio.NextWord(textio.TrimMarkers(sentence)); word != ""; word, rest = textio.NextWord(rest) {
			id, seen := l.ids[word]
			if !seen {
				id = l.add(word)
			} else if id == trie.Start || id == trie.End {
				id = trie.Unknown
				l.stray++
			}
			l.counts[id]++
			ids = append(ids, id)
		}
		ids = append(ids, trie.End)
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
		if (limit.Rare == 0 || counts[word] > limit.Rare) && !slices.Contains(trie.Markers, word) {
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
	vocab := slices.Clone(trie.Markers)
	for _, e := range entries {
		vocab = append(vocab, e.word)
	}
	return vocab
}

// join fills t.IDs with the pieces, in the ids of t.Vocab.
func (t *Text) join(lexicons []*lexicon, pieces []piece, starts []int) {
	ids := make(map[string]uint32, len(t.Vocab))
	for id, word := range t.Vocab {
		ids[word] = uint32(id)
	}
	for _, alias := range vocab.Aliases(t.Vocab, len(trie.Markers)) { // as in scoring
		if _, listed := ids[alias.Word]; !listed {
			ids[alias.Word] = uint32(alias.ID)
		}
	}
	for _, l := range lexicons {
		for _, word := range l.words {
			l.final = append(l.final, ids[word]) // an absent word gets 0, which is Unknown
		}
		t.StrayMarkers += l.stray
		t.BlankLines += l.blank
	}
	t.IDs[0] = trie.End
	parallel.For(len(pieces), func(i int) {
		out, final := t.IDs[starts[i]:], pieces[i].lexicon.final
		for j, id := range pieces[i].ids {
			out[j] = final[id]
		}
	})
}
