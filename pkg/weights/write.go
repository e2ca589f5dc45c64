package weights

import (
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// AppendJSON appends the weights as one line of JSON. The fields of notes, if
// it is a struct or a map, follow them; readers ignore those.
func (ws Weights) AppendJSON(dst []byte, notes any) ([]byte, error) {
	dst, err := ws.object(notes).Append(dst)
	return append(dst, '\n'), err
}

// properties are what a file says of its weights besides their values.
type properties struct {
	Sparse     []string           `json:"sparse,omitempty"`
	Normalize  map[string]float64 `json:"normalize,omitempty"`
	Untuneable []string           `json:"untuneable,omitempty"`
}

func (ws Weights) object(notes any) jsontext.Object {
	var values, document jsontext.Object
	rest := properties{Normalize: map[string]float64{}}
	for _, w := range ws {
		if len(w.Values) == 1 {
			values.Add(w.Name, w.Values[0])
		} else {
			values.Add(w.Name, w.Values)
		}
		if w.Sparse {
			rest.Sparse = append(rest.Sparse, w.Name)
		}
		if w.Untuneable {
			rest.Untuneable = append(rest.Untuneable, w.Name)
		}
		if w.LengthPower != 0 {
			rest.Normalize[w.Name] = w.LengthPower
		}
	}
	document.Add("weights", values)
	document.Merge(rest)
	document.Merge(notes)
	if ws.keepsDecoder() {
		document.Add("decoder", ws.Decoder().object(nil))
	}
	return document
}

// AppendMoses appends the weights as the [weight] section of a moses.ini. That
// form has no place for LengthPower, and calls the names with an underscore sparse.
func (ws Weights) AppendMoses(dst []byte) ([]byte, error) {
	dst = append(dst, "[weight]\n"...)
	for _, w := range ws {
		word, _ := textio.NextWord(w.Name)
		if word != w.Name || word == "" || word[0] == '#' || word[0] == '[' {
			return nil, fmt.Errorf("the name %q cannot stand in Moses' form; write the weights as JSON", w.Name)
		}
		dst = append(append(dst, w.Name...), '=')
		for _, value := range w.Values {
			dst = record.NewNumber(value).Append(append(dst, ' '))
		}
		dst = append(dst, '\n')
	}
	return dst, nil
}
