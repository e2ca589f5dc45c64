package record

import (
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
)

// parseLater reads a field whose name stored records may use for something else. A value of another shape passes through.
func parseLater(f field, name string, value jsontext.Value, r *Record) {
	asWritten := unknownField(name, value)
	fits := false
	switch f {
	case referencesField:
		fits = isArrayOf(value, jsontext.Value.IsString)
		if fits {
			for element := range value.Elements() {
				r.References = append(r.References, element.Text())
			}
		}
	case decoderLogProbField:
		fits = isArrayOf(value, isNumber)
		if fits {
			r.DecoderLogProb = appendParsedNumbers(nil, value)
		}
	case decoderPiecesField:
		r.DecoderPieces, fits = piecesOf(value)
	case labelsField:
		r.Labels, fits = labelsOf(value)
	}
	if !fits {
		r.Other = append(r.Other, asWritten)
	}
}

func isNumber(value jsontext.Value) bool {
	return !value.IsString() && strings.IndexAny(value.Spelling(), "-0123456789") == 0
}

// isArrayOf is false of an empty array.
func isArrayOf(value jsontext.Value, fits func(jsontext.Value) bool) (all bool) {
	if !value.IsArray() {
		return false
	}
	for element := range value.Elements() {
		all = fits(element)
		if !all {
			break
		}
	}
	return all
}

func piecesOf(value jsontext.Value) (p Pieces, fits bool) {
	if !value.IsObject() {
		return Pieces{}, false
	}
	fits = true
	value.EachField(func(name string, field jsontext.Value) {
		switch {
		case name == "text" && field.IsString():
			p.Text = field.Text()
		case name == "logprob" && isArrayOf(field, isNumber):
			p.LogProb = appendParsedNumbers(nil, field)
		default:
			fits = false
		}
	})
	if !fits || p.LogProb == nil {
		return Pieces{}, false
	}
	return p, true
}

func labelsOf(value jsontext.Value) (labels []Label, fits bool) {
	if !value.IsObject() {
		return nil, false
	}
	fits = true
	value.EachField(func(name string, field jsontext.Value) {
		fits = fits && isNumber(field)
		if fits {
			labels = append(labels, Label{name, number(field)})
		}
	})
	if !fits || labels == nil {
		return nil, false
	}
	return labels, true
}
