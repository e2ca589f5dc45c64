package llm

import (
	"cmp"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/internal/text/tokenizer"
)

const sourceMark = "{source}"

// prepare returns the private copy of a text.
func (o Options) prepare(text string) string {
	if o.Detokenize {
		text = tokenizer.Join(text, cmp.Or(o.Language, "en"))
	}
	if o.Lowercase {
		text = casing.Lower(text)
	}
	return text
}

// NeedsSource reports whether the prompt has the source in it.
func (o Options) NeedsSource() bool { return strings.Contains(o.Prompt, sourceMark) }

// prompt returns what comes before a sentence. A space at its end is left to the next word, as in any text.
func (o Options) prompt(source string) string {
	return strings.TrimRight(strings.ReplaceAll(o.Prompt, sourceMark, o.prepare(source)), " ")
}

// fixedPrompt returns the part of the prompt that is the same for all sentences.
func (o Options) fixedPrompt() string {
	fixed, _, _ := strings.Cut(o.Prompt, sourceMark)
	return strings.TrimRight(fixed, " ")
}

// following returns a text as it is written after a prompt.
func following(prompt, text string) string {
	if prompt == "" || text == "" || textio.IsSpace(prompt[len(prompt)-1]) || textio.IsSpace(text[0]) {
		return text
	}
	return " " + text
}
