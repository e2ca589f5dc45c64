package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/models"
	"github.com/shortlist-mt/shortlist/internal/store/atomicfile"
	"github.com/shortlist-mt/shortlist/nnlm-train/internal/session"
	"github.com/shortlist-mt/shortlist/nnlm-train/internal/texts"
	"github.com/shortlist-mt/shortlist/pkg/nnlm"
)

type flags struct {
	cmd *cli.Command
	nnlm.Job
	texts         *texts.Files
	reading       *models.ReadingFlags
	seed          *uint64
	init, log     string
	selfNormalize bool
	join          bool
}

// shapeFlags describe the networks, which --init and --join take from their models.
var shapeFlags = []string{
	"order", "projection", "hidden", "tied", "recurrent", "window", "shortlist", "min-count", "input-words",
}

func addFlags(cmd *cli.Command) *flags {
	f := &flags{cmd: cmd, Job: nnlm.Job{Options: nnlm.DefaultOptions()}}
	set := cmd.Flags
	f.texts = texts.New(cmd)
	f.reading = models.NewReadingFlags(cmd)
	set.Var((*sizes)(&f.Recurrent), "recurrent",
		"read the whole sentence with an LSTM of `N` cells; a list makes a deep network, and --order an ensemble")
	set.IntVar(&f.Window, "window", f.Window, "with --source, read `N` of its words around the linked one")
	set.Var((*sizes)(&f.Orders), "order", "predict the last of `N` words; a list trains an ensemble")
	set.Var((*sizes)(&f.Projections), "projection", "project each word to `N` numbers; a list trains an ensemble")
	set.Var((*sizes)(&f.Hidden), "hidden", "use a tanh layer of `N` units; a list makes a deep network")
	set.BoolVar(&f.Tied, "tied", false,
		"share one table between the projection and the output layer, which must be of one size")
	set.IntVar(&f.Shortlist, "shortlist", f.Shortlist, "predict the `N` most frequent words, or all if 0")
	set.IntVar(&f.MinCount, "min-count", f.MinCount,
		"predict the words seen `N` times or more; given alone, this or --shortlist lifts the other")
	set.IntVar(&f.InputWords, "input-words", 0,
		"tell the `N` most frequent words apart in contexts (default: the shortlist)")
	set.IntVar(&f.Epochs, "epochs", f.Epochs, "pass over the text `N` times")
	set.IntVar(&f.Patience, "patience", f.Patience, "stop after `N` epochs with no gain, or never if 0")
	set.IntVar(&f.Batch, "batch", f.Batch, "learn from `N` words at a time")
	set.IntVar(&f.Samples, "samples", f.Samples, "draw `N` outputs for each batch; 0 is the full softmax")
	set.Float64Var(&f.Rate, "rate", f.Rate, "start at the learning rate `R`")
	set.Float64Var(&f.Decay, "decay", f.Decay, "regularise by weight decay of strength `L`")
	set.Float64Var(&f.Dropout, "dropout", f.Dropout, "drop the share `P` of each layer's inputs")
	set.BoolVar(&f.selfNormalize, "self-normalize", false, "train for nnlm-score --normalizer none")
	set.Float64Var(&f.SelfNormalize, "self-normalize-weight", 0.2,
		"give (log Z)² the weight `A` under --self-normalize")
	set.StringVar(&f.init, "init", "", "go on training the model in `FILE`")
	set.BoolVar(&f.join, "join", false, "join the models named, instead of training")
	set.StringVar(&f.log, "log", "", "write each epoch's results to `FILE`, as JSON Lines")
	set.StringVar(&f.Checkpoint, "checkpoint", "",
		"keep the state of the run in `FILE` (default: the output's name and .checkpoint)")
	set.DurationVar(&f.CheckpointEvery, "checkpoint-every", time.Minute, "save the state every `TIME`, and on Ctrl-C")
	set.BoolVar(&f.Resume, "resume", false, "continue from the checkpoint, if there is one")
	f.seed = cmd.Seed()
	cmd.FormatFlag()
	cmd.BinaryOutput = true
	return f
}

