package scoring

import (
	"cmp"
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/format/stamp"
	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// checkSample returns an error if the sample is not tokenised like the model's training records.
func (p *Predictor) checkSample() error {
	check := func(name, form, wanted string) error {
		if form == "" || wanted == "" || form == wanted {
			return nil
		}
		return fmt.Errorf("the %s are %s, but the model was trained on %s ones; "+
			"use tokenize for both or for neither, or give --allow-unlike", name, form, wanted)
	}
	found := p.sample.Origin()
	return cmp.Or(check("sources", found.Source, p.origin.Source), check("translations", found.Target, p.origin.Target))
}

// checkResources returns an error if a record's features come from other resources than the model's.
func (p *Predictor) checkResources(r *record.Record, parser *jsontext.Parser) error {
	if p.origin.Resources == "" {
		return nil
	}
	own := stamp.Of(r, parser).Resources
	if own == "" || own == p.origin.Resources {
		return nil
	}
	return fmt.Errorf("the model was trained with other resources (%s) than made these features (%.40s); "+
		"name those with qe-features --resources, or give --allow-unlike", p.origin.Resources, own)
}

func (p *Predictor) checkText(b *filter.Batch) error {
	if p.sample.Full() {
		return nil
	}
	for _, list := range b.Lists() {
		p.sample.Add(&list[0])
	}
	return p.checkSample()
}
