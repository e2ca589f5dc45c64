package dataset

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/shortlist-mt/shortlist/internal/format/table"
	"github.com/shortlist-mt/shortlist/pkg/qe"
)

// A Column is one of a table's.
type Column struct {
	qe.Column
	table *table.Table
	place int // in that table
}

func (in *Input) readTables() error {
	options := in.Options
	// Labels that start with 0 may have been headed by pandas, so they tell no count.
	zeroFirst := in.labels != nil && in.labels.Values[0] == 0
	if in.labels != nil && !zeroFirst {
		options.Rows = in.labels.Len()
	}
	for _, path := range in.tablePaths {
		t, err := table.Read(path, options)
		if err != nil {
			return err
		}
		if err := in.addColumns(t); err != nil {
			return err
		}
		if zeroFirst && t.Numbered && len(in.labels.Values) == t.Len()+1 {
			in.labels.Values = in.labels.Values[1:]
		}
		in.tables = append(in.tables, t)
	}
	for k := range in.Columns {
		in.Columns[k].Count = len(in.Columns)
	}
	return nil
}

func (in *Input) addColumns(t *table.Table) error {
	for k, name := range t.Names {
		next := Column{qe.Column{Name: name, Index: len(in.Columns), Table: true}, t, k}
		taken := slices.ContainsFunc(in.Columns, func(c Column) bool { return c.Name == name })
		if taken && name != "" && !next.IsKey() {
			return fmt.Errorf("%s: two columns are called %.40q; give each a name of its own", t.File, name)
		}
		in.Columns = append(in.Columns, next)
	}
	return nil
}

// IsKey reports whether the column identifies the rows, and so is no feature.
func (c Column) IsKey() bool { return c.place == 0 && c.table.HasKeyColumn() }

// Values reads the column, with NaN for a missing cell. Columns that are not read may hold anything.
func (c Column) Values() ([]float64, error) { return c.table.Column(c.place) }

// File returns the name of the column's table.
func (c Column) File() string { return c.table.File }

// Label returns what messages call the column within its table.
func (c Column) Label() string { return c.table.Label(c.place) }

// WarnOfGaps warns once if the values that were read from these columns have gaps.
func (in *Input) WarnOfGaps(columns []Column, values [][]float64) {
	all := slices.Concat(values...)
	gaps := len(all) - len(slices.DeleteFunc(all, math.IsNaN))
	for k, c := range columns {
		row := slices.IndexFunc(values[k], math.IsNaN)
		if row >= 0 {
			in.cmd.Warnf("%s:%d: column %d is missing a value; "+
				"this and all such cells, %d in all, get their column's mean in the training data",
				c.table.File, c.table.Line(row), c.place+1, gaps)
			return
		}
	}
}

// joined returns the tables and the labels.
func (in *Input) joined() []*table.Table {
	if in.labels == nil {
		return in.tables
	}
	return append(slices.Clip(in.tables), in.labels.Table)
}

// checkKeys makes sure that the tables that name their rows agree with each other, and with any ids of records.
func (in *Input) checkKeys(ids []string) error {
	name, keys := "the input", ids
	for _, t := range in.joined() {
		if t.Keys == nil {
			continue
		}
		row := misjoined(keys, t.Keys)
		if row >= 0 {
			return fmt.Errorf("%s:%d: the row is that of %.40q, but %s has %.40q in its place; "+
				"put both in one order or, to join them as they stand, cut the first column out",
				t.File, t.Line(row), t.Keys[row], name, keys[row])
		}
		if keys == nil || isCounting(keys) {
			name, keys = t.File, t.Keys
		}
	}
	return nil
}

// misjoined returns the first row whose keys differ, or -1. Keys of different
// kinds, such as line numbers beside utterances, tell nothing.
func misjoined(a, b []string) int {
	isName := func(key string) bool {
		_, err := strconv.Atoi(key)
		return err != nil
	}
	if len(a) != len(b) {
		return -1
	}
	reordered := slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
	named := slices.ContainsFunc(a, isName) && slices.ContainsFunc(b, isName)
	for row := range a {
		if a[row] != b[row] && (reordered || named) {
			return row
		}
	}
	return -1
}

// isCounting reports whether the keys only number the rows from 0.
func isCounting(keys []string) bool {
	for row, key := range keys {
		if key != strconv.Itoa(row) {
			return false
		}
	}
	return true
}
