package nnlm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/shortlist-mt/shortlist/internal/store/atomicfile"
	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/learn"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

const checkpointFormat, checkpointVersion = "shortlist-nnlm-checkpoint", "1"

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
	f := safetensors.New(map[string]string{"format": checkpointFormat, "version": checkpointVersion, "job": t.fingerprint()})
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

// hashJob stands for everything that decides the result. Later releases must
// give the same one for a job that uses none of their new options.
func (t *training) hashJob() string {
	hash := sha256.New()
	fmt.Fprintln(hash, t.shapes, t.Tied, t.Epochs, t.Patience, t.Batch, t.Samples,
		t.Rate, t.Decay, t.Dropout, t.SelfNormalize, t.Seed, t.text.parts, t.vocabulary.words, t.Valid)
	hash.Write(mapped.Bytes(t.text.ids))
	if t.Init != nil {
		t.Init.Write(hash) // a hash cannot fail
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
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
	if f.Metadata["format"] != checkpointFormat || f.Metadata["version"] != checkpointVersion {
		return errors.New("it is not a checkpoint that this release reads")
	}
	if err := f.Verify(); err != nil {
		return err
	}
	if f.Metadata["job"] != t.fingerprint() {
		return errors.New("it was made with other text or settings")
	}
	if t.finished, err = getMembers(f); err != nil {
		return err
	}
	var state checkpointState
	encoded, _, err := safetensors.Get[byte](f, "state", 1)
	if err != nil || json.Unmarshal(encoded, &state) != nil || len(t.finished) > len(t.shapes) {
		return errors.New("its state is malformed")
	}
	if len(t.finished) == len(t.shapes) {
		t.progress = state.Progress
		return nil
	}
	t.startMember()
	t.learner.Clock, t.progress = state.Clock, state.Progress
	if network.Has(f, "best") {
		if t.best, err = network.Get(f, "best"); err != nil {
			return err
		}
	}
	return t.learner.Restore(f)
}
