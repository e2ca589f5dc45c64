package jsontext

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/compute/bytewise"
)

// An Object is a JSON object in the making, whose fields keep their order. The
// zero value is empty. Like a Parser it keeps its first error, for [Object.Append] to return.
type Object struct {
	fields []byte // without the braces
	err    error
}

// Add adds a field. Its value is another Object, or anything that encoding/json writes.
func (o *Object) Add(name string, value any) {
	text, err := encode(value)
	if err != nil && o.err == nil {
		o.err = fmt.Errorf("%s: %w", name, err)
	}
	key := append(AppendString(nil, name), ':')
	o.splice(append(key, text...))
}

// Merge adds the fields of a struct or a map. Any other value has none.
func (o *Object) Merge(value any) {
	text, err := encode(value)
	if o.err == nil {
		o.err = err
	}
	if bytes.HasPrefix(text, []byte(`{"`)) {
		o.splice(text[1 : len(text)-1])
	}
}

func (o *Object) splice(fields []byte) {
	if len(o.fields) > 0 {
		o.fields = append(o.fields, ',')
	}
	o.fields = append(o.fields, fields...)
}

// Append appends the object to dst. It is an error if a value has no JSON form, as NaN has none.
func (o Object) Append(dst []byte) ([]byte, error) {
	return fmt.Appendf(dst, "{%s}", o.fields), o.err
}

func encode(value any) ([]byte, error) {
	if object, ok := value.(Object); ok {
		return object.Append(nil)
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(text.Bytes(), []byte("\n")), err
}

// AppendString appends s, which must be UTF-8, as a JSON string.
func AppendString(dst []byte, s string) []byte {
	const hex = "0123456789abcdef"
	dst = append(dst, '"')
	for {
		plain := plainLength(s)
		dst = append(dst, s[:plain]...)
		if plain == len(s) {
			return append(dst, '"')
		}
		c := s[plain]
		switch c {
		case '"', '\\':
			dst = append(dst, '\\', c)
		case '\t':
			dst = append(dst, `\t`...)
		case '\n':
			dst = append(dst, `\n`...)
		default:
			dst = append(dst, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		}
		s = s[plain+1:]
	}
}

// plainLength returns how many bytes at the start of s stand for themselves in
// a JSON string.
func plainLength(s string) int {
	n := 0
	for ; n < len(s)-7; n += 8 {
		// Flipping one bit puts the quote next to the control characters.
		x := bytewise.Load(s[n : n+8])
		marks := bytewise.Below(x^2*bytewise.Ones, ' '+1) | bytewise.Equal(x, '\\')
		if marks != 0 {
			return n + bytewise.First(marks)
		}
	}
	for n < len(s) && s[n]^2 > ' ' && s[n] != '\\' {
		n++
	}
	return n
}
