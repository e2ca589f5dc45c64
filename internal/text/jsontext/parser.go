// Package jsontext reads all JSON input, with fastjson. It adds what that
// library leaves out: strict numbers and strings, the spelling of numbers, and
// strings that outlive the parse.
//
// A Parser keeps its first error, and its values then read as absent, so a
// caller takes what it needs and checks [Parser.Err] once.
package jsontext

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unsafe"

	"github.com/valyala/fastjson"

	"github.com/shortlist-mt/shortlist/internal/compute/bytewise"
)

// MaxDepth bounds the nesting of objects and arrays.
const MaxDepth = 100

// A Parser reads one text after another. The zero value is ready to use. It
// must not be copied, or used by two goroutines at once.
type Parser struct {
	library fastjson.Parser
	text    string
	err     error
	offset  int // of the error in text

	// kept holds the strings that were handed out. It is only appended to, and
	// replaced when full, so they share an allocation and never change.
	kept []byte

	// Records mostly have the names of the one before, in the same order, which then need no copy.
	names     [64]string
	nameCount uint
}

// Parse returns the value that text holds. It is valid until the next call.
func (p *Parser) Parse(text string) Value {
	p.text, p.err, p.nameCount = text, nil, 0
	if cap(p.kept) < len(text) {
		p.kept = make([]byte, 0, max(2*len(text), 32<<10))
	}
	if !isSimple(text) {
		p.checkStringsAndDepth()
	}
	if p.err != nil {
		return Value{parser: p}
	}
	root, err := p.library.Parse(text)
	if err != nil {
		p.explain(err.Error())
	}
	return Value{p, root}
}

// Err returns the first error in the text, or in what was asked of its values.
func (p *Parser) Err() error { return p.err }

// Line returns the line of the text, from 1, where that error is.
func (p *Parser) Line() int { return 1 + strings.Count(p.text[:p.offset], "\n") }

// Failf notes an error in the field of that name, unless there is an earlier one.
func (p *Parser) Failf(name, format string, args ...any) {
	p.failAt(strings.Index(p.text, `"`+name+`"`), format, args...)
}

func (p *Parser) failAt(offset int, format string, args ...any) {
	if p.err == nil {
		p.err, p.offset = fmt.Errorf(format, args...), max(0, offset)
	}
}

// explain rewords fastjson's message, which ends with the start of what it could not parse.
func (p *Parser) explain(message string) {
	const longestStart = 40
	_, quoted, _ := strings.Cut(message[strings.LastIndex(message, ` tail: "`)+1:], " ")
	tail, _ := strconv.Unquote(quoted)
	tail = tail[:min(len(tail), longestStart)]
	offset := max(0, strings.LastIndex(p.text, tail))
	switch {
	case strings.HasPrefix(message, "unexpected tail"):
		p.failAt(offset, "expected the end of the JSON, but found %.20q", tail)
	case tail == "":
		end := len(strings.TrimRight(p.text, "\n"))
		p.failAt(end, "the JSON ends in the middle; was the file or the program before this one cut off?")
	default:
		p.failAt(offset, "the JSON is malformed at %.20q", tail)
	}
}

// isSimple reports whether text can have no bad string and no deep nesting, as nearly all records.
func isSimple(text string) bool {
	if len(text) < 8 || strings.IndexByte(text, '\\') >= 0 {
		return false
	}
	controls := bytewise.Below(bytewise.Load(text[len(text)-8:]), ' ')
	for at := 0; at < len(text)-8; at += 8 {
		controls |= bytewise.Below(bytewise.Load(text[at:at+8]), ' ')
	}
	return controls == 0 && strings.Count(text, "[")+strings.Count(text, "{") <= MaxDepth
}

// checkStringsAndDepth must come first, since fastjson unescapes in place and passes over what is wrong.
func (p *Parser) checkStringsAndDepth() {
	text, depth, inString := p.text, 0, false
	for at := 0; at < len(text) && p.err == nil; at++ {
		c := text[at]
		switch {
		case c == '"':
			inString = !inString
		case inString && (c < ' ' || c == '\\'):
			length := escapeLength(text[at:])
			if length == 0 {
				p.failAt(at, "expected a character or a valid escape at byte %d, but found %.20q", at+1, text[at:])
			}
			at += length - 1
		case inString:
		case c == '[' || c == '{':
			depth++
			if depth > MaxDepth {
				p.failAt(at, "the JSON is nested more than %d deep", MaxDepth)
			}
		case c == ']' || c == '}':
			depth--
		}
	}
}

// escapeLength returns the length of the valid escape that begins s, or 0.
func escapeLength(s string) int {
	if len(s) >= 2 && s[0] == '\\' && strings.IndexByte(`"\/bfnrt`, s[1]) >= 0 {
		return 2
	}
	high, ok := codeUnit(s)
	if !ok {
		return 0
	}
	if !utf16.IsSurrogate(high) {
		return 6
	}
	low, _ := codeUnit(s[6:])
	if utf16.DecodeRune(high, low) != unicode.ReplacementChar {
		return 12
	}
	return 0
}

// codeUnit reads the \uXXXX that begins s.
func codeUnit(s string) (rune, bool) {
	if len(s) < 6 || s[:2] != `\u` {
		return 0, false
	}
	unit, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(unit), err == nil
}

// keep turns what was appended to kept into a string.
func (p *Parser) keep(appended []byte) string {
	p.kept = appended[len(appended):]
	return unsafe.String(unsafe.SliceData(appended), len(appended))
}

func (p *Parser) keepName(name []byte) string {
	earlier := &p.names[p.nameCount%uint(len(p.names))]
	p.nameCount++
	if *earlier != string(name) {
		*earlier = p.keep(append(p.kept, name...))
	}
	return *earlier
}
