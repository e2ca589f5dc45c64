// Package tagfield says where a record holds the tags of each of its sides.
package tagfield

import (
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A Field is one of a record's two fields of tags, by its name.
type Field string

// The fields for the text and for the source.
const (
	Text   Field = "tags"
	Source Field = "source_tags"
)

// Of returns the record's sentence on this side, and its tags.
func (f Field) Of(r *record.Record) (sentence string, tags *record.Annotation) {
	if f == Source {
		return r.Source, &r.SourceTags
	}
	return r.Text, &r.Tags
}

// Free reports whether setting the field would lose nothing but earlier tags. Users' records
// may have the name for something else: a value that is no string, or has no tag for each word.
func (f Field) Free(r *record.Record) bool {
	sentence, tags := f.Of(r)
	if tags.Present {
		return tags.Text == "" || textio.CountWords(tags.Text) == textio.CountWords(sentence)
	}
	return r.OtherField(string(f)) == nil
}
