// Package table reads tables, labels and columns of scores as QuEst, spreadsheets, pandas, R and NumPy write them.
package table

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// Options settle what a file leaves open. Without them, such a file is refused.
type Options struct {
	Header      string // "yes" or "no": whether the first line of a table is one
	DecimalMark string // "point" or "comma": the mark in a number such as 1.100 or 1,100
	Rows        int    // as many as are expected, if that is known
}

// A Table has one row at least, and a cell in every row for each column. Cells stay text until they are asked for.
type Table struct {
	File     string
	Names    []string // of the columns; empty where there is no heading in words
	Keys     []string // of the rows, if they have names or ids
	Numbered bool     // the header was pandas' 0, 1, 2, …

	options   Options
	oneColumn bool // is expected
	streamed  bool // its rows come a block at a time, for a program without the options
	separator rune
	first     line // as it was split, to compare the others with
	rowNames  bool // each line starts with a cell that is in no column
	marks     mark // the decimal marks that some cell has shown
	rows      []line
}

// A line is a row's cells, and where it was read.
type line struct {
	number int
	cells  []string
}

// Read reads a table of features.
func Read(path string, options Options) (*Table, error) {
	texts, err := textio.ReadLines(path)
	if err != nil {
		return nil, err
	}
	t := &Table{File: textio.Name(path), options: options}
	return t, t.nextRows(texts, 1)
}

// Len returns the number of rows.
func (t *Table) Len() int { return len(t.rows) }

// Line returns the number of the line that row i was read from.
func (t *Table) Line(i int) int { return t.rows[i].number }

// Label returns what messages call column k.
func (t *Table) Label(k int) string {
	if t.Names[k] == "" {
		return fmt.Sprint("column ", k+1)
	}
	return fmt.Sprintf("column %d (%.40s)", k+1, t.Names[k])
}

// Column returns the numbers of column k, with NaN for a missing cell.
func (t *Table) Column(k int) ([]float64, error) {
	numbers, err := t.numbers(k)
	return floatsOf(numbers), err
}

func floatsOf(numbers []record.Number) []float64 {
	values := make([]float64, len(numbers))
	for i, number := range numbers {
		values[i] = math.NaN()
		if number.IsSet() {
			values[i] = number.Float()
		}
	}
	return values
}

// nextRows replaces the rows with those in the lines, which are numbered from start. The first call learns the layout.
func (t *Table) nextRows(texts []string, start int) error {
	fresh := t.Names == nil
	if fresh {
		if len(texts) == 1 {
			texts = strings.Split(texts[0], "\r") // as Excel for the Mac ends lines
		}
		t.separator = t.separatorOf(texts)
	}
	lines, err := t.split(texts, start)
	switch {
	case err != nil:
	case fresh:
		lines, err = t.takeHeader(lines)
	default:
		err = t.align(lines, extent(t.first.cells))
	}
	if err == nil {
		t.setRows(lines)
	}
	return err
}

// setRows takes lines that align has passed.
func (t *Table) setRows(lines []line) {
	t.rows = lines
	t.Keys = nil
	keyed := t.rowNames || t.HasKeyColumn()
	for i := range lines {
		if keyed {
			t.Keys = append(t.Keys, lines[i].cells[0])
		}
		if t.rowNames {
			lines[i].cells = lines[i].cells[1:]
		}
		for _, cell := range lines[i].cells {
			t.marks |= markOf(cell)
		}
	}
}

// HasKeyColumn reports whether the first column's heading says that it identifies the rows.
func (t *Table) HasKeyColumn() bool {
	return !t.rowNames && slices.Contains([]string{"id", "index", "key", "unnamed: 0"}, strings.ToLower(t.Names[0]))
}
