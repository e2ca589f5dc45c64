package dataset

import (
	"cmp"
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/format/stamp"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/qe"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A sample is the first sentences of the input, one for each list.
type sample struct{ sources, targets signs.Sample }

func (s *sample) add(r *record.Record) {
	s.sources.Add(r.Source)
	s.targets.Add(r.Text)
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

// check returns an error if the sample is not tokenised like a model's training records.
func (s *sample) check(trained qe.Origin) error {
	check := func(name, form, wanted string) error {
		if form == "" || wanted == "" || form == wanted {
			return nil
		}
		return fmt.Errorf("the %s are %s, but the model was trained on %s ones; "+
			"use tokenize for both or for neither, or give --allow-unlike", name, form, wanted)
	}
	return cmp.Or(check("sources", formOf(s.sources), trained.Source),
		check("translations", formOf(s.targets), trained.Target))
}

// checkResources returns an error if a record's features come from other resources than a model's.
func checkResources(r *record.Record, trained qe.Origin) error {
	if own := stamp.Of(r).Resources; own != "" && trained.Resources != "" && own != trained.Resources {
		return fmt.Errorf("the model was trained with other resources (%s) than made these features (%.40s); "+
			"name those with qe-features --resources, or give --allow-unlike", trained.Resources, own)
	}
	return nil
}

// A history is what the training records tell of how their features were made.
type history struct {
	sample
	rows             int
	resources, other string // the first ID, and another if there is one
	source, target   overlap
}

// An overlap counts the rows that have a sentence of the resources' corpus.
type overlap struct{ all, long int }

func (o *overlap) add(sentence string) {
	const short = 5 // words; such sentences recur by chance
	o.all++
	if textio.CountWords(sentence) > short {
		o.long++
	}
}

func (h *history) add(row Row) {
	h.rows++
	if row.StartList {
		h.sample.add(row.Record)
	}
	s := stamp.Of(row.Record)
	h.resources = cmp.Or(h.resources, s.Resources)
	if s.Resources != "" && s.Resources != h.resources {
		h.other = s.Resources
	}
	if s.SourceInCorpus {
		h.source.add(row.Record.Source)
	}
	if s.TextInCorpus {
		h.target.add(row.Record.Text)
	}
}

func (h *history) origin() qe.Origin {
	origin := qe.Origin{Source: formOf(h.sources), Target: formOf(h.targets)}
	if h.other == "" {
		origin.Resources = h.resources
	}
	return origin
}

// check returns an error if the features from resources would teach a model what new text will not bear out.
func (h *history) check(choice Choice) error {
	if h.other != "" && !choice.AllowUnlike {
		return fmt.Errorf("the records' features were made with different resources (%.40s and %.40s); "+
			"give qe-features the same --resources for all, or give --allow-unlike", h.resources, h.other)
	}
	leak := func(name string, o overlap) error {
		const tolerated = 20 // one row in so many
		if choice.AllowOverlap || o.long < 2 || o.long*tolerated <= h.rows {
			return nil
		}
		return fmt.Errorf("%d%% of the training %s are in the resources' corpus, "+
			"so their features are unlike those of new text; "+
			"leave them out of the corpus given to qe-prepare, or give --allow-overlap", 100*o.all/h.rows, name)
	}
	return cmp.Or(leak("sources", h.source), leak("translations", h.target))
}
