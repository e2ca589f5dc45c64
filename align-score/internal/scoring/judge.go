package scoring

import (
	"cmp"
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/app/judge"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
)

// refusal finds sides that are swapped, or unlike the model's.
func (j *Job) refusal(file string, sources, targets signs.Sample) error {
	if j.AsIs {
		return nil
	}
	// Each side must fit the other's vocabulary far better than its own.
	const margin = 0.25
	unknown, model := judge.UnknownShare, j.Model
	if unknown(sources, model.KnowsSource) > unknown(sources, model.KnowsTarget)+margin &&
		unknown(targets, model.KnowsTarget) > unknown(targets, model.KnowsSource)+margin {
		return fmt.Errorf("%s: the sources and the texts are each in the other's language; swap them, "+
			"or use --as-is to align them as they stand", file)
	}
	return cmp.Or(judge.Unlike(file, "source", sources, model.KnowsSource),
		judge.Unlike(file, "text", targets, model.KnowsTarget))
}

func (j *Job) warnOfUnknownWords(sources, targets signs.Sample) {
	unknown := max(judge.UnknownShare(sources, j.Model.KnowsSource), judge.UnknownShare(targets, j.Model.KnowsTarget))
	if unknown > 0.2 {
		j.Command.Warnf("%.0f%% of the words on one side are unknown to the model; "+
			"is the text tokenised and cased like its training text?", 100*unknown)
	}
}
