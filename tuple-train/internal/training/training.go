// Package training reads what a translation model is made from.
package training

import (
	"errors"

	"github.com/shortlist-mt/shortlist/internal/app/bitext"
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/align"
	"github.com/shortlist-mt/shortlist/pkg/tagger"
	"github.com/shortlist-mt/shortlist/pkg/tuple"
)

// A Job holds the files that tuple-train's flags name.
type Job struct {
	cmd              *cli.Command
	sources, targets []string
	links            []string
	tagger           string
}

// New adds the flags for those files to cmd.
func New(cmd *cli.Command) *Job {
	j := &Job{cmd: cmd}
	cmd.Flags.StringArrayVar(&j.sources, "source", nil, "read the source sentences from `FILE`; repeat for each part")
	cmd.Flags.StringArrayVar(&j.targets, "target", nil, "read their translations from `FILE`")
	cmd.Flags.StringArrayVar(&j.links, "links", nil, "read their links from `FILE`, in lines such as 0-0 1-2")
	cmd.Flags.StringVar(&j.tagger, "tagger", "", "tag the source with the model in `FILE`, from pos-train")
	cmd.KeysFlag()
	return j
}

// Run trains a model and writes it.
func (j *Job) Run(options tuple.TrainOptions) (err error) {
	if err := j.check(options); err != nil {
		return cli.Usagef("%w", err)
	}
	if j.tagger != "" {
		if options.Tagger, err = tagger.Open(j.tagger); err != nil {
			return err
		}
	}
	var corpus tuple.Corpus
	if corpus.Source, corpus.Target, err = bitext.Read(j.cmd, j.sources, j.targets); err != nil {
		return err
	}
	links, err := bitext.ReadLinks(j.links, len(corpus.Source))
	if err != nil {
		return err
	}
	corpus.Links = make([][]align.Link, len(links.Lines))
	for i, line := range links.Lines {
		corpus.Links[i], err = align.ParseLinks(line)
		if err != nil {
			return links.Locate(i, err)
		}
	}
	model, err := tuple.Train(corpus, options)
	if fault, inPair := errors.AsType[*tuple.PairError](err); inPair {
		return links.Locate(fault.Index, fault.Err)
	}
	if err != nil {
		return textio.FileError(textio.Name(j.links[0]), err)
	}
	tuples, patterns := model.Size()
	j.cmd.Notef("%d pairs give %d tuples and %d reordering patterns", len(corpus.Source), tuples, patterns)
	return model.Write(j.cmd.Out)
}

func (j *Job) check(options tuple.TrainOptions) error {
	switch {
	case len(j.sources) == 0 || len(j.sources) != len(j.targets) || len(j.links) == 0 || j.cmd.Flags.NArg() > 0:
		return errors.New("name the text with --source and --target, and its links, from align-score, with --links")
	case j.tagger != "" && j.cmd.Flags.Changed("classes"):
		return errors.New("give --tagger or --classes, not both")
	case j.cmd.OutIsTerminal():
		return errors.New("the model is not for the terminal; name a file with -o")
	}
	return options.Validate()
}
