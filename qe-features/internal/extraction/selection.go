package extraction

import (
	"github.com/shortlist-mt/shortlist/pkg/qe"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A selection is the features that a record gets.
type selection struct {
	set                qe.FeatureSet
	comparing, decoder bool
}

// selectionFor leaves out the features that a record lacks the tags or the scores for.
func (j *job) selectionFor(r *record.Record) selection {
	scored := len(r.DecoderScores()) > 0
	s := selection{set: j.Set, comparing: scored}
	if j.GlassBox != nil {
		s.comparing = *j.GlassBox
	}
	s.decoder = s.comparing && scored
	if j.Set == qe.All && !j.hasTagFiles() && !(r.Tags.Present && r.SourceTags.Present) {
		s.set = qe.Untagged
	}
	return s
}

func (s selection) extractor(resources *qe.Resources) (*qe.Extractor, error) {
	e, err := qe.NewExtractor(s.set, resources)
	if err != nil {
		return nil, err
	}
	if s.comparing {
		e.AddComparing()
	}
	if s.decoder {
		e.AddDecoder()
	}
	return e, nil
}
