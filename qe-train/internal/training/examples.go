package training

import (
	"errors"
	"slices"
	"strconv"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/dataset"
	"github.com/shortlist-mt/shortlist/pkg/qe"
)

// readExamples reads the labelled rows: the tables' columns, then the records'.
func readExamples(cmd *cli.Command, in *dataset.Input, choice Choice) (qe.Examples, error) {
	var examples qe.Examples
	g := gatherer{chooser: &chooser{choice, map[string]bool{}}, byFeature: map[string][]*series{}}
	columns := slices.DeleteFunc(slices.Clone(in.Columns), func(c dataset.Column) bool {
		return !g.wants(c.Name, strconv.Itoa(c.Index+1)) || c.IsKey() && len(choice.Use) == 0
	})
	var values [][]float64
	for _, c := range columns {
		cells, err := c.Values()
		if err != nil {
			return examples, err
		}
		values = append(values, cells)
		examples.Columns = append(examples.Columns, c.Column)
	}
	in.WarnOfGaps(columns, values)
	var history history
	err := in.Each(func(row dataset.Row) error {
		cells := make([]float64, len(columns))
		for k := range cells {
			cells[k] = values[k][row.Number]
		}
		history.add(row)
		if row.StartList {
			examples.ListStarts = append(examples.ListStarts, row.Number)
		}
		examples.Rows = append(examples.Rows, cells)
		examples.Labels = append(examples.Labels, row.Label)
		if in.Words {
			examples.Words = append(examples.Words, qe.WordExample{Record: row.Record.Clone(), Bad: row.Bad})
		}
		return g.add(row.Record, row.Number)
	})
	if err != nil {
		return examples, err
	}
	for _, pattern := range slices.Concat(choice.Use, choice.Drop) {
		if !g.matched[pattern] {
			return examples, cli.Usagef("no feature matches %q; check the names given to --features and --drop",
				pattern)
		}
	}
	if err := appendSeries(cmd, &examples, g.series); err != nil {
		return examples, err
	}
	if len(examples.Columns) == 0 && !in.Words {
		return examples, errors.New("there are no features to train on; " +
			"add some with qe-features or, if the input is a table, name it with --table")
	}
	examples.Origin = history.origin()
	if slices.ContainsFunc(examples.Columns, qe.Column.FromResources) {
		err = history.check(choice)
	}
	return examples, err
}
