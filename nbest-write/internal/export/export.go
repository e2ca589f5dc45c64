// Package export is the work of nbest-write.
package export

import (
	"bufio"
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
)

var (
	formats     = []string{"moses", "text", "lines", "scores", "transcripts", "trn", "kaldi", "srilm"}
	textFormats = []string{"text", "lines", "transcripts", "trn"}
)

// A Job holds nbest-write's flags.
type Job struct {
	cmd                    *cli.Command
	loop                   *filter.Loop
	order                  string
	options                nbest.WriteOptions
	lmCosts, acousticCosts string
}

// New adds nbest-write's flags to cmd.
func New(cmd *cli.Command) *Job {
	j := &Job{cmd: cmd}
	flags := cmd.Flags
	flags.StringVar(&j.options.Format, "to", "moses", "write `"+strings.Join(formats, "|")+"`")
	flags.StringVar(&j.order, "order", "", "write in the order of `LIST`, which must hold the same hypotheses")
	flags.BoolVar(&j.options.Keys, "keys", false, "text: start each line with its id")
	flags.BoolVar(&j.options.WithSource, "with-source", false, "lines: put the source and a tab before the text")
	flags.BoolVar(&j.options.DecoderText, "decoder-text", false,
		"text, lines, transcripts, trn: write the text as it was before nbest-read cleaned it")
	flags.BoolVar(&j.options.References, "references", false,
		"text, lines, transcripts, trn: write each list's references in place of its hypotheses")
	flags.StringVar(&j.options.Feature, "name", "NNLM", "scores: write the feature `NAME`, for nbest-read --scores")
	flags.StringVar(&j.lmCosts, "lm-cost", "", "kaldi: also write the language model's costs, to `FILE`")
	flags.StringVar(&j.acousticCosts, "acoustic-cost", "", "kaldi: also write the acoustic costs, to `FILE`")
	flags.StringVar(&j.options.LMFeature, "lm-feature", "LM",
		"kaldi, srilm: take the language model's score from the feature `NAME`, or total")
	flags.StringVar(&j.options.AcousticFeature, "acoustic-feature", "Acoustic",
		"kaldi, srilm: take the acoustic score from the feature `NAME`, or total")
	flags.StringVar(&j.options.Directory, "directory", "", "srilm: write each list to a file of its own in `FOLDER`")
	j.loop = filter.New(cmd)
	return j
}

// Run converts the command's input.
func (j *Job) Run() error {
	if !slices.Contains(formats, j.options.Format) {
		return cli.Usagef("--to must be one of %s, not %q", strings.Join(formats, ", "), j.options.Format)
	}
	kept := append(j.cmd.FlagPaths("output"), j.cmd.InputPaths()...)
	err := cmp.Or(
		j.cmd.OnlyWith("to", []string{"text"}, "keys"),
		j.cmd.OnlyWith("to", []string{"lines"}, "with-source"),
		j.cmd.OnlyWith("to", textFormats, "decoder-text", "references"),
		j.cmd.OnlyWith("to", []string{"scores"}, "name"),
		j.cmd.OnlyWith("to", []string{"kaldi"}, "lm-cost", "acoustic-cost"),
		j.cmd.OnlyWith("to", []string{"kaldi", "srilm"}, "lm-feature", "acoustic-feature"),
		j.cmd.OnlyWith("to", []string{"srilm"}, "directory"),
		cli.Distinct(j.cmd.FlagPaths("lm-cost", "acoustic-cost"), kept...),
	)
	if err != nil {
		return err
	}
	j.options.Warn = func(err error) { j.cmd.Warnf("%v", err) }
	return withFile(j.lmCosts, &j.options.LMCosts, func() error {
		return withFile(j.acousticCosts, &j.options.AcousticCosts, j.write)
	})
}

// withFile runs work with *file open, if there is a path. The file appears only if work succeeds.
func withFile(path string, file *io.Writer, work func() error) error {
	if path == "" {
		return work()
	}
	return cli.WriteFile(path, func(w io.Writer) error {
		buffered := bufio.NewWriter(w)
		*file = buffered
		return cmp.Or(work(), buffered.Flush())
	})
}

// batchOutput adds to the output of the batch whose turn it is, for the loop to write.
type batchOutput struct{ batch *filter.Batch }

func (o *batchOutput) Write(p []byte) (int, error) {
	o.batch.Out = append(o.batch.Out, p...)
	return len(p), nil
}

func (j *Job) write() error {
	var out batchOutput
	writer, err := nbest.NewWriter(j.options, &out)
	if err != nil {
		return err
	}
	lists := func(emit func(*nbest.List) error) error {
		return j.loop.Run(collecting(func(b *filter.Batch) error {
			out.batch = b
			return b.EachList(emit)
		}))
	}
	if j.order != "" {
		lists = inOrderOf(lists, j.patterns, textio.Name(j.order))
	}
	return lists(writer.Write)
}

// patterns streams the lists of --order.
func (j *Job) patterns(emit func(*nbest.List) error) error {
	loop := *j.loop
	loop.From = "" // it speaks of the input
	return loop.RunFiles([]string{j.order}, collecting(func(b *filter.Batch) error { return b.EachList(emit) }))
}

func collecting(collect func(*filter.Batch) error) func() filter.Stage {
	return func() filter.Stage { return filter.Stage{Collect: collect} }
}
