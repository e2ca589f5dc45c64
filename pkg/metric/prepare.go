package metric

import (
	"cmp"

	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/tokenizer"
)

// A preparation is what happens to a text before it is compared.
type preparation struct {
	tokenizer string
	preparer  *tokenizer.Preparer
	lowercase bool
}

func newPreparation(name string, lowercase bool) (preparation, error) {
	name = cmp.Or(name, "none")
	preparer, err := tokenizer.NewPreparer(name, "", lowercase)
	return preparation{name, preparer, lowercase || name == "spoken"}, err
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

func (p preparation) settings() string {
	return p.caseSetting() + "|tok:" + p.tokenizer
}

func (p preparation) caseSetting() string {
	if p.lowercase {
		return "case:lc"
	}
	return "case:mixed"
}
