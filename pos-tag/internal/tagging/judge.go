package tagging

import (
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/app/judge"
	"github.com/shortlist-mt/shortlist/internal/app/treebank"
	"github.com/shortlist-mt/shortlist/internal/format/tagfield"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/pkg/tagger"
)

// An inspector refuses a text whose words are not the model's kind.
type inspector struct {
	*judge.Judge
	model *tagger.Model
	field tagfield.Field
	plain treebank.PlainCheck
}

func newInspector(model *tagger.Model, field tagfield.Field) *inspector {
	in := &inspector{model: model, field: field}
	in.Judge = judge.New(func(file string) error { return judge.Unlike(file, "text", in.sample(), model.Knows) })
	return in
}

func (in *inspector) sample() signs.Sample {
	if in.field == tagfield.Source {
		return in.Source
	}
	return in.Text
}

func (in *inspector) inspect(b *filter.Batch) error {
	if in.Done() {
		return nil
	}
	for i, list := range b.Lists() {
		sentence, _ := in.field.Of(&list[0])
		if in.plain.Fails(sentence) {
			return b.Errorf(i, "this is CoNLL-U, not one sentence a line; to measure accuracy on it, use --gold")
		}
	}
	return in.Observe(b)
}

func (in *inspector) warnOfUnknownWords(cmd *cli.Command) {
	unknown := judge.UnknownShare(in.sample(), in.model.Knows)
	if len(in.sample()) >= signs.Many && unknown > 0.5 {
		cmd.Warnf("%.0f%% of the first words are unknown to the model; is it one for this language?", 100*unknown)
	}
}
