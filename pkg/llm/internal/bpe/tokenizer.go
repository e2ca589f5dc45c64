// Package bpe is the byte-level BPE of Hugging Face's tokenizers, as a tokenizer.json describes it.
// Text that spells a special token is encoded like any other.
package bpe

import (
	"regexp"

	"github.com/dlclark/regexp2/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A Tokenizer may be used by several goroutines at once.
type Tokenizer struct {
	Start, End int32 // the tokens around a sentence
	Size       int   // more than any id
	Longest    int   // no token stands for more bytes of a text

	raw, normalized addedTokens // those found before the text is normalised, and after
	nfc             bool
	splitters       []splitter
	vocabulary
}

// addedTokens are found in the text as they stand, the longest first.
type addedTokens struct {
	ids     map[string]int32 // none for a special token
	pattern *regexp.Regexp   // nil if all are special
}

// A splitter is a step of pre-tokenisation. It cuts a piece before and after each match.
type splitter struct {
	addSpace bool            // before a piece that has none
	pattern  *regexp2.Regexp // may be nil
}

// A Token is a part of a text.
type Token struct {
	ID   int32
	Word int32 // the word that it begins in, from 0; white space belongs to the next
}

// Encode returns the tokens of a text.
func (t *Tokenizer) Encode(text string) ([]Token, error) {
	e := encoder{Tokenizer: t}
	e.cutAdded(text, t.raw, func(text string) {
		if t.nfc {
			text = norm.NFC.String(text)
		}
		e.cutAdded(text, t.normalized, func(text string) { e.split(text, t.splitters) })
	})
	return e.tokens, e.err
}

// An encoder is the state of one call to Encode.
type encoder struct {
	*Tokenizer
	merger
	tokens []Token
	words  int32 // that have ended
	inWord bool
	added  bool // the next byte is a space that the text does not have
	err    error
}

// cutAdded emits the added tokens of a text, and gives what lies between them to rest.
func (e *encoder) cutAdded(text string, added addedTokens, rest func(string)) {
	done := 0
	if added.pattern != nil {
		for _, match := range added.pattern.FindAllStringIndex(text, -1) {
			content := text[match[0]:match[1]]
			if id := added.ids[content]; id != none {
				rest(text[done:match[0]])
				e.emit(id, content)
				done = match[1]
			}
		}
	}
	rest(text[done:])
}

func (e *encoder) split(piece string, splitters []splitter) {
	if piece == "" {
		return
	}
	if len(splitters) == 0 {
		e.merge(&e.vocabulary, piece, e.emit)
		return
	}
	if splitters[0].addSpace && piece[0] != ' ' {
		piece, e.added = " "+piece, true
	}
	done := 0
	if pattern := splitters[0].pattern; pattern != nil {
		matches, err := pattern.FindAllStringIndex(piece, -1)
		if err != nil {
			e.err = err
		}
		for _, match := range matches {
			e.split(piece[done:match[0]], splitters[1:])
			e.split(piece[match[0]:match[1]], splitters[1:])
			done = match[1]
		}
	}
	e.split(piece[done:], splitters[1:])
}

// emit adds the token that stands for the next bytes of the text, unless it is none.
func (e *encoder) emit(id int32, text string) {
	if e.added && text != "" {
		text, e.added = text[1:], false
	}
	word := int32(none)
	for i := range len(text) {
		space := textio.IsSpace(text[i])
		if space && e.inWord {
			e.words++
		}
		e.inWord = !space
		if word == none && !space {
			word = e.words
		}
	}
	if word == none {
		word = e.words
	}
	if id != none {
		e.tokens = append(e.tokens, Token{id, word})
	}
}
