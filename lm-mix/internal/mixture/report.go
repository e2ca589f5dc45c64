package mixture

import (
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/scorer"
)

// Report prints the weights as [ReadWeights] reads them, and tells the user what the mixture gains.
func (f *Fitted) Report(cmd *cli.Command) error {
	for _, alone := range f.Alone {
		cmd.Notef("%s: weight %.3f; alone, perplexity %.2f on the %d words that all the models know",
			alone.Name, f.Weights[alone.Name], alone.Common.Perplexity(), alone.Common.Words)
	}
	cmd.Notef("mixed, perplexity %.2f on those words", f.Mixed.Common.Perplexity())
	return cmd.Summarize(withResult(cli.Row{}.With("weights", f.Weights), f.Mixed))
}

// ReportComparison prints a row for each model.
func ReportComparison(cmd *cli.Command, results []Result) error {
	var rows []cli.Row
	for _, result := range results {
		rows = append(rows, withResult(cli.Row{}.With("model", result.Name), result))
	}
	return cmd.Summarize(rows...)
}

func withResult(row cli.Row, result Result) cli.Row {
	row = append(row, scorer.PerplexityRow(&result.All)...)
	return row.With("words_common", result.Common.Words).With("perplexity_common", result.Common.Perplexity())
}
