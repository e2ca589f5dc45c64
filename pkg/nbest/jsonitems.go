package nbest

import (
	"bufio"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// An itemCutter cuts the objects out of a JSON array, or out of a series of them. It goes by brackets, not
// by lines, since Python writes a whole array on one line or spreads each object over many.
type itemCutter struct {
	in   *bufio.Reader
	file string
	line int // from 1
	item []byte
}

// eachItem calls use with the text of each object, and the line on which it starts.
func eachItem(in *textio.Reader, use func(item string, line int) error) error {
	c := itemCutter{in: bufio.NewReader(in), file: in.Name, line: 1}
	inArray := false
	for {
		next, _, err := c.in.ReadRune()
		switch {
		case err == io.EOF && !inArray:
			return nil
		case err != nil:
			return c.explain(err)
		case next == '\n':
			c.line++
		case strings.ContainsRune(" \t\r,\ufeff", next):
		case next == '[' && !inArray, next == ']' && inArray:
			inArray = !inArray
		case next == '{':
			start := c.line
			if err := c.readObject(); err != nil {
				return err
			}
			if !utf8.Valid(c.item) {
				return textio.LineErrorf(c.file, start, "%w", textio.ErrNotUTF8)
			}
			if err := use(string(c.item), start); err != nil {
				return err
			}
		default:
			return textio.LineErrorf(c.file, c.line, "found %q where an item should start; "+
				"expected a JSON object for each sentence, in an array or one on each line", next)
		}
	}
}

// readObject fills item with the object whose first brace has just been read.
func (c *itemCutter) readObject() error {
	c.item = append(c.item[:0], '{')
	start, inString, escaped := c.line, false, false
	for depth := 1; depth > 0; {
		next, err := c.in.ReadByte()
		if err != nil {
			c.line = start
			return c.explain(err)
		}
		if len(c.item) == textio.MaxLineBytes {
			return textio.LineErrorf(c.file, start, "the item is longer than %d bytes; "+
				"if this is the right file, raise --max-line-bytes", textio.MaxLineBytes)
		}
		c.item = append(c.item, next)
		switch {
		case next == '\n':
			c.line++
		case escaped:
			escaped = false
		case next == '"':
			inString = !inString
		case inString:
			escaped = next == '\\'
		case next == '{':
			depth++
		case next == '}':
			depth--
		}
	}
	return nil
}

func (c *itemCutter) explain(err error) error {
	if err == io.EOF {
		return textio.LineErrorf(c.file, c.line, "the JSON ends in the middle; was the file cut off?")
	}
	return err
}
