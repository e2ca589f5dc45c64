package corpus

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
)

// These lines give away a model that was named in place of a text.
const ARPAData, ARPAUnigrams = `\data\`, `\1-grams:`

// Read encodes running text: "</s> <s>" inside a line parts two sentences, and blank lines at the end are dropped.
func Read(lines iter.Seq2[string, error], limit Limit) (*Corpus, error) {
	return ReadLines(textio.TrimEnd(lines), limit)
}

// ReadLines encodes exactly one sentence for each line, as a side of a parallel corpus needs.
// The result does not depend on the number of threads.
func ReadLines(lines iter.Seq2[string, error], limit Limit) (*Corpus, error) {
	encoders := make([]*encoder, parallel.Threads())
	for i := range encoders {
		encoders[i] = newEncoder()
	}
	pieces, err := encodeAll(lines, encoders)
	if err != nil {
		return nil, err
	}
	counts := wordCounts(encoders)
	if len(counts) == 0 {
		return nil, errors.New("the training text is empty")
	}
	if counts[ARPAData] > 0 && counts[ARPAUnigrams] > 0 {
		return nil, errors.New("the training text is an ARPA model; to convert one, use ngram-train --convert FILE")
	}
	c := &Corpus{Vocab: limit.choose(counts), StrayMarkers: counts[Markers[Start]] + counts[Markers[End]]}
	c.renumber(encoders)
	c.join(pieces)
	return c, nil
}

// An encoder numbers and counts words as they come. Each thread has its own, to need no lock.
type encoder struct {
	vocabulary *Vocabulary
	counts     []int
	blankLines int
	corpusIDs  []uint32 // what each of its ids becomes in the Corpus
}

// A piece is some sentences in the ids of one encoder.
type piece struct {
	ids     []uint32
	encoder *encoder
	start   int // in Corpus.IDs
}

// newEncoder reserves the markers' ids under no spelling, since a Limit decides on those that the text spells out.
func newEncoder() *encoder {
	return &encoder{vocabulary: NewVocabulary(make([]string, len(Markers))), counts: make([]int, len(Markers))}
}

func encodeAll(lines iter.Seq2[string, error], encoders []*encoder) (pieces []piece, err error) {
	idle := make(chan *encoder, len(encoders))
	for _, e := range encoders {
		idle <- e
	}
	encode := func(batch []string) piece {
		e := <-idle
		defer func() { idle <- e }()
		return piece{ids: e.encode(batch), encoder: e}
	}
	size := 1
	for p := range parallel.Map(parallel.Batches(lines, &err), encode) {
		p.start = size
		size += len(p.ids)
		if size > MaxWords {
			return nil, fmt.Errorf("the text has over %d words; train on parts and join them with lm-mix", MaxWords)
		}
		pieces = append(pieces, p)
	}
	return pieces, err
}

func (e *encoder) encode(lines []string) []uint32 {
	size := 0
	for _, line := range lines {
		size += strings.Count(line, " ") + 3
	}
	ids := make([]uint32, 0, size)
	for _, line := range lines {
		if textio.Trim(line) == "" {
			e.blankLines++
		}
		sentence := textio.TrimMarkers(line)
		ids = append(ids, Start)
		for word, rest := textio.NextWord(sentence); word != ""; word, rest = textio.NextWord(rest) {
			id := e.vocabulary.Add(word)
			if int(id) == len(e.counts) {
				e.counts = append(e.counts, 0)
			}
			e.counts[id]++
			ids = append(ids, id)
		}
		ids = append(ids, End)
	}
	return ids
}

func wordCounts(encoders []*encoder) map[string]int {
	counts := make(map[string]int, len(encoders[0].counts))
	for _, e := range encoders {
		for id := len(Markers); id < len(e.counts); id++ {
			counts[e.vocabulary.Words[id]] += e.counts[id]
		}
	}
	return counts
}

// renumber tells each encoder its words' ids in c.Vocab, and adds up the counts.
func (c *Corpus) renumber(encoders []*encoder) {
	ids := vocab.IDs(c.Vocab, len(Markers))
	c.Counts = make([]int, len(c.Vocab))
	for _, e := range encoders {
		e.corpusIDs = []uint32{Unknown, Start, End}
		for own := len(Markers); own < len(e.counts); own++ {
			id := ids[e.vocabulary.Words[own]] // an absent word gets 0, which is Unknown
			e.corpusIDs = append(e.corpusIDs, uint32(id))
			c.Counts[id] += e.counts[own]
		}
		c.BlankLines += e.blankLines
	}
}

// join fills c.IDs with the pieces.
func (c *Corpus) join(pieces []piece) {
	last := pieces[len(pieces)-1]
	c.IDs = make([]uint32, last.start+len(last.ids))
	c.IDs[0] = End
	parallel.For(len(pieces), func(i int) {
		out := c.IDs[pieces[i].start:]
		corpusIDs := pieces[i].encoder.corpusIDs
		for j, id := range pieces[i].ids {
			out[j] = corpusIDs[id]
		}
	})
}
