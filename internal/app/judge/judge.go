// Package judge looks at the first sentences of a filter's input, to refuse a
// text that is not written as its model's was.
package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// enough sentences show how a text is written, and are few enough to refuse it early.
const enough = 50

// A Judge samples the first record of each list. Call Observe from a stage's Collect.
type Judge struct {
	Text, Source signs.Sample // of those fields

	refusal func(file string) error
}

// New returns a judge that asks refusal about its samples after each batch,
// so that a short input is refused before any of it is written.
func New(refusal func(file string) error) *Judge { return &Judge{refusal: refusal} }

// Observe takes in a batch, unless the samples are full.
func (j *Judge) Observe(b *filter.Batch) error {
	if j.Done() {
		return nil
	}
	for _, list := range b.Lists() {
		if j.Done() {
			break
		}
		j.Text.Add(textio.TrimMarkers(list[0].Text))
		j.Source.Add(textio.TrimMarkers(list[0].Source))
	}
	return j.refusal(b.File)
}

// Done reports whether the samples are full.
func (j *Judge) Done() bool { return max(len(j.Text), len(j.Source)) == enough }

// Unlike returns an error if the sample is markup, or has words that a model
// lacks only because its own text was prepared in another way. knows may be nil.
func Unlike(file, what string, sample signs.Sample, knows func(word string) bool) error {
	const orElse = "or use --as-is to take it as it stands"
	if sign := sample.NotSentences(); sign != nil && sign.Name == signs.SGML.Name {
		return fmt.Errorf("%s: this is %s, not plain text; %s, %s", file, sign.Name, sign.Remedy, orElse)
	}
	if knows == nil {
		return nil
	}
	if sign := sample.UnknownTo(knows); sign != nil {
		return fmt.Errorf("%s: the %s has %s, unlike the model's; pass it through %s, %s",
			file, what, sign.Name, sign.Remedy, orElse)
	}
	return nil
}

// UnknownShare returns the share of the sample's words that a model lacks.
func UnknownShare(sample signs.Sample, knows func(word string) bool) float64 {
	words := textio.AppendWords(nil, strings.Join(sample, " "))
	unknown := len(slices.DeleteFunc(slices.Clone(words), knows))
	return float64(unknown) / float64(max(len(words), 1))
}
