package scoring

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/dataset"
	"github.com/shortlist-mt/shortlist/pkg/qe"
)

// Evaluate measures the predictions, and compares them with the baseline's if there is one.
func (p *Predictor) Evaluate(cmd *cli.Command, baseline *Baseline) error {
	if p.in.Words {
		return p.evaluateWords(cmd)
	}
	var predictions, labels []float64
	covered := 0.0
	err := p.each(func(row dataset.Row, e estimate) error {
		predictions = append(predictions, rounded(e.value).Float())
		labels = append(labels, row.Label)
		if e.interval != nil && e.interval[0] <= row.Label && row.Label <= e.interval[1] {
			covered++
		}
		return baseline.check(row)
	})
	if err != nil {
		return err
	}
	accuracy := qe.Evaluate(predictions, labels)
	row := cli.Row{figure("mae", accuracy.MAE), figure("rmse", accuracy.RMSE), figure("pearson", accuracy.Pearson)}
	worst := accuracy.RMSE
	theirs := baseline.Predictions
	if theirs != nil {
		if len(theirs) != len(labels) {
			return fmt.Errorf("%s has %d predictions, but there are %d labels; check that the files belong together",
				baseline.File, len(theirs), len(labels))
		}
		mae := qe.Evaluate(theirs, labels).MAE
		row = append(row, figure("baseline", mae), figure("p", qe.PairedTest(predictions, theirs, labels)))
		worst = max(worst, mae)
	}
	row = append(row, figure("spearman", accuracy.Spearman))
	if p.confidence > 0 {
		row = append(row, figure("confidence", p.confidence), figure("coverage", covered/float64(len(labels))))
	}
	if math.IsInf(worst, 0) || math.IsNaN(worst) {
		return errors.New("the errors are too large to be finite; are the labels on the scale of the training data?")
	}
	return cmd.Summarize(row)
}

// figure shows four decimals in a table, as papers do, and null where there is no value.
func figure(name string, value float64) cli.Field {
	if math.IsNaN(value) {
		return cli.Field{Name: name, Text: "-"}
	}
	return cli.Field{Name: name, Value: value, Text: fmt.Sprintf("%.4f", value)}
}

// Describe prints the settings, then a row for each column: by rank, if there was a selection.
func Describe(cmd *cli.Command, model *qe.Model) error {
	t, columns := model.Training(), model.Columns()
	settings := cli.Row{}.With("columns", len(columns)).With("rows", t.Rows)
	if t.Words != nil {
		settings = append(settings, figure("threshold", t.Words.Threshold), figure("validation_mcc", t.Words.MCC))
	} else {
		settings = append(settings, figure("cost", t.Cost), figure("gamma", t.Gamma), figure("epsilon", t.Epsilon))
	}
	if t.Landmarks > 0 {
		settings = settings.With("landmarks", t.Landmarks)
	}
	if t.Folds > 0 && t.Words == nil {
		settings = append(settings, figure("validation_mae", t.MAE))
	}
	if t.Origin.Resources != "" {
		settings = settings.With("resources", t.Origin.Resources)
	}
	var rows []cli.Row
	for i, column := range t.Ranking {
		rows = append(rows, cli.Row{}.With("column", column.String()).With("rank", i+1).With("kept", i < len(columns)))
	}
	if t.Ranking == nil {
		for _, column := range columns {
			rows = append(rows, cli.Row{}.With("column", column.String()))
		}
	}
	return cmp.Or(cmd.Summarize(settings), cmd.Summarize(rows...))
}
