// Package record defines the line of JSON that Shortlist's programs pass to
// each other: one hypothesis, with its features and scores.
package record

import (
	"slices"
	"strconv"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A Record is one hypothesis. Consecutive records with one ID form a list.
//
// Parsing into a Record reuses its slices, so copy what must outlive the next
// parse. Its strings are never overwritten.
type Record struct {
	ID        ID
	Text      string
	Features  []Feature
	Score     Number // the decoder's total
	Total     Number // the weighted sum of the features
	Extra     []string
	Source    string
	HasSource bool
	Words     []WordScores

	// Links align the words, as source-target pairs from 0: "0-0 2-1". Tags and
	// SourceTags have a tag for each word, with spaces between.
	Links, Tags, SourceTags Annotation

	References []string // of the whole list, where they stood in the decoder's file
	System     string   // which wrote the hypothesis, in a list made of several systems' output

	// DecoderText is the text as the decoder wrote it, if Text was cleaned since.
	DecoderText string

	// DecoderLogProb has the decoder's score of each word, and then of the end. See [Record.SetDecoderScores].
	DecoderLogProb []Number
	DecoderPieces  Pieces

	Labels []Label

	Other []Field // fields that this package does not know
}

// An Annotation says something of each word. It is empty, and yet present, where there are no words.
type Annotation struct {
	Text    string
	Present bool
}

// A Label is a judgement of the hypothesis, for quality estimation to learn.
type Label struct {
	Name  string
	Value Number
}

// A Feature is a name with one or more values.
type Feature struct {
	Name   string
	Values []Number
	Array  bool // write even a single value as an array
}

// WordScores are one language model's scores of each word and of the end.
type WordScores struct {
	Name         string
	LogProb      []Number
	Unknown      []int  // positions, from 0, of words that the model never saw
	Unnormalized bool   // the scores are not true log probabilities
	Reading      string // how the model prepared the text, and its direction, as lm.Reading spells them
	Other        []Field
}

// A Field is a name with its value as JSON text.
type Field struct {
	Name, JSON string
}

// Reset empties the record and keeps its memory.
func (r *Record) Reset() {
	features, extra, words, other := r.Features[:0], r.Extra[:0], r.Words[:0], r.Other[:0]
	*r = Record{References: r.References[:0]}
	r.Features, r.Extra, r.Words, r.Other = features, extra, words, other
}

// Clone returns a copy that outlasts the reuse of r.
func (r *Record) Clone() Record {
	clone := *r
	clone.Extra = slices.Clone(r.Extra)
	clone.References = slices.Clone(r.References)
	clone.Other = slices.Clone(r.Other)
	clone.Labels = slices.Clone(r.Labels)
	clone.DecoderLogProb = slices.Clone(r.DecoderLogProb)
	clone.DecoderPieces.LogProb = slices.Clone(r.DecoderPieces.LogProb)
	clone.Features = slices.Clone(r.Features)
	for i := range clone.Features {
		clone.Features[i].Values = slices.Clone(r.Features[i].Values)
	}
	clone.Words = slices.Clone(r.Words)
	for i := range clone.Words {
		w := &clone.Words[i]
		w.LogProb = slices.Clone(w.LogProb)
		w.Unknown = slices.Clone(w.Unknown)
		w.Other = slices.Clone(w.Other)
	}
	return clone
}

// SetText replaces the text. If that changes its words, the decoder's scores move to
// the new ones, and all else that was said of each is dropped.
func (r *Record) SetText(text string) {
	annotated := len(r.Words) > 0 || r.Links.Present || r.Tags.Present || len(r.DecoderLogProb) > 0
	earlier := r.Text
	r.Text = text
	if annotated && !sameWords(text, earlier) {
		r.Words, r.Links, r.Tags = r.Words[:0], Annotation{}, Annotation{}
		r.followText(earlier)
	}
}

// SetSource is SetText for the source.
func (r *Record) SetSource(source string) {
	annotated := r.Links.Present || r.SourceTags.Present
	if annotated && r.HasSource && !sameWords(source, r.Source) {
		r.Links, r.SourceTags = Annotation{}, Annotation{}
	}
	r.Source, r.HasSource = source, true
}

func sameWords(a, b string) bool {
	return slices.Equal(textio.AppendWords(nil, a), textio.AppendWords(nil, b))
}

// OtherField returns the field of that name which this package does not know, or nil.
func (r *Record) OtherField(name string) *Field {
	for i := range r.Other {
		if r.Other[i].Name == name {
			return &r.Other[i]
		}
	}
	return nil
}

// SetOtherField gives a field which this package does not know a value, in JSON.
func (r *Record) SetOtherField(name, json string) {
	r.Other = slices.DeleteFunc(r.Other, func(field Field) bool { return field.Name == name })
	r.Other = append(r.Other, Field{name, json})
}

// Feature returns the feature of that name, or nil.
func (r *Record) Feature(name string) *Feature {
	for i := range r.Features {
		if r.Features[i].Name == name {
			return &r.Features[i]
		}
	}
	return nil
}

// AddFeature appends a feature and returns it. The name must be new to r.
func (r *Record) AddFeature(name string, values ...Number) *Feature {
	f := extend(&r.Features)
	f.Name, f.Values, f.Array = name, f.Values[:0], false
	if len(values) > 0 {
		f.Values = append(f.Values, values...)
	}
	return f
}

// RepeatedFeature returns a name that two of r's features share, if any do.
func (r *Record) RepeatedFeature() (name string, found bool) {
	// Comparing pairs is quickest, except for long lines of sparse features.
	if len(r.Features) <= 64 {
		for i := range r.Features {
			name := r.Features[i].Name
			for k := range r.Features[:i] {
				if r.Features[k].Name == name {
					return name, true
				}
			}
		}
		return "", false
	}
	seen := make(map[string]bool, len(r.Features))
	for _, f := range r.Features {
		if seen[f.Name] {
			return f.Name, true
		}
		seen[f.Name] = true
	}
	return "", false
}

// WordScores returns the word scores of that name, or nil.
func (r *Record) WordScores(name string) *WordScores {
	for i := range r.Words {
		if r.Words[i].Name == name {
			return &r.Words[i]
		}
	}
	return nil
}

// AddWordScores appends an empty entry and returns it. The name must be new to r.
func (r *Record) AddWordScores(name string) *WordScores {
	w := extend(&r.Words)
	*w = WordScores{Name: name, LogProb: w.LogProb[:0], Unknown: w.Unknown[:0]}
	return w
}

// extend lengthens a slice by one without clearing the new element, so that
// the memory which it held for an earlier record can be used again.
func extend[T any](s *[]T) *T {
	*s = slices.Grow(*s, 1)[:len(*s)+1]
	return &(*s)[len(*s)-1]
}

// An ID names a list: by the line of its references, from 0, or by a key.
// IDs can be compared with ==. The zero ID is line 0.
type ID struct {
	key  string
	line int // -1 for a key
}

// LineID returns the ID that is the given number, which must not be negative.
func LineID(line int) ID { return ID{line: line} }

// KeyID returns the ID that is the given string.
func KeyID(key string) ID { return ID{key: key, line: -1} }

// Line returns the ID's number, if it is one.
func (id ID) Line() (line int, ok bool) { return id.line, id.line >= 0 }

// String returns the number in digits, or the key.
func (id ID) String() string {
	if id.line < 0 {
		return id.key
	}
	return strconv.Itoa(id.line)
}
