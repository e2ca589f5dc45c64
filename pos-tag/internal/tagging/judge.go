package tagging

import (
	"fmt"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/app/treebank"
	"github.com/shortlist-mt/shortlist/internal/format/tagfield"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/tagger"
)

// judgedSentences are enough to see how a text is written, and few enough to refuse it early.
const judgedSentences = 50

// A judge looks at the first sentence of the first lists, to refuse a text whose words are not the model's kind.
type judge struct {
	cmd   *cli.Command
	model *tagger.Model
	field tagfield.Field
	asIs  bool

	file    string
	sample  signs.Sample
	plain   treebank.PlainCheck
	decided bool
}

func (j *judge) observe(b *filter.Batch) error {
	if j.asIs || j.decided {
		return nil
	}
	j.file = b.File
	for i, list := range b.Lists() {
		sentence, _ := j.field.Of(&list[0])
		if j.plain.Fails(sentence) {
			return b.Errorf(i, "this is CoNLL-U, not one sentence a line; to measure accuracy on it, use --gold")
		}
		j.sample.Add(sentence)
		if len(j.sample) == judgedSentences {
			return j.decide()
		}
	}
	// What a short text shows is better refused before any of it is written.
	return j.checkStyle()
}

func (j *judge) decide() error {
	if j.decided {
		return nil
	}
	j.decided = true
	if err := j.checkStyle(); err != nil {
		return err
	}
	j.warnOfUnknownWords()
	return nil
}

func (j *judge) checkStyle() error {
	const orElse = "or use --as-is to tag it as it stands"
	sign := j.sample.NotSentences()
	if sign != nil && sign.Name == signs.SGML.Name {
		return fmt.Errorf("%s: this is %s, not plain text; %s, %s", j.file, sign.Name, sign.Remedy, orElse)
	}
	sign = j.sample.UnknownTo(j.model.Knows)
	if sign != nil {
		return fmt.Errorf("%s: the text has %s, unlike the model's; pass it through %s, %s",
			j.file, sign.Name, sign.Remedy, orElse)
	}
	return nil
}

func (j *judge) warnOfUnknownWords() {
	words := textio.AppendWords(nil, strings.Join(j.sample, " "))
	unknown := 0
	for _, word := range words {
		if !j.model.Knows(word) {
			unknown++
		}
	}
	if len(j.sample) >= signs.Many && 2*unknown > len(words) {
		j.cmd.Warnf("%d%% of the first words are unknown to the model; is it one for this language?",
			100*unknown/len(words))
	}
}
