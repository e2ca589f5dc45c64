package nnlm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/shortlist-mt/shortlist/internal/store/atomicfile"
	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/learn"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// Version 1 differs only in its fingerprint.
const checkpointFormat, checkpointVersion = "shortlist-nnlm-checkpoint", "2"

// Every random choice follows from the seed and the step, so a checkpoint needs
// no generator's state.
type checkpointState struct {
	Clock    learn.Clock
	Progress progress
}

// checkpoint saves the job if it is time to. It returns an error if the context has ended.
func (t *training) checkpoint(ctx context.Context) error {
	if ctx.Err() != nil || t.CheckpointEvery <= 0 || time.Since(t.saved) < t.CheckpointEvery {
		return ctx.Err()
	}
	return t.save()
}

// stop saves the job if err is the end of the context.
func (t *training) stop(ctx context.Context, err error) error {
	if err != ctx.Err() {
		return err
	}
	return cmp.Or(t.save(), err)
}

func (t *training) save() error {
	if t.Checkpoint == "" {
		return nil
	}
	saved := checkpointState{Progress: t.progress}
	if t.learner != nil { // else only the mixing weights are left to fit
		saved.Clock = t.learner.Clock
	}
	state, err := json.Marshal(saved)
	if err != nil {
		return err
	}
	f := safetensors.New(map[string]string{
		"format": checkpointFormat, "version": checkpointVersion, "job": t.fingerprint,
	})
	safetensors.Put(f, "state", state)
	putMembers(f, t.finished)
	if t.learner != nil {
		t.learner.Save(f)
	}
	if t.best != nil {
		t.best.Put(f, "best")
	}
	if err := atomicfile.Write(t.Checkpoint, f.Write); err != nil {
		return err
	}
	t.saved = time.Now()
	return nil
}

func (t *training) restore() error {
	// Read, not mapped: the next checkpoint replaces the file.
	data, err := os.ReadFile(t.Checkpoint)
	if err != nil {
		return textio.FileError(t.Checkpoint, err)
	}
	if err := t.restoreFrom(data); err != nil {
		return fmt.Errorf("%s: cannot resume: %w; remove the file to start again", t.Checkpoint, err)
	}
	for _, epoch := range t.History {
		if t.OnEpoch != nil {
			t.OnEpoch(epoch)
		}
	}
	return nil
}

func (t *training) restoreFrom(data []byte) error {
	f, err := safetensors.Parse(data)
	if err != nil {
		return err
	}
	if err := t.checkJob(f); err != nil {
		return err
	}
	t.finished, err = getMembers(f)
	if err != nil {
		return err
	}
	state, err := getState(f)
	if err != nil || len(t.finished) > len(t.shapes) {
		return errors.New("its state is malformed")
	}
	if len(t.finished) == len(t.shapes) {
		t.progress = state.Progress
		return nil
	}
	t.startMember()
	t.progress = state.Progress
	t.learner.Clock = state.Clock
	if network.Has(f, "best") {
		t.best, err = network.Get(f, "best")
		if err != nil {
			return err
		}
	}
	return t.learner.Restore(f)
}

// A run that began under the default of version 1 goes on with it.
const version1Samples = 1024

func (t *training) wrote(f *safetensors.File) bool {
	if f.Metadata["version"] == "1" {
		return f.Metadata["job"] == t.hashJobVersion1()
	}
	return f.Metadata["job"] == t.fingerprint
}

// checkJob reports an error unless f is a whole checkpoint of this very job.
func (t *training) checkJob(f *safetensors.File) error {
	version := f.Metadata["version"]
	if f.Metadata["format"] != checkpointFormat || version != "1" && version != checkpointVersion {
		return errors.New("it is not a checkpoint that this release reads")
	}
	if err := f.Verify(); err != nil {
		return err
	}
	if !t.wrote(f) && t.Samples == DefaultOptions().Samples {
		t.Samples = version1Samples
		t.fingerprint = t.hashJob()
	}
	if !t.wrote(f) {
		return errors.New("it was made with other text or settings")
	}
	return nil
}

func getState(f *safetensors.File) (state checkpointState, err error) {
	text, _, err := safetensors.Get[byte](f, "state", 1)
	if err != nil {
		return state, err
	}
	var parser jsontext.Parser
	root := parser.Parse(string(text))
	clock, saved := root.Field("Clock"), root.Field("Progress")
	state.Clock = learn.Clock{Step: clock.Field("Step").Count(), Scale: clock.Field("Scale").Float()}
	state.Progress = progress{
		History:        jsontext.All(saved.Field("History"), readEpoch),
		BestPerplexity: saved.Field("BestPerplexity").Float(),
		BestEpoch:      saved.Field("BestEpoch").Count(),
		Loss:           saved.Field("Loss").Float(),
		Seconds:        saved.Field("Seconds").Float(),
	}
	return state, parser.Err()
}

func readEpoch(v jsontext.Value) Epoch {
	e := Epoch{
		Member:          v.Field("member").Count(),
		Order:           v.Field("order").Count(),
		Projection:      v.Field("projection").Count(),
		Epoch:           v.Field("epoch").Count(),
		Words:           v.Field("words").Count(),
		Seconds:         v.Field("seconds").Float(),
		Loss:            v.Field("loss").Float(),
		Perplexity:      v.Field("perplexity").Float(),
		PerplexityKnown: v.Field("perplexity_known").Float(),
		Best:            v.Field("best").Bool(),
	}
	if v.Field("recurrent").Present() {
		e.Recurrent = jsontext.All(v.Field("recurrent"), jsontext.Value.Count)
	}
	if v.Field("window").Present() {
		e.Window = v.Field("window").Count()
	}
	e.Reverse = v.Field("reverse").Present()
	return e
}
