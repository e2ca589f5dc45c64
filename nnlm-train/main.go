// Command nnlm-train trains a neural language model on text.
package main

import (
	"runtime/debug"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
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
		run, err := f.open()
		if err != nil {
			return err
		}
		// The heap is a few large arrays without pointers, so collecting early is nearly free.
		debug.SetGCPercent(25)
		if f.join {
			valid, err := f.validation()
			if err != nil {
				return err
			}
			return run.Join(cmd.Flags.Args(), valid)
		}
		job, err := f.job()
		if err != nil {
			return err
		}
		return run.Train(job)
	})
}
