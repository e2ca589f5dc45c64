package selection

import (
	"io"
	"math"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/models"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A Job is one run of lm-select. Its strings name files.
type Job struct {
	// The models are trained on InDomain, or else read from InModel and GeneralModel.
	InDomain, InModel, GeneralModel string
	Order                           int
	Seed                            uint64
	AsIs                            bool

	// If the job Ranks, it keeps the best Count, or Share, of the lines. If not, those up to Threshold.
	Ranks            bool
	Count            int
	Share, Threshold float64

	Parallel, ParallelOutput string // the corpus's other side, if any
}

// Run selects from the command's input.
func (j Job) Run(cmd *cli.Command) error {
	out := NewWriter(cmd.Out)
	if j.Parallel == "" {
		return j.choose(cmd, out)
	}
	other, err := textio.Open(j.Parallel)
	if err != nil {
		return err
	}
	defer other.Close()
	return cli.WriteFile(j.ParallelOutput, func(w io.Writer) error {
		stop := out.InStep(other, w)
		defer stop()
		return j.choose(cmd, out)
	})
}

func (j Job) choose(cmd *cli.Command, out *Writer) error {
	readsAgain := j.Ranks || j.InDomain != ""
	var text Text
	for _, path := range cmd.Inputs() {
		file := fileOf(cmd, path)
		if readsAgain && textio.IsPipe(path) {
			lines, copied, err := Replay(file.Lines)
			if err != nil {
				return err
			}
			defer copied.Close()
			file.Lines = lines
		}
		text = append(text, file)
	}
	if err := j.keep(cmd, text, out); err != nil {
		return err
	}
	if err := out.Finish(); err != nil {
		return err
	}
	if out.Read > 0 {
		cmd.Notef("%s", out.Summary())
	}
	return nil
}

func (j Job) keep(cmd *cli.Command, text Text, out *Writer) error {
	m, err := j.loadModels(cmd, text)
	if err != nil {
		return err
	}
	m.AsIs = j.AsIs
	if !j.Ranks {
		return m.KeepBelow(text, j.Threshold, out)
	}
	count := func(lines int) int { return j.Count + int(math.Round(j.Share*float64(lines))) }
	return m.KeepBest(text, count, out)
}

func (j Job) loadModels(cmd *cli.Command, text Text) (*Models, error) {
	if j.InDomain != "" {
		return Train(fileOf(cmd, j.InDomain), text, j.Order, j.Seed)
	}
	inDomain, err := models.Open(cmd, j.InModel)
	if err != nil {
		return nil, err
	}
	general, err := models.Open(cmd, j.GeneralModel)
	if err != nil {
		return nil, err
	}
	return NewModels(inDomain, general)
}

func fileOf(cmd *cli.Command, path string) File {
	return File{Name: textio.Name(path), Lines: cmd.Lines(path)}
}
