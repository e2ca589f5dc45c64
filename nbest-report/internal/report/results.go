package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A column holds the scores that can be compared: those of one metric, made with the same settings.
type column struct {
	Metric   string
	Settings string // those in which it differs from the metric's other columns

	signature string
}

// holds takes a score with no signature, such as a figure typed in from a paper, to fit.
func (c column) holds(s *score) bool {
	return s.Metric == c.Metric && (s.Signature == c.signature || s.Signature == "" || c.signature == "")
}

// columns also tells each score which is its own.
func (r *Report) columns() (columns []column) {
	for _, system := range r.systems {
		for _, s := range system.Value {
			s.column = slices.IndexFunc(columns, func(c column) bool { return c.holds(s) })
			if s.column < 0 {
				s.column = len(columns)
				columns = append(columns, column{Metric: s.Metric})
			}
			columns[s.column].signature = cmp.Or(columns[s.column].signature, s.Signature)
		}
	}
	for i, c := range columns {
		shared := func(setting string) bool {
			return !slices.ContainsFunc(columns, func(other column) bool {
				return other.Metric == c.Metric && !slices.Contains(strings.Split(other.signature, "|"), setting)
			})
		}
		columns[i].Settings = strings.Join(slices.DeleteFunc(strings.Split(c.signature, "|"), shared), " ")
	}
	return columns
}

// results is the table of systems by metrics.
type results struct {
	Columns    []column
	Rows       []resultRow
	Signatures []string
	Baselines  []string
	HasShares  bool
	Axis       axis // of the first column's differences, in percent of a cell
}

type resultRow struct {
	Label   string
	Cells   []cell
	First   *score // the score in the first column, if it was compared
	Against string
	Share   *float64 // of the oracle's gain in the first column, or nil
}

type cell struct {
	Score *score
	Best  bool
}

// Results returns nil if there are no scores.
func (r *Report) Results() *results {
	if len(r.systems) == 0 {
		return nil
	}
	t := &results{Columns: r.columns()}
	extent := []float64{0}
	for _, system := range r.systems {
		row := resultRow{Label: system.Label, Cells: make([]cell, len(t.Columns))}
		for _, s := range system.Value {
			row.Cells[s.column] = cell{s, r.isBest(s)}
			t.Signatures = appendNew(t.Signatures, s.Signature)
		}
		first := row.Cells[0].Score
		row.Share = r.shareOf(first)
		t.HasShares = t.HasShares || row.Share != nil
		if first != nil && first.Baseline != nil {
			row.First = first
			row.Against = cmp.Or(r.baselineOf(first, system.Value), fmt.Sprintf("a baseline of %.2f", *first.Baseline))
			t.Baselines = appendNew(t.Baselines, row.Against)
			extent = append(extent, first.Interval...)
		}
		t.Rows = append(t.Rows, row)
	}
	t.Axis = newAxis(extent, 5, 95)
	return t
}

func (r *Report) shareOf(s *score) *float64 {
	if s == nil {
		return nil
	}
	o := r.oracleOf(s)
	if o == nil {
		return nil
	}
	return o.share(s)
}

// isBest reports whether a score has rivals in its column, and none beats it.
func (r *Report) isBest(s *score) bool {
	rivals := 0
	for _, system := range r.systems {
		other := system.Value.by(s.Metric)
		if other == nil || other == s || other.column != s.column {
			continue
		}
		if s.sign*other.Score > s.sign*s.Score {
			return false
		}
		rivals++
	}
	return rivals > 0
}

// baselineOf names the system that has the baseline's scores: bleu records them, but not its file.
// Only --baseline can settle a tie. It returns "" if it cannot tell.
func (r *Report) baselineOf(first *score, all system) string {
	var labels []string
	for _, other := range r.systems {
		differs := func(s *score) bool {
			theirs := other.Value.by(s.Metric)
			return s.Baseline != nil && theirs != nil && !theirs.couldBeBaselineOf(s)
		}
		if other.Value.by(first.Metric) != nil && !slices.ContainsFunc(all, differs) {
			labels = append(labels, other.Label)
		}
	}
	switch {
	case r.Changes != nil && slices.Contains(labels, r.Changes.Baseline):
		return r.Changes.Baseline
	case len(labels) == 1 && len(r.systems) > 1:
		return labels[0]
	}
	o := r.oracleOf(first)
	if o != nil && first.isAgainst(o.FirstBest()) {
		return "first-best"
	}
	return ""
}

// couldBeBaselineOf is false of a system that only ties with the baseline, as its own comparison shows.
func (s *score) couldBeBaselineOf(other *score) bool {
	ties := s.Baseline != nil && *s.Baseline == s.Score && s.Interval[0] != s.Interval[1]
	return s.column == other.column && s.Score == *other.Baseline && !ties
}

// appendNew appends a name unless it is there already, or empty.
func appendNew(names []string, name string) []string {
	if name == "" || slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}
