package scorer

import (
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/app/judge"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// refusal finds keys that no flag has explained, and text unlike the model's.
func (s *Scorer) refusal(file string) error {
	sample := s.judge.Text
	if s.field == "source" {
		sample = s.judge.Source
	}
	if !s.keys {
		if _, err := s.cmd.Keys(file, sample); err != nil {
			return err
		}
	}
	if s.asIs {
		return nil
	}
	var knows func(string) bool
	if vocabulary, listsWords := s.model.(lm.Vocabulary); listsWords {
		knows = vocabulary.Knows
	}
	return judge.Unlike(file, s.field, sample, knows)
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
