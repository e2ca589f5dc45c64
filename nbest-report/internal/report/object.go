package report

import (
	"errors"
	"fmt"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// eachObject calls use with the text of each JSON object in a file, and the line where it starts.
// An object may lie over several lines, as jq writes it. One that never ends is passed on as it is.
func eachObject(in *textio.Reader, use func(text string, line int) error) error {
	var text strings.Builder
	var braces nesting
	firstLine := 0
	for line := 1; in.Scan(); line++ {
		for rest := textio.Trim(in.Text()); rest != ""; {
			if braces.depth == 0 {
				if rest[0] != '{' {
					return in.Errorf("%w", errNotAnObject)
				}
				text.Reset()
				firstLine = line
			}
			length := braces.follow(rest)
			text.WriteString(rest[:length])
			rest = textio.Trim(rest[length:])
			if braces.depth > 0 {
				break
			}
			if err := use(text.String(), firstLine); err != nil {
				return err
			}
		}
		text.WriteByte('\n')
	}
	if in.Err() == nil && braces.depth > 0 {
		return use(textio.Trim(text.String()), firstLine)
	}
	return in.Err()
}

var errNotAnObject = errors.New("this is not a JSON object; " + expected)

// A nesting counts the braces that are open.
type nesting struct{ depth int }

// follow returns the length of the part of a line that closes the outermost brace, or else of all of it.
func (n *nesting) follow(line string) int {
	inString := false
	for at := 0; at < len(line); at++ {
		c := line[at]
		switch {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			at++
		case inString:
		case c == '{':
			n.depth++
		case c == '}':
			n.depth--
		}
		if n.depth == 0 {
			return at + 1
		}
	}
	return len(line)
}

// An object is one result. Absent fields read as zero. Take all that are needed, and then check err.
type object struct {
	jsontext.Value
	source string // the text that was parsed
	parser *jsontext.Parser
	faulty string // the field that was last asked for before an error
}

func (o *object) field(name string) jsontext.Value {
	if o.parser.Err() == nil {
		o.faulty = name
	}
	return o.Field(name)
}

func (o *object) err() error {
	if err := o.parser.Err(); err != nil {
		return fmt.Errorf("in the field %s, %w; give results as the programs write them", o.faulty, err)
	}
	return nil
}

func (o *object) lacks(name string) bool     { return !o.Field(name).Present() }
func (o *object) text(name string) string    { return o.field(name).Text() }
func (o *object) count(name string) int      { return o.field(name).Count() }
func (o *object) number(name string) float64 { return o.field(name).Float() }

// optional returns nil for an absent number.
func (o *object) optional(name string) *float64 {
	if o.lacks(name) {
		return nil
	}
	return new(o.number(name))
}

func numbers(array jsontext.Value) []float64 { return jsontext.All(array, jsontext.Value.Float) }
