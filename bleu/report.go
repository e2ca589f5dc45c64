package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/testset"
	"github.com/shortlist-mt/shortlist/pkg/metric"
)

// A report lays out scores as the rows of a summary.
type report struct {
	set              *testset.Set
	system, baseline [][][]float64 // by metric and sentence; baseline may be nil
	table            bool
	sacreBLEUP       bool
}

func (r *report) corpus(resamples int, seed uint64) (rows []cli.Row) {
	for k, m := range r.set.Metrics {
		sum, signature := m.Sum(r.system[k]), m.Signature()
		row := cli.Row{}.With("metric", m.Name()).With("score", testset.Rounded(m.Score(sum)))
		if r.baseline != nil {
			c := metric.Compare(m, r.system[k], r.baseline[k], resamples, seed)
			signature += fmt.Sprintf("|bs:%d|seed:%d", resamples, seed)
			if r.sacreBLEUP {
				c.P = c.SacreBLEUP
				signature += "|p:sacrebleu"
			}
			row = append(row, comparison(c)...)
		}
		if !r.table || r.baseline == nil { // a table of both is too wide to read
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
	row := cli.Row{}.With("baseline", testset.Rounded(c.Baseline)).With("difference", testset.Rounded(c.Score-c.Baseline)).
		With("interval", testset.AllRounded(c.DifferenceInterval[:]))
	row = append(row, cli.Field{Name: "p", Value: math.Round(c.P*1e6) / 1e6, Text: fmt.Sprintf("%.3f", max(c.P, 0.001))})
	return row.With("better", percent(c.Better)).With("worse", percent(c.Worse)).With("same", percent(c.Same)).
		With("score_interval", testset.AllRounded(c.ScoreInterval[:])).With("baseline_interval", testset.AllRounded(c.BaselineInterval[:]))
}

// details are fields of their own in JSON. They differ from metric to metric, so a table has them in one cell.
func (r *report) details(details []metric.Detail) (row cli.Row) {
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
	if r.table {
		return cli.Row{}.With("details", strings.Join(cell, ", "))
	}
	return row
}

func (r *report) sentences() (rows []cli.Row) {
	for sentence := range r.system[0] {
		var id any = r.set.ID(sentence).String()
		if line, numbered := r.set.ID(sentence).Line(); numbered {
			id = line
		}
		for k, m := range r.set.Metrics {
			row := cli.Row{}.With("id", id).With("metric", m.Name()).With("score", testset.Rounded(m.SentenceScore(r.system[k][sentence])))
			if r.baseline != nil {
				row = row.With("baseline", testset.Rounded(m.SentenceScore(r.baseline[k][sentence])))
			}
			rows = append(rows, row.With("signature", m.Signature()+"|level:sentence"))
		}
	}
	return rows
}

func (r *report) oracle() (rows []cli.Row) {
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
