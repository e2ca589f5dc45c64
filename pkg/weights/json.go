package weights

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
)

// parseJSON reads {"weights":{…},"sparse":[…],"normalize":{…}}, or the inner
// object alone. On an error it also returns the number of the line.
func parseJSON(file string) (Weights, int, error) {
	var parser jsontext.Parser
	root := parser.Parse(file)
	ws, err := node{Value: root, parser: &parser}.document()
	if fault, ok := errors.AsType[*nodeError](err); ok {
		return nil, fault.lineIn(file), err
	}
	root.Check()
	if err := parser.Err(); err != nil {
		return nil, parser.Line(), fmt.Errorf(`%w; weights are one JSON object, such as {"weights":{"LM0":0.5}}`, err)
	}
	return ws, 0, nil
}

// A node is a value in a file of weights, with the names of the fields that lead to it.
type node struct {
	jsontext.Value
	parser *jsontext.Parser
	path   []string
}

func (n node) name() string { return n.path[len(n.path)-1] }

// A nodeError says what is wrong with the node at a path.
type nodeError struct {
	error
	path []string
}

func (n node) errorf(format string, args ...any) error {
	return &nodeError{fmt.Errorf(format, args...), n.path}
}

// lineIn follows the path through the text, since parsed values do not know their place.
func (e *nodeError) lineIn(file string) int {
	offset := 0
	for _, name := range e.path {
		quoted := `"` + name + `"`
		start := strings.Index(file[offset:], quoted)
		if start >= 0 {
			offset += start + len(quoted)
		}
	}
	return 1 + strings.Count(file[:offset], "\n")
}

// fields returns those of an object, in order.
func (n node) fields() ([]node, error) {
	if !n.IsObject() && n.path != nil {
		return nil, n.errorf(`%q must be an object, such as {"LM0":0.5}`, n.name())
	}
	var fields []node
	n.EachField(func(name string, value jsontext.Value) {
		fields = append(fields, node{value, n.parser, append(slices.Clip(n.path), name)})
	})
	seen := make(map[string]bool, len(fields))
	for _, field := range fields {
		if seen[field.name()] {
			field.path = append(field.path, field.name()) // which leads on to the second
			return nil, field.errorf("%.40q appears twice; keep one", field.name())
		}
		seen[field.name()] = true
	}
	return fields, nil
}

// document reads a whole file, or the decoder's weights within one.
func (n node) document() (Weights, error) {
	fields, err := n.fields()
	if err != nil {
		return nil, err
	}
	inner := slices.IndexFunc(fields, func(field node) bool { return field.name() == "weights" })
	if inner < 0 {
		return n.weights()
	}
	ws, err := fields[inner].weights()
	if err != nil {
		return nil, err
	}
	byName := make(map[string]*Weight, len(ws))
	for i := range ws {
		byName[ws[i].Name] = &ws[i]
	}
	for _, field := range fields {
		switch field.name() {
		case "sparse":
			err = field.mark(byName, func(w *Weight) { w.Sparse = true })
		case "untuneable":
			err = field.mark(byName, func(w *Weight) { w.Untuneable = true })
		case "normalize":
			err = field.setPowers(byName)
		}
		if err != nil {
			return nil, err
		}
	}
	decoder := slices.IndexFunc(fields, func(field node) bool { return field.name() == "decoder" })
	if decoder < 0 {
		return ws, nil
	}
	return ws, fields[decoder].keepDecoder(ws)
}

// weights reads an object that gives each name a number, or an array of them.
func (n node) weights() (Weights, error) {
	fields, err := n.fields()
	if err != nil {
		return nil, err
	}
	ws := make(Weights, len(fields))
	for i, field := range fields {
		w := &ws[i]
		w.Name = field.name()
		if field.IsArray() {
			w.Values = jsontext.All(field.Value, jsontext.Value.Float)
		} else {
			w.Values = []float64{field.Float()}
		}
		if n.parser.Err() != nil || len(w.Values) == 0 {
			return nil, field.errorf("the weight of %.40q must be a finite number or an array of them, not %.40s",
				w.Name, field.Spelling())
		}
	}
	return ws, nil
}

// mark calls set with each weight that an array names.
func (n node) mark(byName map[string]*Weight, set func(*Weight)) error {
	if !n.Present() {
		return nil
	}
	names := jsontext.All(n.Value, jsontext.Value.Text)
	if n.parser.Err() != nil {
		return n.errorf("%q must be an array of names", n.name())
	}
	for _, name := range names {
		if byName[name] == nil {
			return n.errorf("%q names %.40q, which has no weight", n.name(), name)
		}
		set(byName[name])
	}
	return nil
}

func (n node) setPowers(byName map[string]*Weight) error {
	if !n.Present() {
		return nil
	}
	fields, err := n.fields()
	if err != nil {
		return err
	}
	for _, field := range fields {
		w := byName[field.name()]
		if w == nil {
			return field.errorf(`"normalize" names %.40q, which has no weight`, field.name())
		}
		w.LengthPower = field.Float()
		if n.parser.Err() != nil {
			return field.errorf(`"normalize" must give names their powers of the length, as in {"NNLM":0.6}`)
		}
		if err := CheckLengthPower(w.LengthPower); err != nil {
			return field.errorf("for %.40q, %w", w.Name, err)
		}
	}
	return nil
}

// keepDecoder gives the unprinted features the decoder's weights, which are in the form of a whole file.
func (n node) keepDecoder(ws Weights) error {
	if n.IsObject() && n.Field("decoder").Present() {
		return n.errorf(`"decoder" must hold a decoder's weights alone`)
	}
	decoder, err := n.document()
	for i := range ws {
		if ws[i].Unprinted() && len(decoder) > 0 {
			ws[i].DecodedWith = decoder
		}
	}
	return err
}
