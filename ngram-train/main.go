// Command ngram-train estimates a back-off n-gram model from text.
package main

import (
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/models"
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
)

func main() {
	cmd := cli.New(cli.Help{
		Name:     "ngram-train",
		Operands: "[FILE...]",
		Summary:  "Estimate an n-gram model from text with one sentence a line, or convert a model.",
		Example: `
ngram-train --order 4 lm.train.gz > lm.arpa
ngram-train --tokenize moses --language en --lowercase --order 5 --prune 0,0,1 -o ngram.model raw.en
ngram-train --convert lm.arpa.gz -o ngram.model`,
	})
	var options ngram.Options
	cmd.Flags.IntVar(&options.Order, "order", 4, "count n-grams of up to `N` words")
	cmd.Flags.StringVar(&options.Smoothing, "smoothing", ngram.Smoothings()[0],
		"smooth by `METHOD`: "+strings.Join(ngram.Smoothings(), ", "))
	cmd.Flags.IntSliceVar(&options.Prune, "prune", nil,
		"drop the n-grams seen `N1,N2,...` times or fewer; the last count serves all higher orders")
	cmd.Flags.IntVar(&options.VocabSize, "vocab-size", 0,
		"keep the `N` most frequent words, and read the rest as <unk>")
	reading := models.NewReadingFlags(cmd)
	list := cmd.Flags.String("vocab", "", "keep just the words in `FILE`, and read the rest as <unk>")
	convert := cmd.Flags.String("convert", "", "write the model in `FILE` again, instead of training one")
	to := cmd.Flags.String("to", "", "write `arpa|binary` (default: binary if -o ends in .model or .bin, else arpa)")
	cmd.KeysFlag()
	cmd.Run(func() error {
		if *convert != "" && reading.Given() {
			return errConvertsAsIs
		}
		var err error
		options.Reading, err = reading.Reading()
		if err != nil {
			return err
		}
		write, err := writer(cmd, *to, options.Reading)
		if err != nil {
			return err
		}
		var model *ngram.Model
		if *convert != "" {
			model, err = open(cmd, *convert)
		} else {
			model, err = train(cmd, options, *list)
		}
		if err != nil {
			return err
		}
		cmd.WarnAll(model.Warnings())
		return write(model, cmd.Out)
	})
}

var errConvertsAsIs = cli.Usagef("--convert copies a model as it is, so it takes no text and no training flags")

func open(cmd *cli.Command, path string) (*ngram.Model, error) {
	training := []string{"order", "smoothing", "prune", "vocab-size", "vocab"}
	if cmd.Flags.NArg() > 0 || slices.ContainsFunc(training, cmd.Flags.Changed) {
		return nil, errConvertsAsIs
	}
	if path == "-" {
		path = os.Stdin.Name()
	}
	cmd.MayReplace(path)
	return ngram.Open(path)
}

func train(cmd *cli.Command, options ngram.Options, list string) (*ngram.Model, error) {
	if err := options.Validate(); err != nil {
		return nil, cli.Usagef("%w", err)
	}
	if list != "" {
		var err error
		options.Vocab, err = vocab.ReadList(list)
		if err != nil {
			return nil, err
		}
	}
	// The heap is a few huge arrays without pointers, so collecting early is nearly free.
	debug.SetGCPercent(20)
	return ngram.Train(cmd.Lines(cmd.Inputs()...), options)
}

// writer returns the function that writes the form asked for.
func writer(cmd *cli.Command, to string, reading lm.Reading) (func(*ngram.Model, io.Writer) error, error) {
	extension := filepath.Ext(cmd.Output)
	if to == "" && (extension == ".model" || extension == ".bin") {
		to = "binary"
	}
	switch {
	case to == "binary" && cmd.OutIsTerminal():
		return nil, cli.Usagef("a binary model is not for the terminal; name a file with -o")
	case to == "binary":
		return (*ngram.Model).WriteBinary, cli.Uncompressed("a binary model", cmd.Output)
	case to != "" && to != "arpa":
		return nil, cli.Usagef("--to must be arpa or binary, not %q", to)
	}
	if err := ngram.FitsARPA(reading); err != nil {
		return nil, cli.Usagef("%w", err)
	}
	return (*ngram.Model).WriteARPA, nil
}
