// Command nnlm-train trains a neural language model on text.
package main

import (
	"runtime/debug"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/pkg/lm"
)

func main() {
	cmd := cli.New(cli.Help{
		Name:     "nnlm-train",
		Operands: "[FILE...]",
		Summary:  "Train a neural language model on text with one sentence a line, or join models.",
		Example: `
nnlm-train --order 4 --shortlist 10000 --valid lm.valid -o nnlm.model lm.train.gz
nnlm-train --recurrent 512 --reverse --valid lm.valid -o nnlm.model lm.train.gz
nnlm-train --source train.de --links train.links -o joint.model train.en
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
			valid, err := f.texts.Validation(lm.Reading{})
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
