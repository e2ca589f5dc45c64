package metric

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/shortlist-mt/shortlist/internal/text/casing"
)

// A preparation is what happens to a text before it is compared.
type preparation struct {
	tokenizer string
	tokenize  func(string) string
	lowercase bool
}

func newPreparation(tokenizer string, lowercase bool) (preparation, error) {
	tokenizer = cmp.Or(tokenizer, "none")
	tokenize, ok := tokenizers[tokenizer]
	if !ok {
		return preparation{}, fmt.Errorf("unknown tokeniser %q; choose from none, 13a, char and zh", tokenizer)
	}
	return preparation{tokenizer, tokenize, lowercase}, nil
}

func (p preparation) apply(text string) string {
	return p.tokenize(p.applyCase(text))
}

func (p preparation) applyCase(text string) string {
	text = plainSpaces(text)
	if p.lowercase {
		return casing.Lower(text)
	}
	return text
}

// plainSpaces makes ASCII spaces of all that Python, and so sacreBLEU, splits words at.
func plainSpaces(text string) string {
	for i := range len(text) {
		// In UTF-8, every other kind of space starts with one of these bytes.
		c := text[i]
		if c-0x1c < 4 || c == 0xc2 || c-0xe1 < 3 {
			return strings.Map(plainSpace, text)
		}
	}
	return text
}

func plainSpace(r rune) rune {
	if unicode.IsSpace(r) || 0x1c <= r && r <= 0x1f {
		return ' '
	}
	return r
}

func (p preparation) settings() string {
	return p.caseSetting() + "|tok:" + p.tokenizer
}

func (p preparation) caseSetting() string {
	if p.lowercase {
		return "case:lc"
	}
	return "case:mixed"
}
