package metric

import (
	"cmp"

	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/tokenizer"
)

// A preparation is what happens to a text before it is compared.
type preparation struct {
	tokenizer string
	language  string
	preparer  *tokenizer.Preparer
	lowercase bool
}

func newPreparation(o Options) (preparation, error) {
	name := cmp.Or(o.Tokenize, "none")
	preparer, err := tokenizer.NewPreparer(name, o.Language, o.Lowercase)
	return preparation{name, cmp.Or(tokenizer.Language(o.Language), "en"), preparer, o.Lowercase || name == "spoken"}, err
}

func (p preparation) apply(text string) string {
	return p.preparer.Prepare(tokenizer.PlainSpaces(text))
}

func (p preparation) applyCase(text string) string {
	text = tokenizer.PlainSpaces(text)
	if p.lowercase {
		return casing.Lower(text)
	}
	return text
}

// forCharacters returns the settings and the preparation of a measure of characters. A tokeniser
// only moves spaces, and is left out, except for spoken, which takes characters away.
func (p preparation) forCharacters() (settings string, prepare func(string) string) {
	if p.tokenizer == "spoken" {
		return p.settings(), p.apply
	}
	return p.caseSetting(), p.applyCase
}

func (p preparation) settings() string {
	if p.tokenizer == "moses" {
		return p.caseSetting() + "|tok:moses-" + p.language
	}
	return p.caseSetting() + "|tok:" + p.tokenizer
}

func (p preparation) caseSetting() string {
	if p.lowercase {
		return "case:lc"
	}
	return "case:mixed"
}
