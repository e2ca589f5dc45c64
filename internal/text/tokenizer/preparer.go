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
	rules func(string) string // nil if it changes nothing
	quick *shortcut           // nil if the rules also change plain words
}

// NewPreparer takes one of Choices, or "" for none. Only moses heeds the language, which is English if empty.
func NewPreparer(name, language string, lowercase bool) (*Preparer, error) {
	p := new(Preparer)
	tokenize, ofSacreBLEU := sacreBLEU[name]
	switch {
	case name == "moses":
		p.rules = New(Options{Language: cmp.Or(Language(language), "en"), Lowercase: lowercase}).Tokenize
	case name == "spoken":
		p.rules, lowercase = spoken, true
	case ofSacreBLEU && lowercase:
		p.rules = func(text string) string { return tokenize(casing.Lower(PlainSpaces(text))) }
	case ofSacreBLEU:
		p.rules = func(text string) string { return tokenize(PlainSpaces(text)) }
	case name != "" && name != "none":
		return nil, fmt.Errorf("unknown tokeniser %q; choose from %s", name, strings.ReplaceAll(Choices, "|", ", "))
	case lowercase:
		p.rules = casing.Lower
	}
	if p.rules != nil && name != "char" && name != "zh" {
		p.quick = newShortcut(p.rules, lowercase)
	}
	return p, nil
}

// Prepare returns the words of text, with ASCII white space between and perhaps around them.
func (p *Preparer) Prepare(text string) string {
	if p.rules == nil {
		return text
	}
	return string(p.Append(make([]byte, 0, len(text)+len(text)/4+len(spelling{})), text))
}

// Append appends what Prepare returns.
func (p *Preparer) Append(dst []byte, text string) []byte {
	switch {
	case p.quick != nil:
		return p.quick.append(dst, text)
	case p.rules != nil:
		text = p.rules(text)
	}
	return append(dst, text...)
}
