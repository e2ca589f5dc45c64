package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// takeHeader sets the names, and returns the lines below the header, each with a cell for every column.
func (t *Table) takeHeader(lines []line) ([]line, error) {
	empty := fmt.Errorf("%s: there are no numbers in the file; it is empty, or only a header", t.File)
	start := slices.IndexFunc(lines, isFilled)
	if start < 0 {
		return nil, empty
	}
	if isNames(lines[start].cells) {
		lines = lines[start:]
	}
	t.first = lines[0]
	if err := t.align(lines, 0); err != nil {
		return nil, err
	}
	headings := lines[0].cells
	t.Names = make([]string, len(headings))
	headed, err := t.isHeaded(lines)
	if !headed {
		return lines, err
	}
	if len(lines) == 1 || len(headings) == 1 && headings[0] == "" {
		return nil, empty
	}
	t.Numbered = isNumbering(headings)
	for k, heading := range headings {
		if !isNumeric(heading) {
			t.Names[k] = heading
		}
	}
	if headings[0] == "" {
		// R and pandas put the rows' names or numbers under an empty heading.
		t.Names = t.Names[1:]
		t.rowNames = true
	}
	return lines[1:], nil
}

func (t *Table) isHeaded(lines []line) (bool, error) {
	headings, rows := lines[0].cells, lines[1:]
	switch {
	case isNames(headings):
		return true, nil
	case t.oneColumn:
		return isNumbering(headings) && headings[0] == "", nil
	case t.options.Header != "":
		return t.options.Header == "yes", nil
	case !isNumbering(headings) || len(rows) == 0:
		return false, nil
	case len(headings) > 1 && hasColumnOfFractions(headings, rows):
		return true, nil
	case len(headings) == 1 && (t.options.Rows == len(rows) || t.options.Rows == len(lines)):
		return t.options.Rows == len(rows), nil
	}
	return false, textio.LineErrorf(t.File, lines[0].number,
		"the line %.40q could be a row, or a header that numbers the columns; "+
			"say which with --header no or --header yes",
		strings.Join(headings, ","))
}

// isNames reports whether the cells are names. A number among them would rather suggest a damaged row.
func isNames(cells []string) bool {
	isName := func(cell string) bool { return !isMissing(cell) && strings.ContainsFunc(cell, unicode.IsLetter) }
	return slices.ContainsFunc(cells, isName) && !slices.ContainsFunc(cells, isNumeric)
}

// isNumbering reports whether the cells count from 0, as pandas heads columns that have no names.
func isNumbering(cells []string) bool {
	if len(cells) > 1 && cells[0] == "" {
		cells = cells[1:]
	}
	for k, cell := range cells {
		if cell != strconv.Itoa(k) {
			return false
		}
	}
	return len(cells) > 0
}

// hasColumnOfFractions reports whether some heading is the only whole number in a column of numbers.
func hasColumnOfFractions(headings []string, rows []line) bool {
	for k, heading := range headings {
		whole := slices.ContainsFunc(rows, func(l line) bool { return isWhole(l.cells[k]) })
		if heading != "" && !whole && slices.ContainsFunc(rows, func(l line) bool { return isNumeric(l.cells[k]) }) {
			return true
		}
	}
	return false
}
