package qe

import (
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// A Column is one input of a model: a value of a record's feature, or a column of a table.
type Column struct {
	Name string `json:"name,omitempty"` // empty for a table without a header

	// A feature of Count values gives as many columns, with an Index from 0. A
	// table's columns are numbered likewise.
	Index int  `json:"index"`
	Count int  `json:"count"`
	Table bool `json:"table,omitempty"`

	// PerWord is "text" or "source" if the value is divided by the number of
	// words in that field, with the end of the sentence.
	PerWord string `json:"per_word,omitempty"`

	// Sparse says that a record may lack the feature, which then counts as 0.
	Sparse bool `json:"sparse,omitempty"`
}

// String returns a name such as "NNLM/word", "TranslationModel0[2]" or "column 3".
func (c Column) String() string {
	name := c.Name
	switch {
	case c.Table && name == "":
		name = fmt.Sprint("column ", c.Index+1)
	case !c.Table && c.Count > 1:
		name += fmt.Sprintf("[%d]", c.Index+1)
	}
	if c.PerWord != "" {
		name += "/word"
	}
	return name
}

// FromResources reports whether the column is one of the features that an Extractor needs Resources for.
func (c Column) FromResources() bool {
	return slices.ContainsFunc(everyFeature, func(f feature) bool { return f.name == c.Name && f.needs != needsText })
}

// countsWords reports whether the column is known to depend on how the text is tokenised.
func (c Column) countsWords() bool {
	return c.PerWord != "" || slices.ContainsFunc(everyFeature, func(f feature) bool { return f.name == c.Name })
}

// Value returns the column's value on a record, whose score counts as the feature DecoderScore.
func (c Column) Value(r *record.Record) (float64, error) {
	index, count := c.Index, c.Count
	if c.Table {
		index, count = 0, 1
	}
	var value float64
	feature := r.Feature(c.Name)
	switch {
	case feature != nil && len(feature.Values) != count:
		return 0, fmt.Errorf("the feature %s has %d values, where %d are expected", c.Name, len(feature.Values), count)
	case feature != nil:
		value = feature.Values[index].Float()
	case c.Name == weights.DecoderScore && r.Score.IsSet():
		value = r.Score.Float()
	case !c.Sparse:
		return 0, fmt.Errorf("the record lacks the feature %s; "+
			"pass it through the same programs as the training records", c.Name)
	}
	switch {
	case c.PerWord == "":
		return value, nil
	case c.PerWord == "text":
		return value / float64(textio.CountWords(r.Text)+1), nil
	case !r.HasSource:
		return 0, fmt.Errorf("the record has no source, whose length %s needs; add it with nbest-read --source", c)
	}
	return value / float64(textio.CountWords(r.Source)+1), nil
}
