package main

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/shortlist-mt/shortlist/internal/app/dataset"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// rounded keeps seven digits, which is more than the solver knows.
func rounded(x float64) record.Number {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 7, 64), 64)
	return record.NewNumber(x)
}

func appendNumber(out []byte, _ dataset.Row, prediction float64) ([]byte, error) {
	return append(rounded(prediction).Append(out), '\n'), nil
}

type recordFormat struct {
	name     string
	labelled bool
}

func (f recordFormat) append(out []byte, row dataset.Row, prediction float64) ([]byte, error) {
	r := row.Record
	if r.Feature(f.name) != nil {
		return nil, fmt.Errorf("the feature %s is already there; choose another with --name", f.name)
	}
	r.AddFeature(f.name, rounded(prediction))
	if f.labelled {
		r.Other = slices.DeleteFunc(r.Other, func(field record.Field) bool { return field.Name == "label" })
		r.Other = append(r.Other, record.Field{Name: "label", JSON: record.NewNumber(row.Label).String()})
	}
	return r.AppendJSON(out), nil
}
