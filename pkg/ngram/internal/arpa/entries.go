package arpa

import (
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"
)

// maxRounding is how far above 0 a log probability may be and still count as a
// rounding error, as in some of IRSTLM's files.
const maxRounding = 0.01

// An entry is one n-gram, before it has its place in the trie.
type entry struct {
	parent, word     uint32
	logProb, backoff float32
}

// parse reads a line's numbers into an entry, and its words into words.
func (r *reader) parse(line string, words []string) (e entry, err error) {
	logProb, rest := nextField(line)
	for i := range words {
		words[i], rest = nextField(rest)
	}
	backoff, rest := nextField(rest)
	if words[len(words)-1] == "" || textio.Trim(rest) != "" {
		return e, fmt.Errorf("expected a log probability, a %d-gram and perhaps a back-off weight; "+
			"is the file cut off or damaged?", len(words))
	}
	e.logProb, err = parseLog(logProb)
	if err != nil {
		return e, err
	}
	if e.logProb > maxRounding {
		return e, fmt.Errorf("the log probability %s is above 0; is the file damaged?", logProb)
	}
	if e.logProb > 0 {
		e.logProb = 0
		r.clamped.Add(1)
	}
	if backoff != "" {
		e.backoff, err = parseLog(backoff)
	}
	return e, err
}

func parseLog(text string) (float32, error) {
	x, err := strconv.ParseFloat(text, 32)
	switch {
	case err == nil && math.Abs(x) <= trie.MaxLog:
		return float32(x), nil
	case err == nil && x < 0: // such as -inf
		return trie.LogZero, nil
	}
	return 0, fmt.Errorf("%.40q is not a logarithm; is the file cut off or damaged?", text)
}

type numberedLine struct {
	text   string
	number int
}

type parsedBlock struct {
	entries []entry
	err     error
}

// ngrams reads a level above the first, on every thread.
func (r *reader) ngrams() (found int, err error) {
	var blocks [][]entry
	for block := range parallel.Map(r.lineBlocks(), r.parseBlock) {
		if block.err != nil {
			return 0, block.err
		}
		found += len(block.entries)
		if found > trie.MaxNGrams {
			return 0, r.in.Errorf("there are over %d n-grams of one order; prune the model", trie.MaxNGrams)
		}
		blocks = append(blocks, block.entries)
	}
	if r.mark == "" {
		return 0, r.cutOff()
	}
	return found, r.addLevel(blocks)
}

func (r *reader) lineBlocks() iter.Seq[[]numberedLine] {
	return func(yield func([]numberedLine) bool) {
		var block []numberedLine
		for line := range r.lines() {
			block = append(block, numberedLine{line, r.in.Line()})
			if len(block) == BlockSize {
				if !yield(block) {
					return
				}
				block = make([]numberedLine, 0, BlockSize)
			}
		}
		yield(block)
	}
}

func (r *reader) parseBlock(lines []numberedLine) parsedBlock {
	order := len(r.trie.Levels) + 1
	at := place{words: make([]string, order), ids: make([]uint32, order), prefixes: make([]uint32, order-1)}
	entries := make([]entry, len(lines))
	words := make([]string, order)
	for i, line := range lines {
		e, err := r.parse(line.text, words)
		if err == nil {
			err = r.locate(&at, words)
		}
		if err != nil {
			return parsedBlock{err: textio.LineErrorf(r.in.Name, line.number, "%w", err)}
		}
		e.parent, e.word = at.prefixes[order-2], at.ids[order-1]
		entries[i] = e
	}
	return parsedBlock{entries: entries}
}

// A place is an n-gram with the index in the trie of each of its prefixes.
type place struct {
	words         []string
	ids, prefixes []uint32
}

// locate moves a place to the given words. Neighbouring lines share their first
// words or their last, by which toolkit sorted them, and those cost no look-up.
func (r *reader) locate(at *place, words []string) error {
	moved := false
	for k, word := range words {
		if word != at.words[k] {
			id := r.table.ID(word)
			if id == vocab.Absent {
				return fmt.Errorf("the word %.80q is not among the 1-grams; is the file cut off or damaged?", word)
			}
			at.words[k] = word
			at.ids[k] = uint32(id)
			moved = true
		}
		switch {
		case k == 0:
			at.prefixes[0] = at.ids[0]
		case moved && k < len(at.prefixes):
			at.prefixes[k] = r.trie.Child(k-1, at.prefixes[k-1], at.ids[k])
			if at.prefixes[k] == trie.None {
				return fmt.Errorf("its context %.80q is not among the %d-grams; "+
					"prune a model only with a tool that keeps contexts", strings.Join(words[:k+1], " "), k+1)
			}
		}
	}
	return nil
}
