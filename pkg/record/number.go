package record

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/decimal"
)

// A Number is a finite value that remembers how it was written, so that it
// passes through a program unchanged. The zero Number stands for an absent one.
type Number struct {
	text  string
	value float64
}

// computed is the text of a Number that was not read from anywhere.
const computed = "="

// NewNumber returns value, which must be finite, as a Number.
func NewNumber(value float64) Number { return Number{computed, value} }

// Rounded is [NewNumber] to six decimals, which is all that a float32 score knows.
func Rounded(value float64) Number { return NewNumber(math.Round(value*1e6) / 1e6) }

// ParseNumber reads a finite decimal number. Spellings that JSON lacks, such
// as +1 and .5, are accepted, and will be written in the usual way.
func ParseNumber(text string) (Number, error) {
	value, length := decimal.Scan(text)
	if length > 0 && length == len(text) {
		return Number{text, value}, nil
	}
	value, err := strconv.ParseFloat(text, 64)
	switch {
	case math.IsInf(value, 0) || math.IsNaN(value):
		return Number{}, fmt.Errorf("%.40q is not a finite number", text)
	case err != nil || strings.ContainsAny(text, "xX_"):
		return Number{}, fmt.Errorf("%.40q is not a number", text)
	}
	return NewNumber(value), nil
}

// IsSet reports whether the number is present.
func (n Number) IsSet() bool { return n.text != "" }

// Float returns the value, or 0 for an absent number.
func (n Number) Float() float64 { return n.value }

// Append appends the number as it was written or, for a computed one, in the
// shortest form that reads back the same.
func (n Number) Append(dst []byte) []byte {
	if n.text == "" || n.text == computed {
		return appendFloat(dst, n.value)
	}
	return append(dst, n.text...)
}

func appendFloat(dst []byte, value float64) []byte {
	// Scores are rounded to six decimals, and those need no search for their digits.
	millionths := math.RoundToEven(value * 1e6)
	if millionths/1e6 == value && millionths != 0 && math.Abs(millionths) < 1e15 {
		return appendMillionths(dst, int64(millionths))
	}
	format := byte('f')
	size := math.Abs(value)
	if size != 0 && (size < 1e-6 || size >= 1e21) {
		format = 'e'
	}
	return strconv.AppendFloat(dst, value, format, -1, 64)
}

func appendMillionths(dst []byte, millionths int64) []byte {
	if millionths < 0 {
		dst = append(dst, '-')
		millionths = -millionths
	}
	dst = strconv.AppendInt(dst, millionths/1e6, 10)
	point := len(dst)
	dst = strconv.AppendInt(dst, 1e6+millionths%1e6, 10) // the leading 1 makes room for the point
	dst[point] = '.'
	for dst[len(dst)-1] == '0' {
		dst = dst[:len(dst)-1]
	}
	return bytes.TrimSuffix(dst, []byte("."))
}

func (n Number) String() string { return string(n.Append(nil)) }
