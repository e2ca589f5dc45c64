// Package stamp is the field of a record in which qe-features says where its features came from.
package stamp

import (
	"encoding/json"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

const field = "qe_origin"

// A Stamp names the resources that made a record's features, and says whether their corpus held its sentences.
type Stamp struct {
	Resources      string `json:"resources"`
	SourceInCorpus bool   `json:"source_in_corpus,omitempty"`
	TextInCorpus   bool   `json:"text_in_corpus,omitempty"`
}

// Of returns a record's stamp, which is empty if the field is absent or of another shape.
// The parser is scratch space.
func Of(r *record.Record, parser *jsontext.Parser) Stamp {
	f := r.OtherField(field)
	if f == nil {
		return Stamp{}
	}
	v := parser.Parse(f.JSON)
	s := Stamp{
		Resources:      v.Field("resources").Text(),
		SourceInCorpus: v.Field("source_in_corpus").Bool(),
		TextInCorpus:   v.Field("text_in_corpus").Bool(),
	}
	if parser.Err() != nil {
		return Stamp{}
	}
	return s
}

// Put stamps a record, unless the field is there and holds something else. The parser is scratch space.
func (s Stamp) Put(r *record.Record, parser *jsontext.Parser) {
	text, _ := json.Marshal(s) // strings and booleans cannot fail
	f := r.OtherField(field)
	if f == nil {
		r.Other = append(r.Other, record.Field{Name: field, JSON: string(text)})
	} else if Of(r, parser).Resources != "" {
		f.JSON = string(text)
	}
}
