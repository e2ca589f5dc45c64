package prepare

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/internal/text/tokenizer"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
)

// The values of --join-subwords.
const (
	bpe           = "bpe"
	sentencePiece = "sentencepiece"
)

// A cleaner turns the tokens of a decoder into the words that models and references have.
type cleaner struct {
	dropSpans  bool
	pickFactor bool
	factor     int
	subwords   string
	unescape   bool

	// texts is only appended to, and replaced when full, so the strings cut from
	// it share an allocation and never change.
	texts strings.Builder
	text  []byte
}

func (c *cleaner) active() bool {
	return c.dropSpans || c.pickFactor || c.subwords != "" || c.unescape
}

func (c *cleaner) clean(l *nbest.List) error {
	for i := range l.Records {
		r := &l.Records[i]
		text, err := c.cleaned(r.Text)
		if err != nil {
			return l.Errorf(i, "%w", err)
		}
		if r.DecoderText == "" {
			r.DecoderText = r.Text
		}
		r.SetText(text)
	}
	return nil
}

// cleanReferences is clean for the references in the records.
func (c *cleaner) cleanReferences(l *nbest.List) (err error) {
	for i := range l.Records {
		references := l.Records[i].References
		for k := range references {
			references[k], err = c.cleaned(references[k])
			if err != nil {
				return l.Errorf(i, "%w", err)
			}
		}
	}
	return nil
}

func (c *cleaner) cleaned(text string) (string, error) {
	if err := c.join(text); err != nil {
		return "", err
	}
	text = c.keep()
	if c.subwords == sentencePiece {
		text = strings.ToValidUTF8(text, "\ufffd") // pieces of single bytes need not make a character
	}
	if c.unescape {
		text = unescape(text) // last, since subwords can split an escape
	}
	return text, nil
}

// dropEndMarks removes the </s> that Marian leaves after pieces that it has not joined.
func dropEndMarks(l *nbest.List) error {
	for i := range l.Records {
		l.Records[i].SetText(textio.TrimMarkers(l.Records[i].Text))
	}
	return nil
}

// join leaves in c.text what the words become.
func (c *cleaner) join(text string) error {
	if c.subwords != "" {
		text = textio.TrimMarkers(text) // which are no pieces of a word
	}
	// Without a single mark, the decoder has joined the pieces itself.
	pieces := c.subwords == sentencePiece && strings.Contains(text, wordStart)
	c.text = c.text[:0]
	for word, rest := textio.NextWord(text); word != ""; word, rest = textio.NextWord(rest) {
		if c.dropSpans && isSpan(word) {
			continue
		}
		if c.dropSpans && opensLongSpan(word) {
			_, rest, _ = strings.Cut(rest, "| ")
			continue
		}
		if c.pickFactor {
			factor := factorOf(word, c.factor)
			if factor == "" {
				return fmt.Errorf("the word %.40q has no factor %d; "+
					"count from 0, and remove spans with --drop-spans", word, c.factor)
			}
			word = factor
		}
		stem, continues := strings.CutSuffix(word, "@@")
		switch {
		case pieces:
			c.text = appendPiece(c.text, word)
		case continues && c.subwords == bpe:
			c.text = append(c.text, stem...)
		default:
			c.text = appendSpace(append(c.text, word...))
		}
	}
	c.text = bytes.TrimSuffix(c.text, []byte(" "))
	return nil
}

// appendSpace ends the last word, if there is one to end.
func appendSpace(text []byte) []byte {
	if len(text) == 0 || text[len(text)-1] == ' ' {
		return text
	}
	return append(text, ' ')
}

const wordStart = "▁"

// appendPiece follows SentencePiece, which spells a byte that it has no piece for like <0xE2>.
func appendPiece(text []byte, piece string) []byte {
	if len(piece) == 6 && piece[:3] == "<0x" && piece[5] == '>' {
		var value [1]byte
		_, err := hex.Decode(value[:], []byte(piece[3:5]))
		if err == nil && textio.IsSpace(value[0]) {
			return appendSpace(text)
		}
		if err == nil {
			return append(text, value[0])
		}
	}
	for {
		letters, rest, found := strings.Cut(piece, wordStart)
		text = append(text, letters...)
		if !found {
			return text
		}
		text = appendSpace(text)
		piece = rest
	}
}

// isSpan recognises the source words of a phrase, as in |3-5|.
func isSpan(word string) bool {
	if len(word) < 5 || word[0] != '|' || word[len(word)-1] != '|' {
		return false
	}
	from, to, _ := strings.Cut(word[1:len(word)-1], "-")
	isDigits := func(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
	return isDigits(from) && isDigits(to)
}

// opensLongSpan recognises the spans of moses -tt, as in |3-5,wa=0-0 ,total=-2, LM0= -4|.
func opensLongSpan(word string) bool {
	span, _, found := strings.Cut(word, ",wa=")
	return found && isSpan(span+"|")
}

func factorOf(word string, index int) string {
	for ; index > 0 && word != ""; index-- {
		_, word, _ = strings.Cut(word, "|")
	}
	factor, _, _ := strings.Cut(word, "|")
	return factor
}

// unescape undoes the escapes and the hyphen marks, as Moses' detokenizer.perl does.
func unescape(text string) string {
	if strings.Contains(text, tokenizer.HyphenMark) {
		text = textio.Trim(strings.ReplaceAll(" "+text+" ", " "+tokenizer.HyphenMark+" ", "-"))
	}
	return textio.Unescape(text)
}

// keep returns c.text as a string.
func (c *cleaner) keep() string {
	if c.texts.Cap()-c.texts.Len() < len(c.text) {
		c.texts.Reset()
		c.texts.Grow(max(len(c.text), 64<<10))
	}
	start := c.texts.Len()
	c.texts.Write(c.text)
	return c.texts.String()[start:]
}
