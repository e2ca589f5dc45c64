// Command llm-score adds a pretrained transformer's score to each record.
package main

import (
	"os"
	"runtime/debug"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/scorer"
	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/pkg/llm"
)

func main() {
	cmd := cli.New(cli.Help{
		Name:     "llm-score",
		Operands: "[FILE...]",
		Summary:  "Add the log probability under GPT-2 or a Llama to each record, or print a text's perplexity.",
		Example: `
nbest-read --from espnet logdir | llm-score --model openai-community/gpt2 --lowercase > dev.jsonl
llm-score --model my-llama/ --precision int8 --detokenize --prompt 'German: {source} English:' dev.jsonl`,
	})
	var options llm.Options
	name := cmd.Flags.String("model", "", "read the model from a Hugging Face folder, or by its `NAME` from their cache")
	precision := cmd.Flags.String("precision", "float32", "hold and multiply the weights as `float32|int8`")
	cmd.Flags.StringVar(&options.Prompt, "prompt", "",
		"put `TEXT` before each sentence, and do not score it; {source} in it stands for the record's source")
	cmd.Flags.BoolVar(&options.Lowercase, "lowercase", false, "score a copy of the text in lower case")
	cmd.Flags.BoolVar(&options.Detokenize, "detokenize", false, "score a copy of the text with its tokenisation undone")
	cmd.Flags.StringVar(&options.Language, "language", "en", "the `CODE` of the language, for --detokenize")
	scoring := scorer.New(cmd, "LLM")
	cmd.Run(func() error {
		options.Precision = llm.Precision(*precision)
		if err := check(cmd, *name, options); err != nil {
			return err
		}
		if os.Getenv("GOGC") == "" {
			debug.SetGCPercent(5) // the heap is nearly all weights, and by default garbage would double it
		}
		model, err := llm.Open(*name, options)
		if err != nil {
			return err
		}
		scoring.BatchLists = 16 // about a second's work
		scoring.NeedsSource = options.NeedsSource()
		return scoring.Run(model)
	})
}

func check(cmd *cli.Command, name string, options llm.Options) error {
	if name == "" {
		return cli.Usagef("name a model with --model, such as openai-community/gpt2")
	}
	if cmd.Flags.Changed("language") && !options.Detokenize {
		return cli.Usagef("--language needs --detokenize")
	}
	if err := options.Check(); err != nil {
		return cli.Usagef("%w", err)
	}
	if options.Precision == llm.Int8 && !kernel.HasInt8() {
		cmd.Warnf("the %s path has no 8-bit kernel, so --precision float32 would be faster", kernel.Name())
	}
	return nil
}
