// Package stamp is the field of a record in which qe-features says where its features came from.
package stamp

import (
	"encoding/json"
	"slices"

	"github.com/shortlist-mt/shortlist/pkg/record"
)

const field = "qe_origin"

// A Stamp names the resources that made a record's features, and says whether their corpus held its sentences.
type Stamp struct {
	Resources      string `json:"resources"`
	SourceInCorpus bool   `json:"source_in_corpus,omitempty"`
	TextInCorpus   bool   `json:"text_in_corpus,omitempty"`
}

func find(r *record.Record) int {
	return slices.IndexFunc(r.Other, func(f record.Field) bool { return f.Name == field })
}

// Of returns a record's stamp, which is empty if the field is absent or of another shape.
func Of(r *record.Record) Stamp {
	var s Stamp
	if i := find(r); i < 0 || json.Unmarshal([]byte(r.Other[i].JSON), &s) != nil {
		return Stamp{}
	}
	return s
}

// Put stamps a record, unless the field is there and holds something else.
func (s Stamp) Put(r *record.Record) {
	text, _ := json.Marshal(s) // strings and booleans cannot fail
	if i := find(r); i < 0 {
		r.Other = append(r.Other, record.Field{Name: field, JSON: string(text)})
	} else if Of(r).Resources != "" {
		r.Other[i].JSON = string(text)
	}
}
