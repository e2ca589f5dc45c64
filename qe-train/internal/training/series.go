package training

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/pkg/qe"
	"github.com/shortlist-mt/shortlist/pkg/record"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// A series is the values of one of the records' columns, in the rows that have it.
type series struct {
	qe.Column
	rows   []int
	values []float64
}

// A gatherer learns the records' columns as they come.
type gatherer struct {
	*chooser
	series    []*series
	byFeature map[string][]*series
}

func (g *gatherer) add(r *record.Record, row int) error {
	for _, feature := range r.Features {
		if err := g.addFeature(r, feature.Name, len(feature.Values), row); err != nil {
			return err
		}
	}
	if r.Score.IsSet() && r.Feature(weights.DecoderScore) == nil {
		return g.addFeature(r, weights.DecoderScore, 1, row)
	}
	return nil
}

func (g *gatherer) addFeature(r *record.Record, name string, count, row int) error {
	own, known := g.byFeature[name]
	if !known {
		own = g.newSeries(name, count)
		g.byFeature[name] = own
		g.series = append(g.series, own...)
	}
	for _, s := range own {
		value, err := s.Value(r)
		if err != nil {
			return err
		}
		s.rows = append(s.rows, row)
		s.values = append(s.values, value)
	}
	return nil
}

func (g *gatherer) newSeries(name string, count int) (own []*series) {
	if !g.wants(name) {
		return nil
	}
	for index := range count {
		column := qe.Column{Name: name, Index: index, Count: count}
		own = append(own, &series{Column: column})
		if g.matches(g.PerWord, name) {
			column.PerWord = "text"
			if strings.Contains(name, "Source") {
				column.PerWord = "source"
			}
			own = append(own, &series{Column: column})
		}
	}
	return own
}

// appendSeries makes a column of each series. One that some records lack is sparse, as in tune.
func appendSeries(cmd *cli.Command, examples *qe.Examples, all []*series) error {
	const rarest = 100 // one record in so many
	var sparse, rare []string
	for _, s := range all {
		if len(s.rows) < len(examples.Rows) && s.isDense() {
			return fmt.Errorf("only %d of the %d records have the feature %s; "+
				"pass them all through the same programs, or leave it out with --drop",
				len(s.rows), len(examples.Rows), s.Name)
		}
		if len(s.rows)*rarest < len(examples.Rows) {
			rare = append(rare, s.Name)
			continue
		}
		s.Sparse = len(s.rows) < len(examples.Rows)
		if s.Sparse {
			sparse = append(sparse, s.Name)
		}
		k := len(examples.Columns)
		examples.Columns = append(examples.Columns, s.Column)
		for i := range examples.Rows {
			examples.Rows[i] = append(examples.Rows[i], 0)
		}
		for j, i := range s.rows {
			examples.Rows[i][k] = s.values[j]
		}
	}
	if sparse != nil {
		cmd.Warnf("some records lack %s, which counts as 0 there", someOf(sparse))
	}
	if rare != nil {
		cmd.Warnf("fewer than one record in %d has %s, which is left out", rarest, someOf(rare))
	}
	return nil
}

// isDense reports whether the feature is one that a record cannot lack for being 0.
func (s *series) isDense() bool {
	matches := func(pattern string) bool {
		found, _ := path.Match(pattern, s.Name)
		return found
	}
	isLanguageModel := slices.ContainsFunc(LanguageModels, matches) && !strings.Contains(s.Name, "_")
	return isLanguageModel || s.FromResources() || s.Name == weights.DecoderScore
}

func someOf(names []string) string {
	names = slices.Compact(names)
	if len(names) > 1 {
		return fmt.Sprintf("%s (and %d more)", names[0], len(names)-1)
	}
	return names[0]
}
