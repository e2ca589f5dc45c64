// Package tokenizer splits raw text into words, in each of the ways that --tokenize names, and joins them again.
package tokenizer

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/casing"
)

// Choices lists the values of --tokenize, as a flag's help does.
const Choices = "none|13a|char|zh|intl|moses|spoken"

// sacreBLEU's tokenisers come after lower-casing, and Moses' before it.
var sacreBLEU = map[string]func(string) string{
	"13a": tokenize13a, "char": tokenizeCharacters, "zh": tokenizeChinese, "intl": tokenizeInternational,
}

// A Preparer tokenises and lower-cases. It may be used from several goroutines at once.
type Preparer struct {
	prepare func(string) string
}

// NewPreparer takes one of Choices, or "" for none. Only moses heeds the language, which is English if empty.
func NewPreparer(name, language string, lowercase bool) (*Preparer, error) {
	recase := func(text string) string { return text }
	if lowercase {
		recase = casing.Lower
	}
	switch name {
	case "", "none":
		return &Preparer{recase}, nil
	case "moses":
		return &Preparer{New(Options{Language: cmp.Or(Language(language), "en"), Lowercase: lowercase}).Tokenize}, nil
	case "spoken":
		return &Preparer{spoken}, nil
	}
	tokenize, known := sacreBLEU[name]
	if !known {
		return nil, fmt.Errorf("unknown tokeniser %q; choose from %s", name, strings.ReplaceAll(Choices, "|", ", "))
	}
	return &Preparer{func(text string) string { return tokenize(recase(PlainSpaces(text))) }}, nil
}

// Prepare returns the words of text, with ASCII white space between and perhaps around them.
func (p *Preparer) Prepare(text string) string { return p.prepare(text) }
