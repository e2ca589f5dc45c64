package arpa

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
)

// unknownLogProb is that of unknown words in a model without <unk>, as KenLM does.
const unknownLogProb = -100

// unigrams reads the first level, which is also the vocabulary.
func (r *reader) unigrams() (found int, err error) {
	r.trie.Vocab = slices.Clone(corpus.Markers)
	r.ids = map[string]uint32{}
	entries := make([]entry, len(corpus.Markers))
	words := make([]string, 1)
	for line := range r.lines() {
		e, err := r.parse(line, words)
		if err != nil {
			return 0, r.in.Errorf("%w", err)
		}
		word := strings.Clone(words[0])
		found++
		_, repeated := r.ids[word]
		if repeated && word == corpus.Markers[corpus.End] { // a well-known recipe for wav2vec2 adds one
			continue
		}
		if repeated {
			return 0, r.in.Errorf("the 1-gram %.80q is listed twice; keep one", word)
		}
		id := slices.Index(corpus.Markers, word)
		if id < 0 {
			id = len(entries)
			entries = append(entries, e)
			r.trie.Vocab = append(r.trie.Vocab, word)
		}
		r.ids[word] = uint32(id)
		entries[id] = e
	}
	if r.mark == "" {
		return 0, r.cutOff()
	}
	if found > len(r.ids) {
		r.warnf("</s> is listed more than once, and the first counts, as in KenLM")
	}
	if err := r.checkEncoding(); err != nil {
		return 0, err
	}
	entries, err = r.completeMarkers(entries)
	if err != nil {
		return 0, err
	}
	level := newLevel(len(entries))
	for id, e := range entries {
		e.word = uint32(id)
		e.store(&level, e.word)
	}
	r.trie.Levels = append(r.trie.Levels, level)
	r.table = vocab.NewTable(len(r.ids))
	for word, id := range r.ids {
		r.table.Add(word, int32(id))
	}
	return found, nil
}

// completeMarkers insists on the sentence markers, and supplies <unk> if it must.
func (r *reader) completeMarkers(entries []entry) ([]entry, error) {
	for _, marker := range corpus.Markers[corpus.Start:] {
		if _, ok := r.ids[marker]; !ok {
			return nil, fmt.Errorf("%s: the model has no %s, so it cannot score sentences; "+
				"train it with sentence markers", r.in.Name, marker)
		}
	}
	if _, ok := r.ids[corpus.Markers[corpus.Unknown]]; ok {
		return entries, nil
	}
	const otherSpelling = "<UNK>"
	id, ok := r.ids[otherSpelling]
	if !ok {
		r.warnf("the model has no <unk>, so unknown words get a log10 probability of %d", unknownLogProb)
		entries[corpus.Unknown].logProb = unknownLogProb
		return entries, nil
	}
	// The last word fills the gap.
	last := len(entries) - 1
	entries[corpus.Unknown] = entries[id]
	entries[id] = entries[last]
	r.ids[r.trie.Vocab[last]] = id
	r.ids[otherSpelling] = corpus.Unknown
	r.trie.Vocab[id] = r.trie.Vocab[last]
	r.trie.Vocab = r.trie.Vocab[:last]
	return entries[:last], nil
}

// checkEncoding lets a few stray words pass, as lmplz does, but not a model in
// another encoding, which would know none of the text's words beyond ASCII.
func (r *reader) checkEncoding() error {
	const fewest, rarest = 10, 100 // a model in another encoding has so many such words, and one in so many
	var broken []string
	beyondASCII := 0
	for _, word := range r.trie.Vocab {
		if !utf8.ValidString(word) {
			broken = append(broken, word)
		} else if utf8.RuneCountInString(word) < len(word) {
			beyondASCII++
		}
	}
	if len(broken) >= max(fewest, len(r.trie.Vocab)/rarest, beyondASCII) {
		return fmt.Errorf("%s: the model is not UTF-8, as %.80q and %d other words show; "+
			"convert it first, for example with iconv -f latin1 -t utf-8", r.in.Name, broken[0], len(broken)-1)
	}
	if broken != nil {
		r.warnf("%d of the words, such as %.80q, are not UTF-8, so no text will have them", len(broken), broken[0])
	}
	return nil
}
