package scoring

import (
	"errors"
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// judgedPairs are enough to see how a text is written, and few enough to refuse it early.
const judgedPairs = 50

// A judge looks at the first record of the first lists, to refuse text that is unlike the model's.
type judge struct {
	job              *Job
	file             string
	sources, targets signs.Sample
	done             bool
}

func (j *judge) observe(b *filter.Batch) error {
	for _, list := range b.Lists() {
		if j.done {
			break
		}
		j.file = b.File
		j.sources.Add(list[0].Source)
		j.targets.Add(list[0].Text)
		if max(len(j.sources), len(j.targets)) == judgedPairs {
			return j.finish()
		}
	}
	return nil
}

// finish gives the verdict, once.
func (j *judge) finish() error {
	if j.done {
		return nil
	}
	j.done = true
	if !j.job.AsIs {
		if err := j.refusal(); err != nil {
			return fmt.Errorf("%s: %w, or use --as-is to align them as they stand", j.file, err)
		}
	}
	model := j.job.Model
	unknown := max(unknownShare(j.sources, model.KnowsSource), unknownShare(j.targets, model.KnowsTarget))
	if unknown > 0.2 {
		j.job.Command.Warnf("%.0f%% of the words on one side are unknown to the model; "+
			"is the text tokenised and cased like its training text?", 100*unknown)
	}
	return nil
}

func (j *judge) refusal() error {
	model := j.job.Model
	// Each side must fit the other's vocabulary far better than its own.
	const margin = 0.25
	if unknownShare(j.sources, model.KnowsSource) > unknownShare(j.sources, model.KnowsTarget)+margin &&
		unknownShare(j.targets, model.KnowsTarget) > unknownShare(j.targets, model.KnowsSource)+margin {
		return errors.New("the sources and the texts are each in the other's language; swap them")
	}
	if sign := j.sources.UnknownTo(model.KnowsSource); sign != nil {
		return fmt.Errorf("the sources have %s, unlike the model's; pass them through %s", sign.Name, sign.Remedy)
	}
	if sign := j.targets.UnknownTo(model.KnowsTarget); sign != nil {
		return fmt.Errorf("the texts have %s, unlike the model's; pass them through %s", sign.Name, sign.Remedy)
	}
	return nil
}

func unknownShare(sample signs.Sample, knows func(word string) bool) float64 {
	words, unknown := 0, 0
	for _, sentence := range sample {
		for _, word := range textio.AppendWords(nil, sentence) {
			words++
			if !knows(word) {
				unknown++
			}
		}
	}
	return float64(unknown) / float64(max(words, 1))
}
