// Command pipe-score adds the score that any outside command gives each hypothesis.
package main

import (
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/app/outside"
	"github.com/shortlist-mt/shortlist/internal/app/testset"
	"github.com/shortlist-mt/shortlist/pipe-score/internal/scoring"
)

var help = cli.Help{
	Name:     "pipe-score",
	Operands: "[FILE...] -- COMMAND [ARGUMENT...]",
	Summary: `Send each distinct hypothesis to a command, as a line, and add the number that it prints
as a feature. A score that is made with the reference becomes a metric instead, for tune
and bleu to measure by. The command is run once, with no shell.`,
	Example: `pipe-score --name MLM dev.jsonl -- python3 score.py | tune --ref dev.ref > weights
pipe-score --name Reverse --with-source -- python3 reverse.py < test.jsonl | combine
pipe-score --name COMET --with-source --ref dev.ref dev.jsonl -- python3 comet.py | tune --objective COMET`,
}

func main() {
	cmd := cli.New(help)
	var task scoring.Task
	var references testset.Lookup
	cmd.Flags.StringVar(&task.Name, "name", "PIPE", "call the new feature or metric `NAME`")
	cmd.Flags.BoolVar(&task.WithSource, "with-source", false, "put the source and a tab before the hypothesis")
	withReference := cmd.Flags.Bool("with-reference", false,
		"put a tab and the reference after it; of several, each in turn, and take the mean")
	cmd.Flags.StringArrayVar(&references.Paths, "ref", nil,
		"do so with the references in `FILE`; repeat for several (default: the records' own, or else ref)")
	cmd.Flags.BoolVar(&references.Subset, "subset", false, "let the input end before the references, as a shard may")
	cmd.Flags.BoolVar(&references.AsIs, "as-is", false, "take what looks like the references' utterance keys for words")
	loop := filter.New(cmd)
	loop.Slow = true
	cmd.Run(func() error {
		command := outside.TakeCommand(cmd)
		if len(command) == 0 {
			return cli.Usagef("no command is given; put it last, as in pipe-score dev.jsonl -- python3 score.py")
		}
		if *withReference || references.Paths != nil {
			task.References = &references
		}
		if err := task.CheckName(); err != nil {
			return cli.Usagef("--name: %w", err)
		}
		return outside.Run(cmd, loop, command, &task)
	})
}
