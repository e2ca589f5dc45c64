// Package dataset is what qe-train and qe-score share: it brings records,
// feature tables and labels together, row by row.
package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/app/testset"
	"github.com/shortlist-mt/shortlist/internal/format/table"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// An Input is the rows that a command line names.
type Input struct {
	Options table.Options
	Columns []Column // of all the tables, side by side
	Words   bool     // the labels are of words; set it before Open

	cmd        *cli.Command
	references *testset.Set

	tablePaths                 []string
	labelPath, postEdited      string
	labelColumn, wordLabelPath string

	tables     []*table.Table
	labels     *table.Numbers // from labelPath
	wordLabels *wordLabels
	metric     string // that computes the labels instead
}

// A Row is one hypothesis. It is only valid while it is visited.
type Row struct {
	Record    *record.Record // an empty one if there are only tables
	Number    int            // from 0
	Label     float64
	Bad       []bool // for each word, if the labels are of words
	StartList bool
}

// New adds the flags for tables and labels to cmd.
func New(cmd *cli.Command) *Input {
	in := &Input{cmd: cmd}
	cmd.Flags.StringArrayVar(&in.tablePaths, "table", nil, "read features from the table in `FILE`; "+
		"several tables, and records if named, are joined row by row")
	cmd.Flags.StringVar(&in.labelPath, "labels", "", "read a label for each row from `FILE`, one a line")
	cmd.Flags.StringVar(&in.labelColumn, "label-column", "", "take each record's label `NAME`, from its field labels")
	cmd.Flags.StringVar(&in.wordLabelPath, "word-labels", "",
		"read OK or BAD for each word from `FILE`, with or without tags for the gaps")
	cmd.Flags.StringVar(&in.postEdited, "post-edits", "",
		"label each record with its HTER, from 0 to 1, or each word as kept or not, by the post-edits in `FILE`")
	cmd.Flags.StringVar(&in.Options.Header, "header", "",
		"say `yes|no`: whether a table's first line is a header, where it has numbers")
	cmd.Flags.StringVar(&in.Options.DecimalMark, "decimal-mark", "",
		"take the `point|comma` for the decimal mark, where a file leaves 1.100 or 1,100 open")
	in.references = testset.New(cmd)
	cmd.Flags.Lookup("ref").Usage = "label each record with its METEOR, from 0 to 1, " +
		"against the references in `FILE`; repeat for several"
	return in
}

// Open reads the tables and the labels.
func (in *Input) Open() error {
	if !slices.Contains([]string{"", "yes", "no"}, in.Options.Header) {
		return cli.Usagef("--header must be yes or no, not %q", in.Options.Header)
	}
	if !slices.Contains([]string{"", "point", "comma"}, in.Options.DecimalMark) {
		return cli.Usagef("--decimal-mark must be point or comma, not %q", in.Options.DecimalMark)
	}
	if err := in.openLabels(); err != nil {
		return err
	}
	return in.readTables()
}

// HasRecords reports whether there is anything to read beside tables.
func (in *Input) HasRecords() bool {
	return len(in.tables) == 0 || in.cmd.Flags.NArg() > 0 || in.Labelled() && in.labels == nil || in.Words
}

// Loop returns the loop that reads the records.
func (in *Input) Loop() *filter.Loop { return in.references.Loop() }

// Each visits the rows in order. It fails unless records, tables and labels have as many.
func (in *Input) Each(visit func(Row) error) error {
	available := math.MaxInt
	for _, t := range in.tables {
		available = min(available, t.Len())
	}
	if in.labels != nil {
		available = min(available, len(in.labels.Values))
	}
	keyed := slices.ContainsFunc(in.joined(), func(t *table.Table) bool { return t.Keys != nil })
	var ids []string
	rows := 0
	join := func(row Row) error {
		row.Number = rows
		rows++
		if rows > available {
			return nil // but go on counting, for the message
		}
		if keyed && in.HasRecords() {
			ids = append(ids, strings.Clone(row.Record.ID.String()))
		}
		if err := in.label(&row); err != nil {
			return err
		}
		return visit(row)
	}
	var err error
	switch {
	case in.metric != "":
		err = in.eachMeasured(join)
	case in.HasRecords():
		err = in.eachRecord(join)
	default:
		err = in.eachTableRow(join)
	}
	if err != nil {
		return err
	}
	if err := cmp.Or(in.checkCounts(rows), in.wordLabels.checkCount(rows)); err != nil {
		return err
	}
	return in.checkKeys(ids)
}

func (in *Input) eachTableRow(visit func(Row) error) error {
	first := in.tables[0]
	if err := in.checkCounts(first.Len()); err != nil {
		return err
	}
	for i := range first.Len() {
		if err := visit(Row{Record: &record.Record{ID: record.LineID(i)}, StartList: true}); err != nil {
			return fmt.Errorf("%s:%d: %w", first.File, first.Line(i), err)
		}
	}
	return nil
}

func (in *Input) eachRecord(visit func(Row) error) error {
	collect := func(b *filter.Batch) error {
		for first, list := range b.Lists() {
			for i := range list {
				if err := visit(Row{Record: &list[i], StartList: i == 0}); err != nil {
					return b.Errorf(first+i, "%w", err)
				}
			}
		}
		return nil
	}
	return in.Loop().Run(func() filter.Stage { return filter.Stage{Collect: collect} })
}

func (in *Input) checkCounts(rows int) error {
	if rows == 0 && in.Labelled() {
		return errors.New("the input is empty")
	}
	const remedy = "check that they belong together, and that any header has words in it, not numbers"
	name := "the input"
	if !in.HasRecords() {
		name = in.tables[0].File
	} else if in.cmd.Flags.NArg() > 0 {
		name = strings.Join(in.cmd.Inputs(), ", ")
	}
	for _, t := range in.tables {
		if t.Len() != rows {
			return fmt.Errorf("%s has %d rows, but %s has %d; %s", name, rows, t.File, t.Len(), remedy)
		}
	}
	if in.labels != nil && len(in.labels.Values) != rows {
		return fmt.Errorf("%s has %d rows, but %s has %d labels; %s",
			name, rows, in.labelPath, len(in.labels.Values), remedy)
	}
	return nil
}
