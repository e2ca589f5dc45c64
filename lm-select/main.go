// Command lm-select keeps the lines of a general text that resemble a domain.
package main

import (
	"cmp"
	"io"
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/lm-select/internal/selection"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
)

type program struct {
	*cli.Command
	inDomain, inModel, generalModel string
	order, count                    int
	share, threshold                float64
	seed                            *uint64
	parallel, parallelOutput        string
	asIs                            bool
}

func main() {
	p := program{Command: cli.New(cli.Help{
		Name:     "lm-select",
		Operands: "[FILE...]",
		Summary: `Keep the lines of a general text that resemble a domain: those whose cross-entropy under a model
of the domain, less that under a general model, is lowest (Moore and Lewis). They keep their order.`,
		Example: `
lm-select --in-domain talks.en --share 0.2 crawl.en.gz | ngram-train > selected.arpa
lm-select --in-model talks.arpa --general-model crawl.arpa --count 50000 \
  --parallel crawl.de --parallel-output selected.de -o selected.en crawl.en`,
	})}
	p.Flags.StringVar(&p.inDomain, "in-domain", "", "train the models on this `FILE` of the domain's text, and on samples of the input")
	p.Flags.IntVar(&p.order, "order", 2, "with --in-domain, train models of order `N`")
	p.seed = p.Seed()
	p.Flags.StringVar(&p.inModel, "in-model", "", "instead, read the domain's model, n-gram or network, from `FILE`")
	p.Flags.StringVar(&p.generalModel, "general-model", "", "and the general model from `FILE`")
	p.Flags.IntVar(&p.count, "count", 0, "keep the best `N` lines")
	p.Flags.Float64Var(&p.share, "share", 0, "keep the best `FRACTION` of the lines, such as 0.2")
	p.Flags.Float64Var(&p.threshold, "threshold", 0, "keep the lines whose difference is at most `NATS` a word (the default, with 0)")
	p.Flags.StringVar(&p.parallel, "parallel", "", "keep the same lines of `FILE`, the corpus's other side")
	p.Flags.StringVar(&p.parallelOutput, "parallel-output", "", "and write them to `FILE`")
	p.Flags.BoolVar(&p.asIs, "as-is", false, "judge text that is tokenised or cased unlike the domain's")
	p.Run(p.run)
}

func (p *program) check() error {
	given := p.Flags.Changed
	switch {
	case (p.inDomain == "") == (p.inModel == "") || (p.inModel == "") != (p.generalModel == ""):
		return cli.Usagef("give either the domain's text with --in-domain, or both --in-model and --general-model")
	case p.inDomain == "" && given("order"):
		return cli.Usagef("--order goes with --in-domain; a model has its own")
	case given("count") && given("share") || given("threshold") && p.ranks():
		return cli.Usagef("give only one of --count, --share and --threshold")
	case p.count < 0 || !(0 <= p.share && p.share <= 1) || math.IsNaN(p.threshold):
		return cli.Usagef("--count must not be negative, --share must be from 0 to 1, and --threshold must be a number")
	case (p.parallel == "") != (p.parallelOutput == ""):
		return cli.Usagef("--parallel and --parallel-output go together")
	}
	files := append([]string{p.inDomain, p.parallel}, p.Inputs()...)
	if first := slices.Index(files, "-"); first >= 0 && slices.Contains(files[first+1:], "-") {
		return cli.Usagef("only one text can come from standard input")
	}
	if err := (ngram.Options{Order: p.order}).Validate(); err != nil {
		return cli.Usagef("%w", err)
	}
	return cmp.Or(cli.Distinct(p.FlagPaths("output", "parallel-output")),
		cli.Distinct(p.FlagPaths("parallel-output"), p.InputPaths()...), cli.Distinct(p.FlagPaths("output"), p.FlagPaths("parallel")...))
}

func (p *program) ranks() bool { return p.Flags.Changed("count") || p.Flags.Changed("share") }

func (p *program) run() error {
	if err := p.check(); err != nil {
		return err
	}
	out := selection.NewWriter(p.Out)
	if p.parallel == "" {
		return p.choose(out)
	}
	other, err := textio.Open(p.parallel)
	if err != nil {
		return err
	}
	defer other.Close()
	return cli.WriteFile(p.parallelOutput, func(w io.Writer) error {
		stop := out.InStep(other, w)
		defer stop()
		return p.choose(out)
	})
}

func (p *program) file(path string) selection.File {
	return selection.File{Name: textio.Name(path), Lines: p.Lines(path)}
}

func (p *program) choose(out *selection.Writer) (err error) {
	var text selection.Text
	for _, path := range p.Inputs() {
		file := p.file(path)
		if (p.ranks() || p.inDomain != "") && textio.IsPipe(path) {
			var copied io.Closer
			if file.Lines, copied, err = selection.Replay(file.Lines); err != nil {
				return err
			}
			defer copied.Close()
		}
		text = append(text, file)
	}
	models, err := p.loadModels(text)
	if err != nil {
		return err
	}
	models.AsIs = p.asIs
	if p.ranks() {
		err = models.KeepBest(text, func(lines int) int { return p.count + int(math.Round(p.share*float64(lines))) }, out)
	} else {
		err = models.KeepBelow(text, p.threshold, out)
	}
	if err == nil {
		err = out.Finish()
	}
	if err == nil && out.Read > 0 {
		p.Notef("%s", out.Summary())
	}
	return err
}
