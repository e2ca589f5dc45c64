package record

import (
	"errors"
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
)

// A Parser reads records from lines of JSON. The zero value is ready to use.
// It must not be copied, or used by two goroutines at once.
type Parser struct {
	json jsontext.Parser
}

// Parse replaces the contents of r with the record on a line of UTF-8.
func (p *Parser) Parse(line string, r *Record) error {
	r.Reset()
	var seen field
	p.json.Parse(line).EachField(func(name string, value jsontext.Value) {
		f := fieldNamed(name)
		switch {
		case f == 0 || f&laterStrings != 0 && !value.IsString():
			r.Other = append(r.Other, unknownField(name, value))
		case seen&f != 0:
			p.json.Failf(name, "the field %q appears twice", name)
		case f&laterShapes != 0:
			parseLater(f, name, value, r)
		case f&required != 0 || value.Present():
			p.field(f, value, r)
		}
		seen |= f
	})
	if err := p.json.Err(); err != nil {
		return err
	}
	if seen&required != required {
		return errIncomplete
	}
	if name, found := r.RepeatedFeature(); found {
		return fmt.Errorf("the feature %.40q appears twice", name)
	}
	return nil
}

var errIncomplete = errors.New(`a record needs the fields "id" and "text"; ` +
	"convert a decoder's own JSON with nbest-read --from")

// A field is one bit for each field that a Record has a place for.
type field uint

const (
	idField field = 1 << iota
	textField
	featuresField
	scoreField
	totalField
	extraField
	sourceField
	decoderTextField
	wordsField
	linksField
	tagsField
	sourceTagsField
	referencesField
	systemField
	decoderLogProbField
	decoderPiecesField
	labelsField

	required = idField | textField

	// Stored records may use these names for something else, which passes through.
	laterStrings = linksField | tagsField | sourceTagsField | systemField
	laterShapes  = referencesField | decoderLogProbField | decoderPiecesField | labelsField
)

func fieldNamed(key string) field {
	switch key {
	case "id":
		return idField
	case "text":
		return textField
	case "features":
		return featuresField
	case "score":
		return scoreField
	case "total":
		return totalField
	case "extra":
		return extraField
	case "source":
		return sourceField
	case "decoder_text":
		return decoderTextField
	case "words":
		return wordsField
	case "links":
		return linksField
	case "tags":
		return tagsField
	case "source_tags":
		return sourceTagsField
	case "references":
		return referencesField
	case "system":
		return systemField
	case "decoder_logprob":
		return decoderLogProbField
	case "decoder_pieces":
		return decoderPiecesField
	case "labels":
		return labelsField
	}
	return 0
}

func (p *Parser) field(f field, value jsontext.Value, r *Record) {
	switch f {
	case idField:
		if value.IsString() {
			r.ID = KeyID(value.Text())
		} else {
			r.ID = LineID(value.Count())
		}
	case textField:
		r.Text = value.Text()
	case decoderTextField:
		r.DecoderText = value.Text()
	case featuresField:
		value.EachField(func(name string, values jsontext.Value) { p.feature(values, r.AddFeature(name)) })
	case scoreField:
		r.Score = number(value)
	case totalField:
		r.Total = number(value)
	case extraField:
		for element := range value.Elements() {
			r.Extra = append(r.Extra, element.Text())
		}
	case sourceField:
		r.Source, r.HasSource = value.Text(), true
	case linksField:
		r.Links = Annotation{value.Text(), true}
	case tagsField:
		r.Tags = Annotation{value.Text(), true}
	case sourceTagsField:
		r.SourceTags = Annotation{value.Text(), true}
	case systemField:
		r.System = value.Text()
		if r.System == "" {
			r.Other = append(r.Other, Field{"system", `""`})
		}
	case wordsField:
		value.EachField(func(name string, scores jsontext.Value) {
			if r.WordScores(name) != nil {
				p.json.Failf(name, "the word scores %q appear twice", name)
			}
			p.wordScores(scores, r.AddWordScores(name))
		})
	}
}

func (p *Parser) feature(value jsontext.Value, f *Feature) {
	f.Array = value.IsArray()
	if !f.Array {
		f.Values = append(f.Values, number(value))
		return
	}
	f.Values = appendParsedNumbers(f.Values, value)
	if len(f.Values) == 0 {
		p.json.Failf(f.Name, "the feature %q has no value", f.Name)
	}
}

func (p *Parser) wordScores(scores jsontext.Value, w *WordScores) {
	scores.EachField(func(name string, value jsontext.Value) {
		switch name {
		case "logprob":
			w.LogProb = appendParsedNumbers(w.LogProb[:0], value)
		case "unknown":
			for position := range value.Elements() {
				w.Unknown = append(w.Unknown, position.Count())
			}
		case "normalized":
			w.Unnormalized = !value.Bool()
		case "reading":
			w.Reading = value.Text()
		default:
			w.Other = append(w.Other, unknownField(name, value))
		}
	})
	if len(w.Unknown) > 0 && slices.Max(w.Unknown) >= len(w.LogProb) {
		p.json.Failf(w.Name, "the word scores %q mark a position past their last", w.Name)
	}
}

func unknownField(name string, value jsontext.Value) Field {
	f := Field{name, value.Spelling()}
	value.Check()
	return f
}

func number(value jsontext.Value) (n Number) {
	n.text, n.value = value.Number()
	return n
}

func appendParsedNumbers(dst []Number, array jsontext.Value) []Number {
	for spelling, value := range array.Numbers() {
		dst = append(dst, Number{spelling, value})
	}
	return dst
}
