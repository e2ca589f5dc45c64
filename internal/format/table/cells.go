package table

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

var missingMarks = []string{"", "nan", "-nan", "na", "n/a", "#n/a", "null", "none", "?"}

func isMissing(cell string) bool { return slices.Contains(missingMarks, strings.ToLower(cell)) }

func isNumeric(cell string) bool {
	_, err := strconv.ParseFloat(plain(cell, cmp.Or(markOf(cell), comma)), 64)
	return !isMissing(cell) && !errors.Is(err, strconv.ErrSyntax)
}

func isWhole(cell string) bool {
	digits := strings.TrimLeft(cell, "-+−")
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}

// A mark is a set of decimal marks.
type mark int

const (
	point mark = 1 << iota
	comma
)

var (
	groupedByCommas = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	groupedByPoints = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$`)
)

// plain spells a cell as Go does, given its decimal mark. The other mark goes only where it groups thousands.
func plain(cell string, decimal mark) string {
	switch {
	case decimal == comma && groupedByPoints.MatchString(cell):
		cell = strings.ReplaceAll(cell, ".", "")
	case decimal == point && strings.Contains(cell, ",") && groupedByCommas.MatchString(cell):
		cell = strings.ReplaceAll(cell, ",", "")
	}
	if decimal == comma && !strings.Contains(cell, ".") {
		cell = strings.Replace(cell, ",", ".", 1)
	}
	return strings.Replace(cell, "−", "-", 1)
}

// isAmbiguous reports whether a cell, such as 1.100, is another number with each decimal mark.
func isAmbiguous(cell string) bool {
	at := strings.IndexAny(cell, ".,")
	return at >= 0 && at == len(cell)-4 && (groupedByPoints.MatchString(cell) || groupedByCommas.MatchString(cell))
}

// markOf returns the only decimal mark with which the cell is a number, or else 0.
func markOf(cell string) mark {
	if !strings.ContainsAny(cell, ".,") || isAmbiguous(cell) {
		return 0
	}
	for _, decimal := range []mark{point, comma} {
		if _, err := strconv.ParseFloat(plain(cell, decimal), 64); err == nil {
			return decimal
		}
	}
	return 0
}

// decimalMark takes column k's mark from its own cells, the other columns' or the options, in that order.
func (t *Table) decimalMark(k int) (mark, error) {
	var own mark
	for _, l := range t.rows {
		own |= markOf(l.cells[k])
		if own == point|comma {
			return 0, t.cellErrorf(l, k, "%.40q has another decimal mark than the cells above; write them alike",
				l.cells[k])
		}
	}
	told := map[string]mark{"point": point, "comma": comma}[t.options.DecimalMark]
	for _, decimal := range []mark{own, t.marks, told} {
		if decimal == point || decimal == comma {
			return decimal, nil
		}
	}
	// A column with three decimals throughout was printed so.
	hasWhole := slices.ContainsFunc(t.rows, func(l line) bool { return isWhole(l.cells[k]) })
	for _, l := range t.rows {
		cell := l.cells[k]
		if isAmbiguous(cell) && (hasWhole || strings.Contains(cell, ",")) {
			return 0, t.ambiguityError(l, k)
		}
	}
	return point, nil
}

func (t *Table) ambiguityError(l line, k int) error {
	reading := func(decimal mark) float64 {
		value, _ := strconv.ParseFloat(plain(l.cells[k], decimal), 64)
		return value
	}
	remedy := "say which with --decimal-mark point or --decimal-mark comma"
	if t.streamed {
		remedy = "write it in one of those ways"
	}
	return t.cellErrorf(l, k, "%q could be %g or %g; %s", l.cells[k], reading(point), reading(comma), remedy)
}

// numbers returns column k, with an unset number for a missing cell.
func (t *Table) numbers(k int) ([]record.Number, error) {
	decimal, err := t.decimalMark(k)
	if err != nil {
		return nil, err
	}
	numbers := make([]record.Number, len(t.rows))
	for i, l := range t.rows {
		numbers[i], err = record.ParseNumber(plain(l.cells[k], decimal))
		if err != nil && !isMissing(l.cells[k]) {
			return nil, t.cellErrorf(l, k, "%w; %s", err, t.remedyForText(l))
		}
	}
	return numbers, nil
}

func (t *Table) remedyForText(l line) string {
	switch {
	case t.oneColumn:
		return "expected one number on each line, below one header at most"
	case l.number == t.first.number:
		return "if the line is a header, say so with --header yes; if the column is text, train with --drop"
	}
	return "a column of features has only numbers and empty cells; train with --drop to leave out one of text"
}

func (t *Table) cellErrorf(l line, k int, format string, args ...any) error {
	return textio.LineErrorf(t.File, l.number, "%s: %w", t.Label(k), fmt.Errorf(format, args...))
}
