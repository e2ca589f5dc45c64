// Command nnlm-train trains a neural language model on text.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/pkg/nnlm"
)

func main() {
	cmd := cli.New(cli.Help{
		Name:     "nnlm-train",
		Operands: "[FILE...]",
		Summary:  "Train a neural language model on text with one tokenised sentence a line, or join models.",
		Example: `
nnlm-train --order 4 --shortlist 10000 --valid lm.valid -o nnlm.model lm.train.gz
nnlm-train --projection 128,160,192,224 --valid lm.valid lm.train.gz
nnlm-train --join --valid lm.valid -o nnlm.model order4.model order5.model order6.model`,
	})
	cmd.OwnOutput = "nnlm.model"
	f := addFlags(cmd)
	cmd.KeysFlag()
	cmd.Run(func() error {
		if err := f.check(); err != nil {
			return err
		}
		// The heap is a few large arrays without pointers, so collecting early is nearly free.
		debug.SetGCPercent(25)
		if f.join {
			return join(cmd, f)
		}
		return train(cmd, f)
	})
}

func train(cmd *cli.Command, f *flags) error {
	job, err := f.job()
	if err != nil {
		return err
	}
	if _, err := os.Stat(job.Checkpoint); job.Resume && errors.Is(err, fs.ErrNotExist) {
		cmd.Notef("there is no %s yet, so training starts from the beginning", job.Checkpoint)
		job.Resume = false
	} else if err == nil && !job.Resume {
		return cli.Usagef("%s is left from an unfinished run; continue it with --resume, or remove it", job.Checkpoint)
	}
	watch := newWatcher(cmd, f.logOutput, &job)
	model, err := nnlm.Train(watch.context, job)
	watch.bar.Close()
	switch {
	case errors.Is(err, context.Canceled):
		return fmt.Errorf("stopped, and saved in %s; run the same command with --resume to continue", job.Checkpoint)
	case errors.Is(err, nnlm.ErrDiverged):
		os.Remove(job.Checkpoint) // resuming would only diverge again
		err = fmt.Errorf("%w; try a lower --rate, such as %.2g", err, min(job.Rate/4, nnlm.DefaultOptions().Rate))
		if model == nil {
			return err
		}
		if failure := f.modelOutput.write(model.Write); failure != nil {
			return errors.Join(err, failure)
		}
		return fmt.Errorf("%w; %s holds the last good model", err, f.modelOutput.path)
	case err != nil:
		return err
	}
	if err := save(cmd, f.modelOutput, model); err != nil {
		return err
	}
	os.Remove(job.Checkpoint)
	watch.advise(model)
	return nil
}

func join(cmd *cli.Command, f *flags) error {
	valid, err := f.validation()
	if err != nil {
		return err
	}
	var models []*nnlm.Model
	for _, path := range cmd.Flags.Args() {
		model, err := nnlm.Open(path)
		if err != nil {
			return err
		}
		models = append(models, model)
	}
	model, err := nnlm.Join(models, valid)
	if err != nil {
		return err
	}
	return save(cmd, f.modelOutput, model)
}

// save writes the model, and prints a summary of each of its networks.
func save(cmd *cli.Command, out *output, model *nnlm.Model) error {
	if err := out.write(model.Write); err != nil {
		return err
	}
	if cmd.Output == "" || cli.IsStandardOutput(cmd.Output) {
		return nil // a summary would spoil the model
	}
	cmd.Notef("wrote %s", cmd.Output)
	var rows []cli.Row
	for i, m := range model.Members() {
		rows = append(rows, cli.Row{}.With("member", i+1).With("order", m.Order).With("projection", m.Projection).
			With("hidden", m.Hidden).With("shortlist", m.Shortlist).With("coverage", model.Coverage()).
			With("weights", m.Weights).With("mix", m.Mix).With("logz_mean", m.LogZMean).With("logz_spread", m.LogZSpread))
	}
	return cmd.Summarize(rows...)
}
