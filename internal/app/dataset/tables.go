package dataset

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/shortlist-mt/shortlist/internal/format/table"
	"github.com/shortlist-mt/shortlist/pkg/qe"
)

// A column is one of a table's.
type column struct {
	qe.Column
	table *table.Table
	place int // in that table
}

func (in *Input) readTables() error {
	options := in.options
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
	for k := range in.columns {
		in.columns[k].Count = len(in.columns)
	}
	return nil
}

func (in *Input) addColumns(t *table.Table) error {
	for k, name := range t.Names {
		next := column{qe.Column{Name: name, Index: len(in.columns), Table: true}, t, k}
		taken := slices.ContainsFunc(in.columns, func(c column) bool { return c.Name == name })
		if taken && name != "" && !next.isKey() {
			return fmt.Errorf("%s: two columns are called %.40q; give each a name of its own", t.File, name)
		}
		in.columns = append(in.columns, next)
	}
	return nil
}

func (c column) isKey() bool { return c.place == 0 && c.table.HasKeyColumn() }

// valuesOf reads some of the columns. The others may hold anything.
func valuesOf(columns []column) ([][]float64, error) {
	values := make([][]float64, len(columns))
	for k, c := range columns {
		var err error
		if values[k], err = c.table.Column(c.place); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (in *Input) warnOfGaps(columns []column, values [][]float64) {
	all := slices.Concat(values...)
	gaps := len(all) - len(slices.DeleteFunc(all, math.IsNaN))
	for k, c := range columns {
		if row := slices.IndexFunc(values[k], math.IsNaN); row >= 0 {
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
		if row := misjoined(keys, t.Keys); row >= 0 {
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
