package weights

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A member is a name in a JSON object with its value, and where that starts in the file.
type member struct {
	name   string
	value  json.RawMessage
	offset int
}

// parseJSON reads {"weights":{…},"sparse":[…],"normalize":{…}}, or the inner
// object alone. On an error it also returns the number of the line.
func parseJSON(file string) (Weights, int, error) {
	ws, offset, err := parseDocument(member{value: []byte(file)})
	return ws, 1 + strings.Count(file[:max(0, min(offset, len(file))-1)], "\n"), err
}

func parseDocument(document member) (Weights, int, error) {
	var whole json.RawMessage
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(document.value, &whole)); ok {
		return nil, int(syntax.Offset), fmt.Errorf(`%w; expected one JSON object, such as {"weights":{"LM0":0.5}}`, syntax)
	}
	members, offset, err := document.members()
	if err != nil {
		return nil, offset, err
	}
	fields := map[string]member{}
	for _, m := range members {
		fields[m.name] = m
	}
	inner, nested := fields["weights"]
	if !nested {
		return parseValues(document)
	}
	ws, offset, err := parseValues(inner)
	if err != nil {
		return nil, offset, err
	}
	for _, flag := range flags {
		if err := ws.mark(flag, fields[flag.field].value); err != nil {
			return nil, fields[flag.field].offset, err
		}
	}
	if decoder, found := fields["decoder"]; found {
		if offset, err := ws.keepDecoder(decoder); err != nil {
			return nil, offset, err
		}
	}
	return ws, fields["normalize"].offset, ws.setPowers(fields["normalize"].value)
}

// keepDecoder gives the unprinted features the decoder's weights, which are in the form of a whole file.
func (ws Weights) keepDecoder(document member) (offset int, err error) {
	inner, _, _ := document.members()
	if slices.ContainsFunc(inner, func(m member) bool { return m.name == "decoder" }) {
		return document.offset, errors.New(`"decoder" must hold a decoder's weights alone`)
	}
	decoder, offset, err := parseDocument(document)
	for i := range ws {
		if ws[i].Unprinted() && len(decoder) > 0 {
			ws[i].DecodedWith = decoder
		}
	}
	return offset, err
}

// members returns those of an object, in order. Its JSON is known to be valid.
func (m member) members() (members []member, offset int, err error) {
	decoder := json.NewDecoder(bytes.NewReader(m.value))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return nil, m.offset, fmt.Errorf(`%q must be an object, such as {"LM0":0.5}`, m.name)
	}
	seen := map[string]bool{}
	for decoder.More() {
		key, _ := decoder.Token()
		next := member{name: key.(string)}
		if err := decoder.Decode(&next.value); err != nil {
			return nil, m.offset, err
		}
		next.offset = m.offset + int(decoder.InputOffset()) - len(next.value)
		if seen[next.name] {
			return nil, next.offset, fmt.Errorf("%.40q appears twice; keep one", next.name)
		}
		seen[next.name], members = true, append(members, next)
	}
	return members, 0, nil
}

func parseValues(object member) (Weights, int, error) {
	members, offset, err := object.members()
	if err != nil {
		return nil, offset, err
	}
	ws := make(Weights, len(members))
	for i, m := range members {
		list := m.value
		if list[0] != '[' {
			list = fmt.Appendf(nil, "[%s]", list)
		}
		ws[i].Name = m.name
		if json.Unmarshal(list, &ws[i].Values) != nil || len(ws[i].Values) == 0 || bytes.Contains(list, []byte("null")) {
			return nil, m.offset, fmt.Errorf("the weight of %.40q must be a finite number or an array of them, not %.40s", m.name, m.value)
		}
	}
	return ws, 0, nil
}

// A flag is a property of weights that a file gives as an array of their names.
type flag struct {
	field string
	of    func(*Weight) *bool
}

var flags = []flag{
	{"sparse", func(w *Weight) *bool { return &w.Sparse }},
	{"untuneable", func(w *Weight) *bool { return &w.Untuneable }},
}

func (ws Weights) mark(f flag, list json.RawMessage) error {
	var names []string
	if list != nil && json.Unmarshal(list, &names) != nil {
		return fmt.Errorf("%q must be an array of names", f.field)
	}
	listed := make(map[string]bool, len(names))
	for _, name := range names {
		listed[name] = true
	}
	for i := range ws {
		*f.of(&ws[i]) = listed[ws[i].Name]
		delete(listed, ws[i].Name)
	}
	if i := slices.IndexFunc(names, func(name string) bool { return listed[name] }); i >= 0 {
		return fmt.Errorf("%q names %.40q, which has no weight", f.field, names[i])
	}
	return nil
}

// MaxLengthPower is the highest LengthPower that a file of weights may hold. The lowest is 0.
const MaxLengthPower = 10

func (ws Weights) setPowers(object json.RawMessage) error {
	var powers map[string]float64
	if object != nil && json.Unmarshal(object, &powers) != nil {
		return errors.New(`"normalize" must give names their powers of the length, as in {"NNLM":0.6}`)
	}
	for name, power := range powers {
		w := ws.Find(name)
		if w == nil {
			return fmt.Errorf(`"normalize" names %.40q, which has no weight`, name)
		}
		if power < 0 || power > MaxLengthPower {
			return fmt.Errorf("the power of the length for %.40q must be from 0 to %d", name, MaxLengthPower)
		}
		w.LengthPower = power
	}
	return nil
}

// AppendJSON appends the weights as one line of JSON. The fields of notes, if
// it is a struct or a map, follow them; readers ignore those.
func (ws Weights) AppendJSON(dst []byte, notes any) ([]byte, error) {
	var rest struct {
		Sparse     []string           `json:"sparse,omitempty"`
		Normalize  map[string]float64 `json:"normalize,omitempty"`
		Untuneable []string           `json:"untuneable,omitempty"`
	}
	rest.Normalize = map[string]float64{}
	var values objectBuilder
	for _, w := range ws {
		if len(w.Values) == 1 {
			values.merge(map[string]float64{w.Name: w.Values[0]})
		} else {
			values.merge(map[string][]float64{w.Name: w.Values})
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
	document := objectBuilder{members: fmt.Appendf(nil, `"weights":{%s}`, values.members), err: values.err}
	document.merge(rest)
	document.merge(notes)
	if slices.ContainsFunc(ws, func(w Weight) bool { return w.DecodedWith != nil }) {
		decoder, err := ws.Decoder().AppendJSON(nil, nil)
		document.err = errors.Join(document.err, err)
		document.merge(map[string]json.RawMessage{"decoder": decoder})
	}
	return fmt.Appendf(dst, "{%s}\n", document.members), document.err
}

// An objectBuilder joins JSON objects into one that keeps their order.
type objectBuilder struct {
	members []byte
	err     error
}

func (b *objectBuilder) merge(object any) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	b.err = errors.Join(b.err, encoder.Encode(object))
	if inner, ok := bytes.CutPrefix(bytes.TrimSuffix(text.Bytes(), []byte("}\n")), []byte("{")); ok && len(inner) > 0 {
		if len(b.members) > 0 {
			b.members = append(b.members, ',')
		}
		b.members = append(b.members, inner...)
	}
}
