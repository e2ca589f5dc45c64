// Package report gathers what the programs wrote about an experiment, and lays
// it out as one HTML page that needs no network and no script.
package report

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
)

//go:embed page.html style.css
var assets embed.FS

// A Report is the contents of a page. Its exported fields and methods are what page.html shows.
type Report struct {
	Title      string
	Prediction string // the feature that holds qe-score's prediction
	Sentences  int    // to show with their doubtful words

	Files          []string
	Changes        *changes
	Tunings        group[tuning]
	Perplexities   group[*perplexity]
	Estimators     group[estimator]
	WordEstimators group[wordAccuracy]

	systems group[system]
	oracles group[group[oracle]] // by metric, then by label
	curves  group[curve]
	doubts  group[[]doubted]

	parser jsontext.Parser
}

// A group keeps a value for each label, in the order in which the labels came.
type group[T any] []*labelled[T]

type labelled[T any] struct {
	Label string
	Value T
}

func (g group[T]) has(label string) bool {
	return slices.ContainsFunc(g, func(member *labelled[T]) bool { return member.Label == label })
}

// of returns the label's value, which starts as zero.
func (g *group[T]) of(label string) *T {
	for _, member := range *g {
		if member.Label == label {
			return &member.Value
		}
	}
	member := &labelled[T]{Label: label}
	*g = append(*g, member)
	return &member.Value
}

// FirstMetric returns the metric that the results lead with, or "" if they have none.
func (r *Report) FirstMetric() string {
	switch {
	case len(r.systems) > 0:
		return r.systems[0].Value[0].Metric
	case len(r.oracles) > 0:
		return r.oracles[0].Label
	case len(r.Tunings) > 0:
		return r.Tunings[0].Value.Objective
	}
	return ""
}

// Write writes the page. All text goes through html/template, which escapes it for its place.
func (r *Report) Write(out io.Writer, version string) error {
	page, err := template.New("page.html").Funcs(template.FuncMap{
		"version": func() string { return version },
		"metric":  metricTitle,
		"unit":    unit,
		"signed":  signed,
		"pvalue":  pValue,
		"effect":  func(x float64) string { return minus(fmt.Sprintf("%+.3f", x)) },
		"percent": func(share float64) float64 { return math.Round(1000*share) / 10 },
		"share":   func(share float64) string { return minus(fmt.Sprintf("%.0f%%", 100*share)) },
		"fixed":   func(decimals int, x float64) string { return minus(fmt.Sprintf("%.*f", decimals, x)) },
		"short":   func(x float64) string { return minus(fmt.Sprintf("%.3g", x)) },
	}).ParseFS(assets, "*")
	if err != nil {
		return err
	}
	var html bytes.Buffer
	if err := page.Execute(&html, r); err != nil {
		return err
	}
	_, err = io.WriteString(out, strings.ToValidUTF8(html.String(), "\uFFFD")) // a file's name can be any bytes
	return err
}

func metricTitle(name string) string {
	return strings.ReplaceAll(strings.ToUpper(name), "CHRF", "chrF")
}

// unit is what a metric's users call the items of a test set.
func unit(metric string) string {
	if metric == "wer" || metric == "cer" {
		return "utterance"
	}
	return "sentence"
}

func minus(number string) string {
	return strings.ReplaceAll(number, "-", "−")
}

func signed(x float64) string {
	return minus(fmt.Sprintf("%+.2f", x))
}

func pValue(p float64) string {
	if p < 0.001 {
		return "< 0.001"
	}
	return fmt.Sprintf("%.3f", p)
}
