package dataset

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/pkg/qe"
	"github.com/shortlist-mt/shortlist/pkg/record"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// A Choice says which features to train on, by shell patterns. A table's columns also go by their numbers.
type Choice struct {
	Use, Drop []string // no Use means all
	PerWord   []string // features that enter divided by the length too

	AllowOverlap bool // of the records with the resources' corpus
	AllowUnlike  bool // resources, from one record to another
}

// LanguageModels matches what our programs and the usual decoders call such scores.
var LanguageModels = []string{"*LM*", "lm*", "NGRAM*", "MIX*", "*LogProb"}

// A chooser applies a Choice, and notes the patterns that have matched.
type chooser struct {
	Choice
	matched map[string]bool
}

func (c *chooser) matches(patterns []string, names ...string) (found bool) {
	for _, pattern := range patterns {
		for _, name := range names {
			if ok, _ := path.Match(pattern, name); name != "" && (ok || pattern == name) {
				c.matched[pattern], found = true, true
			}
		}
	}
	return found
}

func (c *chooser) wants(names ...string) bool {
	used, dropped := c.matches(c.Use, names...), c.matches(c.Drop, names...)
	return (used || len(c.Use) == 0) && !dropped
}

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
		g.byFeature[name], g.series = own, append(g.series, own...)
	}
	for _, s := range own {
		value, err := s.Value(r)
		if err != nil {
			return err
		}
		s.rows, s.values = append(s.rows, row), append(s.values, value)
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
			if column.PerWord = "text"; strings.Contains(name, "Source") {
				column.PerWord = "source"
			}
			own = append(own, &series{Column: column})
		}
	}
	return own
}

// Examples reads the labelled rows: the tables' columns, then the records'.
func (in *Input) Examples(choice Choice) (qe.Examples, error) {
	var examples qe.Examples
	g := gatherer{chooser: &chooser{choice, map[string]bool{}}, byFeature: map[string][]*series{}}
	columns := slices.DeleteFunc(slices.Clone(in.columns), func(c column) bool {
		return !g.wants(c.Name, strconv.Itoa(c.Index+1)) || c.isKey() && len(choice.Use) == 0
	})
	values, err := valuesOf(columns)
	if err != nil {
		return examples, err
	}
	in.warnOfGaps(columns, values)
	for _, c := range columns {
		examples.Columns = append(examples.Columns, c.Column)
	}
	var history history
	err = in.Each(func(row Row) error {
		cells := make([]float64, len(columns))
		for k := range cells {
			cells[k] = values[k][row.Number]
		}
		history.add(row)
		if row.StartList {
			examples.ListStarts = append(examples.ListStarts, row.Number)
		}
		examples.Rows, examples.Labels = append(examples.Rows, cells), append(examples.Labels, row.Label)
		return g.add(row.Record, row.Number)
	})
	if err != nil {
		return examples, err
	}
	for _, pattern := range slices.Concat(choice.Use, choice.Drop) {
		if !g.matched[pattern] {
			return examples, cli.Usagef("no feature matches %q; check the names given to --features and --drop",
				pattern)
		}
	}
	if err := in.appendSeries(&examples, g.series); err != nil {
		return examples, err
	}
	if len(examples.Columns) == 0 {
		return examples, errors.New("there are no features to train on; " +
			"add some with qe-features or, if the input is a table, name it with --table")
	}
	examples.Origin = history.origin()
	if slices.ContainsFunc(examples.Columns, qe.Column.FromResources) {
		err = history.check(choice)
	}
	return examples, err
}

// appendSeries makes a column of each series. One that some records lack is sparse, as in tune.
func (in *Input) appendSeries(examples *qe.Examples, all []*series) error {
	const rarest = 100 // one record in so many
	var sparse, rare []string
	for _, s := range all {
		if len(s.rows) < len(examples.Rows) && s.isDense() {
			return fmt.Errorf("only %d of the %d records have the feature %s; "+
				"pass them all through the same programs, or leave it out with --drop", len(s.rows),
				len(examples.Rows), s.Name)
		}
		if len(s.rows)*rarest < len(examples.Rows) {
			rare = append(rare, s.Name)
			continue
		}
		if s.Sparse = len(s.rows) < len(examples.Rows); s.Sparse {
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
		in.cmd.Warnf("some records lack %s, which counts as 0 there", someOf(sparse))
	}
	if rare != nil {
		in.cmd.Warnf("fewer than one record in %d has %s, which is left out", rarest, someOf(rare))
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
	if names = slices.Compact(names); len(names) > 1 {
		return fmt.Sprintf("%s (and %d more)", names[0], len(names)-1)
	}
	return names[0]
}
