package report

import (
	"cmp"
	"errors"
	"regexp"

	"github.com/shortlist-mt/shortlist/pkg/metric"
)

const (
	significance = 0.05
	precision    = 1e-4 // of the scores that bleu writes
)

// A score is a line of bleu's output. Baseline is nil unless it was a comparison.
type score struct {
	Metric, Signature string
	Score             float64
	Baseline          *float64
	Difference, P     float64
	Interval          []float64
	ScoreInterval     []float64
	Better, Worse     float64
	Errors            *breakdown // or nil

	sign   float64 // -1 for an error rate
	column int
}

// A system has one score for each of its metrics.
type system []*score

func (s system) by(metric string) *score {
	for _, score := range s {
		if score.Metric == metric {
			return score
		}
	}
	return nil
}

var resampling = regexp.MustCompile(`\|(bs|seed|p):\w+`)

func (r *Report) addScore(label string, o *object) error {
	s := &score{
		Metric:        o.text("metric"),
		Signature:     resampling.ReplaceAllString(o.text("signature"), ""),
		Score:         o.number("score"),
		Baseline:      o.optional("baseline"),
		Difference:    o.number("difference"),
		P:             o.number("p"),
		Interval:      numbers(o.field("interval")),
		ScoreInterval: numbers(o.field("score_interval")),
		Better:        o.number("better"),
		Worse:         o.number("worse"),
		Errors:        newBreakdown(o.number),
	}
	label = cmp.Or(o.text("system"), label)
	if err := o.err(); err != nil {
		return err
	}
	m, err := metric.New(s.Metric, metric.Options{References: [][]string{{"any"}}, AllowStored: true})
	if err != nil {
		return err
	}
	if s.Baseline != nil && (len(s.Interval) != 2 || len(s.ScoreInterval) != 2 || o.lacks("p") || s.P < 0) {
		return errors.New("a score with a baseline needs p, interval and score_interval, " +
			"as bleu --baseline writes them")
	}
	if err := drawable(append(s.Interval, s.Difference, s.Score)...); err != nil {
		return err
	}
	s.sign = m.Sign()
	scores := r.systems.of(label)
	if scores.by(s.Metric) != nil {
		return errRepeated(label, "a score for "+s.Metric)
	}
	*scores = append(*scores, s)
	return nil
}

func (s *score) isAgainst(baseline float64) bool { return s.Baseline != nil && *s.Baseline == baseline }

// Verdict is the class that colours a difference.
func (s *score) Verdict() string {
	switch {
	case s.P >= significance:
		return "unsure"
	case s.sign*s.Difference > 0:
		return "gain"
	}
	return "loss"
}