// check refuses now what would otherwise fail after hours of training.
func (f *flags) check() error {
	changed := f.cmd.Flags.Changed
	shapeFlag := slices.IndexFunc(shapeFlags, changed)
	switch {
	case shapeFlag >= 0 && (f.init != "" || f.join):
		return cli.Usagef("--init and --join keep their models' shapes, so they take no --%s", shapeFlags[shapeFlag])
	case f.reading.Given() && (f.init != "" || f.join):
		return cli.Usagef("--init and --join read text as their models do, " +
			"so they take no --tokenize, --language, --lowercase or --reverse")
	case changed("recurrent") && !changed("order") && (changed("projection") || changed("hidden")):
		return cli.Usagef("--recurrent sets the projection and the layers; " +
			"--projection and --hidden are for the feed-forward networks that --order would add")
	case changed("window") && !changed("source"):
		return cli.Usagef("--window needs --source and --links")
	case f.join && (!changed("valid") || f.cmd.Flags.NArg() == 0):
		return cli.Usagef("--join needs model files, and --valid to fit their mixing weights")
	case f.cmd.Output == "" && f.cmd.OutIsTerminal():
		return cli.Usagef("a model is not for the terminal; name a file with -o")
	}
	if err := cmp.Or(f.texts.Check(f.join), f.Validate()); err != nil {
		return cli.Usagef("%w", err)
	}
	return f.checkNames()
}

func (f *flags) checkNames() error {
	toStream := f.cmd.Output == "" || atomicfile.IsStream(f.cmd.Output)
	_, err := os.Stat(f.cmd.Output)
	switch {
	case err == nil && !toStream && !f.cmd.Flags.Changed("output"):
		return fmt.Errorf("%s is already there; name another file with -o, or replace it with -o %[1]s", f.cmd.Output)
	case f.Checkpoint != "" && atomicfile.IsStream(f.Checkpoint):
		return cli.Usagef("%s: --checkpoint must name a plain file", f.Checkpoint)
	case f.Checkpoint == "" && !toStream:
		f.Checkpoint = f.cmd.Output + ".checkpoint"
	case f.Checkpoint == "" && f.Resume:
		return cli.Usagef("a model that goes to a pipe has no checkpoint beside it; name one with --checkpoint")
	}
	return cmp.Or(cli.Distinct(f.cmd.FlagPaths("output", "checkpoint", "log")),
		cli.Distinct(f.cmd.FlagPaths("checkpoint"), f.cmd.InputPaths()...), // or it would pass for an old one
		cli.Uncompressed("a checkpoint", f.Checkpoint), cli.Uncompressed("the log", f.log))
}

// open lets the model replace one that it is made from.
func (f *flags) open() (*session.Session, error) {
	f.cmd.MayReplace(f.init)
	if f.join {
		f.cmd.MayReplace(f.cmd.Inputs()...)
	}
	return session.Open(f.cmd, f.log, f.Checkpoint)
}

func (f *flags) job() (job nnlm.Job, err error) {
	job = f.Job
	changed := f.cmd.Flags.Changed
	job.Seed = *f.seed
	if changed("recurrent") {
		f.suitRecurrent(&job.Options)
	}
	if changed("shortlist") && !changed("min-count") {
		job.MinCount = 1
	} else if changed("min-count") && !changed("shortlist") {
		job.Shortlist = 0
	}
	if !f.selfNormalize && !changed("self-normalize-weight") {
		job.SelfNormalize = 0
	}
	job.Reading, err = f.reading.Reading()
	if err != nil {
		return job, err
	}
	if f.init != "" {
		job.Init, err = nnlm.Open(f.init)
		if err != nil {
			return job, err
		}
		job.Reading = job.Init.Reading()
	}
	job.Corpora, err = f.texts.Corpora(job.Reading)
	if err != nil {
		return job, err
	}
	job.Valid, err = f.texts.Validation(job.Reading)
	return job, err
}

// suitRecurrent gives the flags that were not set a recurrent network's defaults.
func (f *flags) suitRecurrent(o *nnlm.Options) {
	defaults, changed := nnlm.RecurrentOptions(o.Recurrent...), f.cmd.Flags.Changed
	if !changed("order") {
		o.Orders = defaults.Orders
	}
	if !changed("samples") {
		o.Samples = defaults.Samples
	}
	if !changed("rate") {
		o.Rate = defaults.Rate
	}
	if !changed("dropout") {
		o.Dropout = defaults.Dropout
	}
}
