// Package ids reads, writes, orders and remembers the ids of lists: line numbers and utterance keys.
package ids

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// Parse takes digits that would not be written back the same, such as 007, for a key.
func Parse(text string) (record.ID, error) {
	const maxDigits = 15 // which any reader of JSON holds exactly
	if IsPlainNumber(text) && len(text) <= maxDigits {
		line, err := strconv.Atoi(text)
		return record.LineID(line), err
	}
	if !textio.IsWord(text) || isSignedOrFraction(text) {
		return record.ID{}, fmt.Errorf("%.40q is not an id, which is a whole number from 0 or one word", text)
	}
	return record.KeyID(text), nil
}

// IsPlainNumber reports whether text is digits alone, with no needless zero before them.
func IsPlainNumber(text string) bool {
	notDigit := func(r rune) bool { return r < '0' || r > '9' }
	return text == "0" || text != "" && text[0] != '0' && !strings.ContainsFunc(text, notDigit)
}

func isSignedOrFraction(text string) bool {
	if strings.Trim(text, "0123456789.-e") != "" || !strings.ContainsAny(text, ".-") {
		return false
	}
	_, err := record.ParseNumber(text)
	return err == nil
}

// Append appends the digits or the key.
func Append(dst []byte, id record.ID) []byte {
	if line, numbered := id.Line(); numbered {
		return strconv.AppendInt(dst, int64(line), 10)
	}
	return append(dst, id.String()...)
}

// Compare puts numbers in order, before all keys, which rank alike.
func Compare(a, b record.ID) int {
	place := func(id record.ID) int {
		if line, numbered := id.Line(); numbered {
			return line
		}
		return math.MaxInt
	}
	return cmp.Compare(place(a), place(b))
}
