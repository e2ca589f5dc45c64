package record

import (
	"errors"
	"fmt"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
)

// metricsField holds the scores that were made with the reference. They stand apart from the features, so that
// nothing can weight them. Few programs look at them, so they are parsed only on demand.
const metricsField = "metrics"

// Metric returns the score of that name in the field metrics. It is not set if there is none.
func (r *Record) Metric(name string) Number {
	field := r.OtherField(metricsField)
	if field == nil {
		return Number{}
	}
	var parser jsontext.Parser
	score := number(parser.Parse(field.JSON).Field(name))
	if parser.Err() != nil {
		return Number{}
	}
	return score
}

// AddMetric adds a score to the field metrics. It is an error if the name is taken, or the field is no object.
func (r *Record) AddMetric(name string, score Number) error {
	if r.OtherField(metricsField) == nil {
		r.Other = append(r.Other, Field{metricsField, "{}"})
	}
	field := r.OtherField(metricsField)
	if field.JSON == "null" {
		field.JSON = "{}"
	}
	var parser jsontext.Parser
	taken := parser.Parse(field.JSON).Field(name).Present()
	switch {
	case parser.Err() != nil:
		return errors.New("the record's field metrics is not an object; " +
			"rename it, as with jq -c '.old_metrics = .metrics | del(.metrics)'")
	case taken:
		return fmt.Errorf("the metric %s is already there; choose another with --name", name)
	}
	open := []byte(strings.TrimSuffix(field.JSON, "}"))
	field.JSON = string(score.Append(appendKey(open, name))) + "}"
	return nil
}
