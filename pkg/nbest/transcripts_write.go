package nbest

import (
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A transcriptWriter writes the first hypothesis of each list with its key, as in Kaldi's text or sclite's trn.
type transcriptWriter struct {
	WriteOptions
	place signs.Keys
}

func (w *transcriptWriter) append(dst []byte, l *List) ([]byte, error) {
	key, text := l.ID().String(), w.textOf(&l.Records[0])
	if !textio.IsWord(key) || w.place == signs.Trailing && strings.ContainsAny(key, "()") {
		return dst, l.Errorf(0, "the id %.40q cannot be an utterance's key; use one word, without brackets", key)
	}
	line := key + " " + text
	if w.place == signs.Trailing {
		line = text + " (" + key + ")"
	}
	return append(appendWithSpaces(dst, textio.Trim(line)), '\n'), nil
}
