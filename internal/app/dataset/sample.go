package dataset

import (
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/pkg/qe"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A Sample is the first sentences of the input, one for each list.
type Sample struct{ sources, targets signs.Sample }

// Add takes the sentences of a record in, unless the sample is full.
func (s *Sample) Add(r *record.Record) {
	s.sources.Add(r.Source)
	s.targets.Add(r.Text)
}

// Full reports whether more records would change nothing.
func (s *Sample) Full() bool { return len(s.targets) == signs.SampleSize }

// Origin says how each side was tokenised, as far as that shows.
func (s *Sample) Origin() qe.Origin {
	return qe.Origin{Source: formOf(s.sources), Target: formOf(s.targets)}
}

func formOf(s signs.Sample) string {
	const fewest = 3 // one sentence may well end in an abbreviation
	switch {
	case len(s) >= fewest && s.Tokenised():
		return "tokenised"
	case len(s) >= fewest && s.Raw():
		return "untokenised"
	}
	return ""
}
