package scorer

import (
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// judgedSentences are enough to see how a text is written, and few enough to refuse it early.
const judgedSentences = 50

// A judge looks at the first hypothesis of the first lists, to refuse a text
// that is not written as the model's was.
type judge struct {
	file   string
	sample signs.Sample
	done   bool
}

func (s *Scorer) observe(b *filter.Batch) error {
	for _, list := range b.Lists() {
		if s.judge.done {
			break
		}
		s.judge.file = b.File
		s.judge.sample.Add(textio.TrimMarkers(s.sentence(&list[0]).Text))
		if len(s.judge.sample) == judgedSentences {
			return s.checkStyle()
		}
	}
	return nil
}

func (s *Scorer) checkStyle() error {
	if s.judge.done {
		return nil
	}
	s.judge.done = true
	file, sample := s.judge.file, s.judge.sample
	if !s.keys {
		if _, err := s.cmd.Keys(file, sample); err != nil {
			return err
		}
	}
	if s.asIs {
		return nil
	}
	const remedy = "or use --as-is to score it as it stands"
	sign := sample.NotSentences()
	if sign != nil && sign.Name == signs.SGML.Name {
		return fmt.Errorf("%s: this is %s, not plain text; %s, %s", file, sign.Name, sign.Remedy, remedy)
	}
	vocabulary, listsWords := s.model.(lm.Vocabulary)
	if !listsWords {
		return nil
	}
	sign = sample.UnknownTo(vocabulary.Knows)
	if sign != nil {
		return fmt.Errorf("%s: the text has %s, unlike the model's; pass it through %s, %s",
			file, sign.Name, sign.Remedy, remedy)
	}
	return nil
}

// takeKeys makes the utterance key in each text its record's id.
func takeKeys(b *filter.Batch) {
	for i := range b.Records {
		r := &b.Records[i]
		_, numbered := r.ID.Line()
		key, words, evident := signs.CutKey(r.Text)
		if numbered && (evident || key != "" && b.PlainText) {
			r.ID, r.Text = record.KeyID(key), words
		}
	}
}
