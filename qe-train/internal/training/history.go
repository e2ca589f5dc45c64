package training

import (
	"cmp"
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/app/dataset"
	"github.com/shortlist-mt/shortlist/internal/format/stamp"
	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/qe"
)

// A history is what the training records tell of how their features were made.
type history struct {
	sample           dataset.Sample
	parser           jsontext.Parser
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

func (h *history) add(row dataset.Row) {
	h.rows++
	if row.StartList {
		h.sample.Add(row.Record)
	}
	s := stamp.Of(row.Record, &h.parser)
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
	origin := h.sample.Origin()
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
