// Package summary lays out scores as the rows that bleu prints.
package summary

import (
	"fmt"
	"math"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/testset"
	"github.com/shortlist-mt/shortlist/pkg/metric"
)

// A Report holds the statistics of a system, and perhaps of its baseline.
type Report struct {
	Table      bool // the rows are for a person to read
	SacreBLEUP bool // give the p of sacreBLEU's test

	set              *testset.Set
	system, baseline [][][]float64 // by metric and sentence; baseline may be nil
}

// Read measures the first depth hypotheses of each list in the files, and the baseline's file unless that is "".
func (r *Report) Read(set *testset.Set, paths []string, depth int, baseline string) (err error) {
	r.set = set
	r.system, err = set.ReadAll(paths, depth)
	if err != nil || baseline == "" {
		return err
	}
	r.baseline, err = set.ReadAll([]string{baseline}, 1)
	return err
}

// Corpus returns a row for each metric. A baseline is compared by the paired bootstrap.
func (r *Report) Corpus(resamples int, seed uint64) (rows []cli.Row) {
	for k, m := range r.set.Metrics {
		sum := m.Sum(r.system[k])
		signature := m.Signature()
		row := cli.Row{}.With("metric", m.Name()).With("score", testset.Rounded(m.Score(sum)))
		if r.baseline != nil {
			c := metric.Compare(m, r.system[k], r.baseline[k], resamples, seed)
			signature += fmt.Sprintf("|bs:%d|seed:%d", resamples, seed)
			if r.SacreBLEUP {
				c.P = c.SacreBLEUP
				signature += "|p:sacrebleu"
			}
			row = append(row, comparison(c)...)
		}
		if !r.Table || r.baseline == nil { // a table of both is too wide to read
			row = append(row, r.details(m.Details(sum))...)
		}
		rows = append(rows, row.With("signature", signature))
	}
	return rows
}

func comparison(c metric.Comparison) cli.Row {
	percent := func(sentences int) float64 {
		return testset.Rounded(100 * float64(sentences) / float64(c.Better+c.Worse+c.Same))
	}
	return cli.Row{
		{Name: "baseline", Value: testset.Rounded(c.Baseline)},
		{Name: "difference", Value: testset.Rounded(c.Score - c.Baseline)},
		{Name: "interval", Value: testset.AllRounded(c.DifferenceInterval[:])},
		{Name: "p", Value: math.Round(c.P*1e6) / 1e6, Text: fmt.Sprintf("%.3f", max(c.P, 0.001))},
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
		var id any = r.set.ID(sentence).String()
		if line, numbered := r.set.ID(sentence).Line(); numbered {
			id = line
		}
		for k, m := range r.set.Metrics {
			score := m.SentenceScore(r.system[k][sentence])
			row := cli.Row{}.With("id", id).With("metric", m.Name()).With("score", testset.Rounded(score))
			if r.baseline != nil {
				row = row.With("baseline", testset.Rounded(m.SentenceScore(r.baseline[k][sentence])))
			}
			rows = append(rows, row.With("signature", m.Signature()+"|level:sentence"))
		}
	}
	return rows
}

// Oracle returns a row for each metric and depth.
func (r *Report) Oracle() (rows []cli.Row) {
	for k, m := range r.set.Metrics {
		longest := 0
		for _, list := range r.system[k] {
			longest = max(longest, len(list)/m.Size())
		}
		depths := oracleDepths(longest)
		for d, score := range metric.Oracle(m, r.system[k], depths) {
			rows = append(rows, cli.Row{}.With("metric", m.Name()).With("depth", depths[d]).
				With("score", testset.Rounded(score)).With("signature", m.Signature()))
		}
	}
	return rows
}

// oracleDepths returns 1, 2, 5, 10, 20, ... and last of all longest.
func oracleDepths(longest int) (depths []int) {
	for power := 1; ; power *= 10 {
		for _, depth := range []int{power, 2 * power, 5 * power} {
			if depth >= longest {
				return append(depths, longest)
			}
			depths = append(depths, depth)
		}
	}
}
