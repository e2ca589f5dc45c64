// Package job takes the lists of a test set through package tune, and writes the weights.
package job

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/rerank"
	"github.com/shortlist-mt/shortlist/internal/app/testset"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/tune"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// Settings are what tune's flags say.
type Settings struct {
	Options     tune.Options
	Adjustments *rerank.WeightFlags
	Objective   string // the name of the metric
	Init        string // the file of starting weights, or ""
}

// Run tunes on the command's input, and writes the weights to its output.
func Run(cmd *cli.Command, set *testset.Set, settings Settings) error {
	j := &job{Settings: settings, cmd: cmd, set: set}
	return j.run()
}

type job struct {
	Settings
	cmd *cli.Command
	set *testset.Set

	problem               *tune.Problem
	progress              *cli.Progress
	firstFile             string
	firstLine             int
	sentences, hypotheses int
}

func (j *job) run() error {
	const progressSteps = 1000
	j.Options.Progress = func(share float64) { j.progress.Set(int64(share * progressSteps)) }
	// Marian's scores of each word are in extra, so there is nothing to drop.
	j.Options.Drop = slices.DeleteFunc(j.Options.Drop, func(name string) bool { return name == "WordScores" })
	if err := j.loadStart(); err != nil {
		return err
	}
	if err := j.checkForm(); err != nil {
		return err
	}
	if err := j.set.Open(j.Objective); err != nil {
		return err
	}
	if err := j.set.Read(j.cmd.Inputs(), math.MaxInt, j.add); err != nil {
		return err
	}
	j.progress = j.cmd.Progress("searching", progressSteps)
	result, err := j.problem.Tune()
	j.progress.Close()
	if _, inRecords := errors.AsType[*tune.RecordError](err); inRecords {
		return textio.LineErrorf(j.firstFile, j.firstLine, "%w", err)
	}
	if errors.Is(err, tune.ErrInDecoderScore) {
		return err
	}
	if err != nil {
		return cli.Usagef("%w", err)
	}
	if err := j.Adjustments.Apply(result.Weights); err != nil {
		return err
	}
	return j.report(result)
}

func (j *job) loadStart() (err error) {
	j.Options.Normalize, err = j.Adjustments.Powers()
	if err != nil || j.Init == "" {
		return err
	}
	if !strings.Contains(textio.PlainName(j.Init), ".ini") { // which holds more than weights
		j.cmd.MayReplace(j.Init)
	}
	j.Options.Start, err = weights.Load(j.Init)
	if err != nil {
		return err
	}
	for _, name := range j.Adjustments.Sparse {
		if w := j.Options.Start.Find(name); w != nil {
			w.Sparse = true
		}
	}
	return nil
}

// checkForm refuses, before any list is read, what would give weights that Moses cannot decode with.
func (j *job) checkForm() error {
	start := j.Options.Start
	dividesByLength := func(w weights.Weight) bool { return w.LengthPower != 0 }
	switch {
	case !j.Options.ForMoses:
		return nil
	case len(j.Options.Normalize) > 0 || slices.ContainsFunc(start, dividesByLength):
		return cli.Usagef("Moses' form cannot say that a feature is divided by the length; use --to json")
	case start == nil || start.Find(weights.DecoderScore) != nil || start.Find(weights.WordCount) != nil:
		return errors.New("there is no DecoderScore or WordCount in Moses; start from its own weights " +
			"with --init moses.ini, or write weights for combine with --to json")
	}
	return nil
}

func (j *job) add(list *testset.List) (err error) {
	if j.problem == nil { // the metric is not final until the first id has been read
		j.firstFile, j.firstLine = list.Place()
		j.problem, err = tune.NewProblem(j.set.Metrics[0], j.Options)
		if err != nil {
			return cli.Usagef("%w", err)
		}
	}
	j.sentences++
	j.hypotheses += len(list.Records)
	err = j.problem.Add(list.Records, list.Stats[0])
	if fault, ok := errors.AsType[*tune.RecordError](err); ok {
		return list.Errorf(fault.Index, "%w", fault.Err)
	}
	return err
}
