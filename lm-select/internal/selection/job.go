package selection

import (
	"io"
	"math"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/models"
	"github.com/shortlist-mt/shortlist/internal/compute/scratch"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A Judge names what a side's models come from: they are trained on InDomain, or else read from the other two.
type Judge struct{ InDomain, InModel, GeneralModel string }

// Complete reports whether the judge has its text or both its models, and no more.
func (j Judge) Complete() bool {
	return (j.InDomain == "") != (j.InModel == "") && (j.InModel == "") == (j.GeneralModel == "")
}

// A Job is one run of lm-select. Its strings name files.
type Job struct {
	Judge, ParallelJudge Judge // the second may be empty
	Order                int
	Seed                 uint64
	AsIs                 bool

	// If the job Ranks, it keeps the best Count, or Share, of the lines. If not, those up to Threshold.
	Ranks            bool
	Count            int
	Share, Threshold float64

	Parallel, ParallelOutput string // the corpus's other side, if any
	Scores                   bool   // write the differences, and no lines
}

// Run selects from the command's input.
func (j Job) Run(cmd *cli.Command) error {
	out := NewWriter(cmd.Out)
	out.Scores = j.Scores
	text, closeText, err := open(cmd, cmd.Inputs(), j.Ranks || j.Judge.InDomain != "")
	defer closeText()
	if err != nil {
		return err
	}
	if j.Parallel == "" {
		return j.choose(cmd, text, nil, out)
	}
	other, closeOther, err := open(cmd, []string{j.Parallel}, j.ParallelJudge != Judge{})
	defer closeOther()
	if err != nil {
		return err
	}
	inStep := func(w io.Writer) error {
		stop := out.InStep(other[0], w)
		defer stop()
		return j.choose(cmd, text, other, out)
	}
	if j.Scores {
		return inStep(io.Discard)
	}
	return cli.WriteFile(j.ParallelOutput, inStep)
}

// open copies a pipe that is to be read again.
func open(cmd *cli.Command, paths []string, again bool) (text Text, closeAll func(), err error) {
	var copies []io.Closer
	closeAll = func() {
		for _, copied := range copies {
			copied.Close()
		}
	}
	for _, path := range paths {
		file := fileOf(cmd, path)
		if again && textio.IsPipe(path) {
			var copied io.Closer
			file.Lines, copied, err = Replay(file.Lines)
			if err != nil {
				break
			}
			copies = append(copies, copied)
		}
		text = append(text, file)
	}
	return text, closeAll, err
}

func (j Job) choose(cmd *cli.Command, text, other Text, out *Writer) error {
	if err := j.keep(cmd, text, other, out); err != nil {
		return err
	}
	if err := out.Finish(); err != nil {
		return err
	}
	if out.Read > 0 && !j.Scores {
		cmd.Notef("%s", out.Summary())
	}
	return nil
}

func (j Job) keep(cmd *cli.Command, text, other Text, out *Writer) error {
	m, err := j.loadModels(cmd, j.Judge, text)
	if err != nil {
		return err
	}
	if j.ParallelJudge != (Judge{}) {
		saved, err := j.judgeOtherSide(cmd, other)
		if err != nil {
			return err
		}
		defer saved.Close()
		m.otherSide, err = saved.Rewind()
		if err != nil {
			return err
		}
	}
	if !j.Ranks {
		return m.KeepBelow(text, j.Threshold, out)
	}
	count := func(lines int) int { return j.Count + int(math.Round(j.Share*float64(lines))) }
	return m.KeepBest(text, count, out)
}

func (j Job) judgeOtherSide(cmd *cli.Command, other Text) (*scratch.File, error) {
	m, err := j.loadModels(cmd, j.ParallelJudge, other)
	if err != nil {
		return nil, err
	}
	return m.save(other, nil)
}

func (j Job) loadModels(cmd *cli.Command, judge Judge, text Text) (m *Models, err error) {
	if judge.InDomain != "" {
		m, err = Train(fileOf(cmd, judge.InDomain), text, j.Order, j.Seed)
	} else {
		m, err = openModels(cmd, judge)
	}
	if err == nil {
		m.AsIs = j.AsIs
	}
	return m, err
}

func openModels(cmd *cli.Command, judge Judge) (*Models, error) {
	inDomain, err := models.Open(cmd, judge.InModel)
	if err != nil {
		return nil, err
	}
	general, err := models.Open(cmd, judge.GeneralModel)
	if err != nil {
		return nil, err
	}
	return NewModels(inDomain, general)
}

func fileOf(cmd *cli.Command, path string) File {
	return File{Name: textio.Name(path), Lines: cmd.Lines(path)}
}
