package table

import (
	"encoding/csv"
	"errors"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// isRemark recognises blank lines, comments and Excel's hint at the separator.
func isRemark(text string) bool {
	return strings.TrimSpace(text) == "" || strings.HasPrefix(text, "# ") || strings.HasPrefix(text, "sep=")
}

// separatorOf returns the first of tab, semicolon and comma that every line has.
// Failing that, the first line decides, and a later line will be found at fault.
func (t *Table) separatorOf(texts []string) rune {
	texts = slices.DeleteFunc(slices.Clone(texts), isRemark)
	if len(texts) == 0 {
		return '\t'
	}
	separators := "\t;,"
	if t.oneColumn && t.options.DecimalMark == "comma" {
		separators = "\t;"
	}
	for _, separator := range separators {
		if !slices.ContainsFunc(texts, func(text string) bool { return !strings.ContainsRune(text, separator) }) {
			return separator
		}
	}
	if t.oneColumn {
		return '\t' // commas on some lines only are decimal ones
	}
	for _, text := range []string{texts[0], texts[len(texts)-1]} {
		for _, separator := range separators {
			if strings.ContainsRune(text, separator) {
				return separator
			}
		}
	}
	if len(strings.Fields(texts[len(texts)-1])) > 1 {
		return ' '
	}
	return '\t'
}

// split cuts lines, numbered from start, into cells. Empty rows keep their places, except at the end.
func (t *Table) split(texts []string, start int) ([]line, error) {
	var lines []line
	width := 0
	for i, text := range texts {
		if isRemark(text) && !t.isRow(text, width) {
			continue
		}
		cells, err := t.cut(text, width)
		if err != nil {
			return nil, textio.LineErrorf(t.File, start+i, "%w; a quoted cell must end on its own line", err)
		}
		lines = append(lines, line{start + i, cells})
		width = len(lines[0].cells)
	}
	for len(lines) > 0 && !isFilled(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines, nil
}

// isRow reports whether what looks like a remark is a row all the same, among rows of so many cells.
func (t *Table) isRow(text string, width int) bool {
	if strings.TrimSpace(text) != "" {
		return width > 1 && t.separator != ' ' && strings.Count(text, string(t.separator)) >= width-1
	}
	// In a single column of features, an empty row has no separator to show for itself.
	return t.separator == '\t' && (strings.Contains(text, "\t") || !t.oneColumn && width == 1)
}

// cut splits a line that should have so many cells, or any number if that is 0.
func (t *Table) cut(text string, width int) ([]string, error) {
	cells := strings.Split(text, string(t.separator))
	if t.separator == ' ' {
		cells = strings.Fields(text)
	}
	// Between tabs, quotes are as often part of the text as they are around it.
	plain := t.separator == ' ' || t.separator == '\t' && (width == 0 || len(cells) <= width)
	if !plain && strings.Contains(text, `"`) {
		var err error
		cells, err = cutQuoted(text, t.separator)
		if err != nil {
			return nil, err
		}
	}
	for k, cell := range cells {
		cell = strings.TrimSpace(cell)
		if plain && len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"' {
			cell = strings.TrimSpace(cell[1 : len(cell)-1])
		}
		cells[k] = cell
	}
	return cells, nil
}

func cutQuoted(text string, separator rune) ([]string, error) {
	read := func(lazy bool) ([]string, error) {
		reader := csv.NewReader(strings.NewReader(strings.TrimRight(text, " ")))
		reader.Comma = separator
		reader.TrimLeadingSpace = separator != '\t'
		reader.LazyQuotes = lazy
		return reader.Read()
	}
	cells, err := read(false)
	if errors.Is(err, csv.ErrBareQuote) {
		cells, err = read(true)
	}
	return cells, errors.Unwrap(err) // without the reader's own line number
}

// extent returns the number of cells up to the last that is not empty.
func extent(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}

func isFilled(l line) bool { return extent(l.cells) > 0 }

// align checks that the lines have the cells of the table's first, and gives each at least so many.
func (t *Table) align(lines []line, width int) error {
	for _, l := range lines {
		// A separator at the end of a line opens no column.
		if len(l.cells) != len(t.first.cells) && extent(l.cells) != extent(t.first.cells) {
			return textio.LineErrorf(t.File, l.number, "the line has %d cells, but line %d has %d; "+
				"a table has one header at most, and the same columns in every line",
				extent(l.cells), t.first.number, extent(t.first.cells))
		}
		width = max(width, extent(l.cells))
	}
	for i, l := range lines {
		lines[i].cells = append(l.cells, make([]string, max(0, width-len(l.cells)))...)[:width]
	}
	return nil
}
