// Package training is the work of qe-train.
package training

import (
	"fmt"
	"runtime/debug"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/dataset"
	"github.com/shortlist-mt/shortlist/pkg/qe"
)

// Run trains a model on the input, and writes it.
func Run(cmd *cli.Command, in *dataset.Input, choice Choice, options qe.Options) error {
	if err := in.Open(); err != nil {
		return err
	}
	examples, err := readExamples(cmd, in, choice)
	if err != nil {
		return err
	}
	// The heap is mostly kernel rows, which hold no pointers, so collecting early is nearly free.
	debug.SetGCPercent(20)
	progress := cmd.Progress("fits", 0)
	options.Progress = func(fits int) { progress.Set(int64(fits)) }
	model, err := qe.Train(examples, options)
	progress.Close()
	if err != nil {
		return err
	}
	if !model.Training().Converged {
		return fmt.Errorf("the solver cannot reach the optimum at a cost of %.4g; give a lower --cost",
			model.Training().Cost)
	}
	report(cmd, model)
	return model.Write(cmd.Out)
}

func report(cmd *cli.Command, model *qe.Model) {
	t := model.Training()
	kept := len(model.Columns())
	if t.Words != nil {
		cmd.Notef("%d words; MCC %.4g in %d-fold cross-validation, at a threshold of %.3g",
			t.Words.Words, t.Words.MCC, t.Folds, t.Words.Threshold)
		return
	}
	for i, column := range t.Ranking[:min(kept, len(t.Ranking))] {
		cmd.Notef("rank %d: %s", i+1, column)
	}
	cmd.Notef("%d rows, %d columns; cost %.4g, gamma %.4g, epsilon %.4g", t.Rows, kept, t.Cost, t.Gamma, t.Epsilon)
	if t.Folds > 0 {
		cmd.Notef("MAE %.4g in %d-fold cross-validation", t.MAE, t.Folds)
	}
}
