package extraction

import (
	"errors"
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/format/stamp"
	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/pkg/qe"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A worker has the scratch space of one goroutine.
type worker struct {
	*job
	extractors map[selection]*extractor
	values     []float64
	parser     jsontext.Parser
}

type extractor struct {
	*qe.Extractor
	names []string
}

func (w *worker) extractor(s selection) (*extractor, error) {
	if w.extractors[s] == nil {
		e, err := s.extractor(w.resources)
		if err != nil {
			return nil, err
		}
		w.extractors[s] = &extractor{e, e.Names()}
	}
	return w.extractors[s], nil
}

func (w *worker) extract(b *filter.Batch) error {
	for first, list := range b.Lists() {
		var agreements []float64
		for i := range list {
			r := &list[i]
			s := w.selectionFor(r)
			e, err := w.extractor(s)
			if err != nil {
				return err
			}
			pair, err := w.pairOf(r, s)
			if s.comparing {
				if agreements == nil {
					agreements = agreementsIn(list)
				}
				pair.Agreement = agreements[i]
			}
			if err == nil {
				w.values, err = e.Append(w.values[:0], pair)
			}
			if err == nil {
				b.Out, err = w.appendOutput(b.Out, r, e.names)
			}
			if err != nil {
				return b.Errorf(first+i, "%w", err)
			}
		}
	}
	return nil
}

func agreementsIn(list []record.Record) []float64 {
	texts := make([]string, len(list))
	for i := range list {
		texts[i] = list[i].Text
	}
	return qe.Agreements(texts)
}

func (w *worker) pairOf(r *record.Record, s selection) (pair qe.Pair, err error) {
	if !r.HasSource {
		return pair, errors.New("the record has no source; add it with nbest-read --source")
	}
	pair = qe.Pair{Source: r.Source, Target: r.Text}
	for _, logProb := range r.DecoderScores() {
		pair.LogProbs = append(pair.LogProbs, logProb.Float())
	}
	if s.set == qe.All {
		err = w.tag(&pair, r)
	}
	return pair, err
}

func (w *worker) appendOutput(out []byte, r *record.Record, names []string) ([]byte, error) {
	if w.Table {
		for _, value := range w.values {
			out = append(record.Rounded(value).Append(out), '\t')
		}
		return append(out[:len(out)-1], '\n'), nil
	}
	for k, name := range names {
		r.AddFeature(name, record.Rounded(w.values[k]))
	}
	if name, found := r.RepeatedFeature(); found {
		return nil, fmt.Errorf("the feature %s is already there; "+
			"start from records that have not been through qe-features, or use --to table", name)
	}
	if w.resources != nil {
		stamp.Stamp{
			Resources:      w.resources.ID(),
			SourceInCorpus: w.resources.InCorpus(r.Source),
			TextInCorpus:   w.resources.InCorpus(r.Text),
		}.Put(r, &w.parser)
	}
	return r.AppendJSON(out), nil
}
