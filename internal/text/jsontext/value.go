package jsontext

import (
	"iter"
	"math"
	"strings"

	"github.com/valyala/fastjson"

	"github.com/shortlist-mt/shortlist/internal/text/decimal"
)

// A Value is a part of a parsed text, or an absent one, which reads as zero.
type Value struct {
	parser *Parser
	node   *fastjson.Value
}

// Present reports whether the value is there, and not null.
func (v Value) Present() bool { return v.node != nil && v.node.Type() != fastjson.TypeNull }

// IsString, IsArray and IsObject report the value's type.
func (v Value) IsString() bool { return v.is(fastjson.TypeString) }
func (v Value) IsArray() bool  { return v.is(fastjson.TypeArray) }
func (v Value) IsObject() bool { return v.is(fastjson.TypeObject) }

func (v Value) is(t fastjson.Type) bool { return v.node != nil && v.node.Type() == t }

// expected notes an error, unless the value is absent.
func (v Value) expected(what string) {
	if v.node != nil && v.parser.err == nil {
		found := v.node.String()
		v.parser.failAt(strings.Index(v.parser.text, found), "expected %s, but found %.40s", what, found)
	}
}

// Field returns an object's field. One that is null counts as absent.
func (v Value) Field(name string) Value {
	if !v.IsObject() {
		v.expected("an object")
	}
	field := Value{v.parser, v.node.Get(name)}
	if !field.Present() {
		field.node = nil
	}
	return field
}

// EachField calls use with an object's fields, in order.
func (v Value) EachField(use func(name string, field Value)) {
	if !v.IsObject() {
		v.expected("an object")
		return
	}
	p := v.parser
	v.node.GetObject().Visit(func(name []byte, field *fastjson.Value) {
		use(p.keepName(name), Value{p, field})
	})
}

// Elements yields those of an array.
func (v Value) Elements() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if !v.IsArray() {
			v.expected("an array")
			return
		}
		for _, element := range v.node.GetArray() {
			if !yield(Value{v.parser, element}) {
				return
			}
		}
	}
}

// All reads each element of an array, as in All(v, Value.Float).
func All[T any](v Value, read func(Value) T) (all []T) {
	for element := range v.Elements() {
		all = append(all, read(element))
	}
	return all
}

// Text returns a string.
func (v Value) Text() string {
	if !v.IsString() {
		v.expected("a string")
		return ""
	}
	return v.parser.keep(append(v.parser.kept, v.node.GetStringBytes()...))
}

// Bool returns true or false.
func (v Value) Bool() bool {
	if !v.is(fastjson.TypeTrue) && !v.is(fastjson.TypeFalse) {
		v.expected("true or false")
	}
	return v.is(fastjson.TypeTrue)
}

// Number returns a finite number, with its spelling. fastjson's own reading
// accepts NaN and 1.2.3, and can be off in the last bit.
func (v Value) Number() (spelling string, value float64) {
	spelling = v.Spelling()
	value, length := decimal.Scan(spelling)
	if length < len(spelling) {
		v.expected("a finite number")
	}
	return spelling, value
}

// Numbers yields the numbers of an array, with their spellings.
func (v Value) Numbers() iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		if !v.IsArray() {
			v.expected("an array")
			return
		}
		// Spelling the array whole is quicker than spelling each element.
		rest := v.Spelling()[1:]
		for _, element := range v.node.GetArray() {
			value, length := decimal.Scan(rest)
			if length == 0 || rest[length] != ',' && rest[length] != ']' {
				Value{v.parser, element}.expected("a finite number")
				return
			}
			if !yield(rest[:length], value) {
				return
			}
			rest = rest[length+1:]
		}
	}
}

// Float returns a finite number.
func (v Value) Float() float64 {
	_, value := v.Number()
	return value
}

// Count returns a whole number that is not negative.
func (v Value) Count() int {
	value := v.Float()
	if value < 0 || value >= 1<<53 || value != math.Trunc(value) {
		v.expected("a whole number from 0")
		return 0
	}
	return int(value)
}

// Spelling returns the value as it is written, but for white space between its
// tokens. Ask for it first: other methods unescape the value's strings.
func (v Value) Spelling() string {
	if v.node == nil {
		return ""
	}
	return v.parser.keep(v.node.MarshalTo(v.parser.kept))
}

// Check makes sure that the numbers in a value that is not read are finite.
func (v Value) Check() {
	switch {
	case v.IsObject():
		v.EachField(func(_ string, field Value) { field.Check() })
	case v.IsArray():
		for element := range v.Elements() {
			element.Check()
		}
	case v.is(fastjson.TypeNumber):
		v.Number()
	}
}
