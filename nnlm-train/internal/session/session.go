// Package session is one run of nnlm-train: its output files, and what it tells the user.
package session

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/nnlm"
)

// A Session writes one model.
type Session struct {
	cmd   *cli.Command
	model *output
	log   *output // or nil
}

// Open makes sure that the command's output, the log and the checkpoint can be written. The last two may be "".
func Open(cmd *cli.Command, log, checkpoint string) (*Session, error) {
	s := &Session{cmd: cmd, model: &output{"standard output", cmd.Out}}
	var err error
	if cmd.Output != "" {
		s.model, err = openOutput(cmd.Output)
	}
	if err == nil && log != "" {
		s.log, err = openOutput(log)
	}
	if err == nil && checkpoint != "" {
		_, err = openOutput(checkpoint)
	}
	return s, err
}

// Train runs the job, and removes its checkpoint once the model is saved.
func (s *Session) Train(job nnlm.Job) error {
	_, err := os.Stat(job.Checkpoint)
	switch {
	case job.Resume && errors.Is(err, fs.ErrNotExist):
		s.cmd.Notef("there is no %s yet, so training starts from the beginning", job.Checkpoint)
		job.Resume = false
	case !job.Resume && err == nil:
		return cli.Usagef("%s is left from an unfinished run; continue it with --resume, or remove it", job.Checkpoint)
	}
	watch := newWatcher(s.cmd, s.log, &job)
	model, err := nnlm.Train(watch.context, job)
	watch.bar.Close()
	switch {
	case errors.Is(err, context.Canceled):
		return fmt.Errorf("stopped, and saved in %s; run the same command with --resume to continue", job.Checkpoint)
	case errors.Is(err, nnlm.ErrDiverged):
		return s.diverged(job, model, err)
	case err != nil:
		return err
	}
	if err := s.save(model); err != nil {
		return err
	}
	os.Remove(job.Checkpoint)
	watch.advise(model)
	return nil
}

// diverged saves the last good model, if there is one, and returns the error to end with.
func (s *Session) diverged(job nnlm.Job, lastGood *nnlm.Model, cause error) error {
	os.Remove(job.Checkpoint) // resuming would only diverge again
	cause = fmt.Errorf("%w; try a lower --rate, such as %.2g", cause, min(job.Rate/4, nnlm.DefaultOptions().Rate))
	if lastGood == nil {
		return cause
	}
	if err := s.model.write(lastGood.Write); err != nil {
		return errors.Join(cause, err)
	}
	return fmt.Errorf("%w; %s holds the last good model", cause, s.model.path)
}

// Join makes one ensemble of the models in some files.
func (s *Session) Join(paths []string, valid []lm.Sentence) error {
	var parts []*nnlm.Model
	for _, path := range paths {
		model, err := nnlm.Open(path)
		if err != nil {
			return err
		}
		parts = append(parts, model)
	}
	model, err := nnlm.Join(parts, valid)
	if err != nil {
		return err
	}
	return s.save(model)
}

// save writes the model, and prints a summary of each of its networks.
func (s *Session) save(model *nnlm.Model) error {
	if err := s.model.write(model.Write); err != nil {
		return err
	}
	if s.cmd.Output == "" || cli.IsStandardOutput(s.cmd.Output) {
		return nil // a summary would spoil the model
	}
	s.cmd.Notef("wrote %s", s.cmd.Output)
	var rows []cli.Row
	for i, m := range model.Members() {
		rows = append(rows, cli.Row{}.With("member", i+1).With("order", m.Order).With("projection", m.Projection).
			With("hidden", m.Hidden).With("shortlist", m.Shortlist).With("coverage", model.Coverage()).
			With("weights", m.Weights).With("mix", m.Mix).
			With("logz_mean", m.LogZMean).With("logz_spread", m.LogZSpread).
			With("recurrent", m.Recurrent).With("window", m.Window))
	}
	return s.cmd.Summarize(rows...)
}
