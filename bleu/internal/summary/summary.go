// Package summary lays out scores as the rows that bleu prints.
package summary

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/testset"
	"github.com/shortlist-mt/shortlist/pkg/metric"
)

// A Report holds the statistics of a system, and perhaps of its baseline.
type Report struct {
	Set       *testset.Set
	Table     bool // the rows are for a person to read
	Bootstrap Bootstrap

	system, baseline [][][]float64 // by metric and sentence; baseline may be nil
}

// Bootstrap is how a system is compared with its baseline.
type Bootstrap struct {
	Resamples  int
	Seed       uint64
	SacreBLEUP bool // give the p of sacreBLEU's test
}

// Read measures the first depth hypotheses of each list in the files, and the baseline's file unless that is "".
func (r *Report) Read(paths []string, depth int, baseline string) (err error) {
	r.system, err = r.Set.ReadAll(paths, depth)
	if err != nil && len(paths) > 1 && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w (the files are read as one; if each is a system, use --per-system)", err)
	}
	if err != nil || baseline == "" {
		return err
	}
	r.baseline, err = r.Set.ReadAll([]string{baseline}, 1)
	return err
}

// Corpus returns a row for each metric.
func (r *Report) Corpus() (rows []cli.Row) {
	for k, m := range r.Set.Metrics {
		sum := m.Sum(r.system[k])
		row := cli.Row{}.With("metric", m.Name()).With("score", testset.Rounded(m.Score(sum)))
		if r.baseline != nil {
			row = append(row, comparison(r.compare(k))...)
		}
		if !r.Table || r.baseline == nil { // a table of both is too wide to read
			row = append(row, r.details(m.Details(sum))...)
		}
		rows = append(rows, row.With("signature", r.signature(m)))
	}
	return rows
}

func (r *Report) compare(k int) metric.Comparison {
	c := metric.Compare(r.Set.Metrics[k], r.system[k], r.baseline[k], r.Bootstrap.Resamples, r.Bootstrap.Seed)
	if r.Bootstrap.SacreBLEUP {
		c.P = c.SacreBLEUP
	}
	return c
}

func (r *Report) signature(m *metric.Metric) string {
	signature := m.Signature()
	if r.baseline == nil {
		return signature
	}
	signature += fmt.Sprintf("|bs:%d|seed:%d", r.Bootstrap.Resamples, r.Bootstrap.Seed)
	if r.Bootstrap.SacreBLEUP {
		signature += "|p:sacrebleu"
	}
	return signature
}

func shownP(p float64) string { return fmt.Sprintf("%.3f", max(p, 0.001)) }

func comparison(c metric.Comparison) cli.Row {
	percent := func(sentences int) float64 {
		return testset.Rounded(100 * float64(sentences) / float64(c.Better+c.Worse+c.Same))
	}
	return cli.Row{
		{Name: "baseline", Value: testset.Rounded(c.Baseline)},
		{Name: "difference", Value: testset.Rounded(c.Score - c.Baseline)},
		{Name: "interval", Value: testset.AllRounded(c.DifferenceInterval[:])},
		{Name: "p", Value: math.Round(c.P*1e6) / 1e6, Text: shownP(c.P)},
		{Name: "better", Value: percent(c.Better)},
		{Name: "worse", Value: percent(c.Worse)},
		{Name: "same", Value: percent(c.Same)},
		{Name: "score_interval", Value: testset.AllRounded(c.ScoreInterval[:])},
		{Name: "baseline_interval", Value: testset.AllRounded(c.BaselineInterval[:])},
	}
}

// details are fields of their own in JSON. They differ from metric to metric, so a table has them in one cell.
func (r *Report) details(details []metric.Detail) (row cli.Row) {
	var cell []string
	for _, d := range details {
		if len(d.Values) == 1 {
			row = row.With(d.Name, testset.Rounded(d.Values[0]))
			cell = append(cell, fmt.Sprintf("%s %.12g", d.Name, math.Round(d.Values[0]*1000)/1000))
		} else {
			row = row.With(d.Name, testset.AllRounded(d.Values))
			if d.Name == "precisions" { // the counts behind them would crowd a table
				cell = append(cell, fmt.Sprintf("%s %.1f", d.Name, d.Values))
			}
		}
	}
	if r.Table {
		return cli.Row{}.With("details", strings.Join(cell, ", "))
	}
	return row
}

// Sentences returns a row for each sentence and metric.
func (r *Report) Sentences() (rows []cli.Row) {
	for sentence := range r.system[0] {
		for k, m := range r.Set.Metrics {
			score := m.SentenceScore(r.system[k][sentence])
			row := cli.Row{}.With("id", ID(r.Set, sentence)).With("metric", m.Name()).With("score", testset.Rounded(score))
			if r.baseline != nil {
				row = row.With("baseline", testset.Rounded(m.SentenceScore(r.baseline[k][sentence])))
			}
			rows = append(rows, row.With("signature", m.Signature()+"|level:sentence"))
		}
	}
	return rows
}

// ID returns a sentence's id as JSON has it: a number or a key.
func ID(set *testset.Set, sentence int) any {
	if line, numbered := set.ID(sentence).Line(); numbered {
		return line
	}
	return set.ID(sentence).String()
}

// Oracle returns a row for each metric and depth.
func (r *Report) Oracle() (rows []cli.Row) {
	for k, m := range r.Set.Metrics {
		depths := metric.OracleDepths(m, r.system[k])
		for d, score := range metric.Oracle(m, r.system[k], depths) {
			rows = append(rows, cli.Row{}.With("metric", m.Name()).With("depth", depths[d]).
				With("score", testset.Rounded(score)).With("signature", m.Signature()))
		}
	}
	return rows
}
