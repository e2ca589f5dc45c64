// Package building is the work of ngram-train.
package building

import (
	"errors"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/dustin/go-humanize"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/models"
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
)

// A Job holds ngram-train's flags.
type Job struct {
	cmd           *cli.Command
	options       ngram.Options
	reading       *models.ReadingFlags
	vocab, memory string

	convert string
	mix     []string
	weights []float64
	valid   string
	asIs    bool

	pruneBelow float64
	pruneTo    int
	to         string
}

// Run makes a model, prunes it, and writes it.
func (j *Job) Run() (err error) {
	j.options.Reading, err = j.reading.Reading()
	if err != nil {
		return err
	}
	if err := j.check(); err != nil {
		return err
	}
	// The heap is a few huge arrays without pointers, so collecting early is nearly free.
	debug.SetGCPercent(20)
	model, err := j.model()
	if err == nil && (j.pruneBelow > 0 || j.pruneTo > 0) {
		model, err = j.pruned(model)
	}
	if err != nil {
		return err
	}
	if j.to == "binary" {
		return model.WriteBinary(j.cmd.Out)
	}
	return model.WriteARPA(j.cmd.Out)
}

func (j *Job) model() (ngram.Trained, error) {
	if j.mix != nil {
		return j.mixture()
	}
	if j.convert == "" {
		return j.train()
	}
	if j.convert == "-" {
		j.convert = os.Stdin.Name()
	}
	j.cmd.MayReplace(j.convert)
	return models.OpenListed(j.cmd, j.convert)
}

func (j *Job) train() (model ngram.Trained, err error) {
	memory, err := j.memoryLimit()
	if err == nil && j.vocab != "" {
		j.options.Vocab, err = vocab.ReadList(j.vocab)
	}
	if err != nil {
		return nil, err
	}
	const programBytes, threadBytes = 24 << 20, 40 << 20
	debug.SetMemoryLimit(memory - programBytes)
	runtime.GOMAXPROCS(int(min(int64(runtime.GOMAXPROCS(0)), memory/threadBytes)))
	model, err = ngram.TrainWithin(j.cmd.Lines(j.cmd.Inputs()...), j.options, memory)
	if err == nil {
		j.cmd.WarnAll(model.Warnings())
	}
	return model, err
}

func (j *Job) memoryLimit() (int64, error) {
	if j.memory == "" {
		return max(cli.AvailableMemory()/2, ngram.LeastMemory), nil
	}
	size, err := humanize.ParseBytes(j.memory)
	if err != nil || int64(size) < ngram.LeastMemory {
		return 0, cli.Usagef("--memory must be a size of %dM or more, such as 500M or 8G, not %q",
			ngram.LeastMemory/1_000_000, j.memory)
	}
	return int64(size), nil
}

func (j *Job) pruned(trained ngram.Trained) (*ngram.Model, error) {
	model, inMemory := trained.(*ngram.Model)
	switch {
	case !inMemory:
		return nil, errors.New("the model is too large to be pruned within the limit on memory; raise --memory, " +
			"or write it with --prune 0,0,1 and prune that with --convert")
	case j.pruneTo > 0:
		return model.PruneTo(j.pruneTo)
	}
	return model.PruneBelow(j.pruneBelow)
}
