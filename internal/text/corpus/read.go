package corpus

import (
	"errors"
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
	return ReadLarge(lines, limit, MaxWords)
}

// ReadLarge is ReadLines, but leaves a text of over so many words on disk, with no IDs. See [Corpus.Drain].
func ReadLarge(lines iter.Seq2[string, error], limit Limit, inMemory int) (*Corpus, error) {
	text := &pieces{most: inMemory}
	c, err := read(lines, limit, text)
	if err != nil {
		text.file.Close()
	}
	return c, err
}

func read(lines iter.Seq2[string, error], limit Limit, text *pieces) (*Corpus, error) {
	encoders := make([]*encoder, parallel.Threads())
	for i := range encoders {
		encoders[i] = newEncoder()
	}
	if err := encodeAll(lines, encoders, text); err != nil {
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
	if text.file == nil {
		c.IDs = text.join()
	} else {
		c.onDisk = *text
	}
	return c, nil
}

// An encoder numbers and counts words as they come. Each thread has its own, to need no lock.
type encoder struct {
	vocabulary            *Vocabulary
	counts                []int
	sentences, blankLines int
	corpusIDs             []uint32 // what each of its ids becomes in the Corpus
}

// newEncoder reserves the markers' ids under no spelling, since a Limit decides on those that the text spells out.
func newEncoder() *encoder {
	return &encoder{vocabulary: NewVocabulary(make([]string, len(Markers))), counts: make([]int, len(Markers))}
}

func encodeAll(lines iter.Seq2[string, error], encoders []*encoder, text *pieces) (err error) {
	idle := make(chan *encoder, len(encoders))
	for _, e := range encoders {
		idle <- e
	}
	encode := func(batch []string) piece {
		e := <-idle
		defer func() { idle <- e }()
		return piece{ids: e.encode(batch), encoder: e}
	}
	for p := range parallel.Map(parallel.Batches(lines, &err), encode) {
		if err := text.add(p); err != nil {
			return err
		}
	}
	return err
}

func (e *encoder) encode(lines []string) []uint32 {
	e.sentences += len(lines)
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
		c.SentenceCount += e.sentences
		*e = encoder{corpusIDs: e.corpusIDs}
	}
}
