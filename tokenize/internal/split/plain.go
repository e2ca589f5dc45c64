package split

import (
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
)

func sampleOf(b *filter.Batch) (sample signs.Sample) {
	for i := range b.Records {
		sample.Add(b.Records[i].Text)
	}
	return sample
}

// rewriteLines writes plain text. If it is keyed, the keys stay as they are.
func rewriteLines(b *filter.Batch, rewrite func(string) string, keyed bool) {
	place := signs.NoKeys
	if keyed {
		place = sampleOf(b).KeyPlace()
	}
	for i := range b.Records {
		key, words := place.Cut(b.Records[i].Text)
		line := rewrite(words)
		switch {
		case key != "" && place == signs.Leading:
			line = key + " " + line
		case key != "":
			line += " (" + key + ")"
		}
		b.Out = append(append(b.Out, line...), '\n')
	}
}

// checkPlain refuses markup and keys that would pass for words once they were split.
func checkPlain(b *filter.Batch, tokenize func(string) string, keyed bool) error {
	const orElse = "or split everything with --from text"
	sample := sampleOf(b)
	sign := sample.NotSentences()
	if sign != nil {
		return fmt.Errorf("%s: this is %s, not plain text; %s, %s", b.File, sign.Name, sign.Remedy, orElse)
	}
	place := sample.Keys()
	if keyed || place == signs.NoKeys || len(sample) < signs.Many {
		return nil
	}
	for _, line := range sample {
		key, _ := place.Cut(line)
		if place == signs.Trailing || tokenize(key) != key {
			return fmt.Errorf("%s: the lines have utterance keys, such as %.40q; keep them whole with --keys, %s",
				b.File, key, orElse)
		}
	}
	return nil
}
