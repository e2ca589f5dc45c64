package nnlm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/learn"
)

var storedCheckpoints = []string{"testdata/v1.checkpoint", "testdata/v2.checkpoint"}

// storedJob is the job that the stored checkpoints stopped, in its second network.
func storedJob() Job {
	text := must(textio.ReadLines("testdata/v1.text"))
	job := tinyJob()
	job.Orders, job.Projections, job.Hidden, job.Batch = []int{2, 3}, []int{2}, []int{3}, 8
	job.Corpora = corpusOf(text)
	job.Valid = lm.Sentences(text...)
	return job
}

func TestStoredCheckpointsResume(t *testing.T) {
	const want = 9.630645 // where the release's own run ends
	for _, path := range storedCheckpoints {
		job := storedJob()
		job.Checkpoint, job.Resume = path, true
		steps := 0
		job.OnProgress = func(int64, int64) { steps++ }
		got := perplexity(trained(t, job), job.Valid)
		if !approx.Equal(got, want, 1e-3) || steps != 5 {
			t.Errorf("%s: perplexity %v after %d more steps, want %v after 5", path, got, steps, want)
		}
	}
}

// The figure is the release's, whose first layer takes each example by itself.
func TestFoldingTheFirstLayerChangesNothingButDropout(t *testing.T) {
	job := storedJob()
	job.Dropout = 0
	if got, want := perplexity(trained(t, job), job.Valid), 9.560277; !approx.Equal(got, want, 1e-4) {
		t.Errorf("perplexity %v, want %v", got, want)
	}
}

func TestAVersion1CheckpointGoesOnAsVersion2(t *testing.T) {
	job := storedJob()
	job.Checkpoint, job.Resume = "testdata/v1.checkpoint", true
	want := encoded(trained(t, job))

	old := must(os.ReadFile(job.Checkpoint))
	job.Checkpoint = filepath.Join(t.TempDir(), "checkpoint")
	if err := os.WriteFile(job.Checkpoint, old, 0o666); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job.OnProgress = func(int64, int64) { cancel() }
	if _, err := Train(ctx, job); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	version := must(safetensors.Parse(must(os.ReadFile(job.Checkpoint)))).Metadata["version"]
	if version != "2" || !bytes.Equal(encoded(trained(t, job)), want) {
		t.Errorf("it was saved as version %s, or ended in another model", version)
	}
}

func TestARunOfTheReleaseKeepsItsDefaultSamples(t *testing.T) {
	job := storedJob()
	job.Samples, job.Checkpoint, job.Resume = version1Samples, "testdata/v1-defaults.checkpoint", true
	want := encoded(trained(t, job))

	job.Checkpoint = filepath.Join(t.TempDir(), "checkpoint")
	if err := os.WriteFile(job.Checkpoint, must(os.ReadFile("testdata/v1-defaults.checkpoint")), 0o666); err != nil {
		t.Fatal(err)
	}
	job.Samples = DefaultOptions().Samples
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job.OnProgress = func(int64, int64) { cancel() }
	if _, err := Train(ctx, job); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if !bytes.Equal(encoded(trained(t, job)), want) {
		t.Error("it ended in another model")
	}
}

func TestCheckpointsRefuseAnotherJob(t *testing.T) {
	text := texts(storedJob().Valid)
	changes := map[string]func(*Job){
		"Orders":        func(j *Job) { j.Orders = []int{2, 4} },
		"Projections":   func(j *Job) { j.Projections = []int{3} },
		"Hidden":        func(j *Job) { j.Hidden = j.Projections },
		"Tied":          func(j *Job) { j.Tied, j.Hidden = true, j.Projections },
		"Recurrent":     func(j *Job) { j.Recurrent = []int{2} },
		"Window":        func(j *Job) { j.Window, j.Corpora[0].Pairs = 1, translated(text) },
		"source":        func(j *Job) { j.Corpora[0].Pairs = translated(text) },
		"Reading":       func(j *Job) { j.Reading.Lowercase = true },
		"Shortlist":     func(j *Job) { j.Shortlist = 1 },
		"MinCount":      func(j *Job) { j.MinCount = 1 },
		"InputWords":    func(j *Job) { j.InputWords, j.Shortlist = j.Shortlist, 1 },
		"Epochs":        func(j *Job) { j.Epochs++ },
		"Patience":      func(j *Job) { j.Patience = 0 },
		"Batch":         func(j *Job) { j.Batch++ },
		"Samples":       func(j *Job) { j.Samples = 0 },
		"Rate":          func(j *Job) { j.Rate *= 1.000001 },
		"Decay":         func(j *Job) { j.Decay = 0 },
		"Dropout":       func(j *Job) { j.Dropout = 0 },
		"SelfNormalize": func(j *Job) { j.SelfNormalize = 0.1 },
		"Seed":          func(j *Job) { j.Seed++ },
		"text":          func(j *Job) { j.Corpora[0].Sentences = textio.Each(slices.Concat(text[1:], text[:1])) },
		"weight":        func(j *Job) { j.Corpora[0].Weight = 1.01 },
		"validation":    func(j *Job) { j.Valid = j.Valid[1:] },
		"start":         func(j *Job) { j.Init = trained(t, *j) },
	}
	for _, option := range reflect.VisibleFields(reflect.TypeFor[Options]()) {
		if changes[option.Name] == nil {
			t.Errorf("no case changes %s, which the fingerprints must notice", option.Name)
		}
	}
	named := map[string]string{} // by fingerprint, since some cases must change a second option too
	for name, change := range changes {
		job := storedJob()
		change(&job)
		run := must(newTraining(job))
		for _, fingerprint := range []string{run.hashJob(), run.hashJobVersion1()} {
			if named[fingerprint] != "" {
				t.Errorf("another %s and another %s have one fingerprint", name, named[fingerprint])
			}
			named[fingerprint] = name
		}
		job.Resume = true
		for _, job.Checkpoint = range storedCheckpoints {
			_, err := Train(t.Context(), job)
			if err == nil || !strings.Contains(err.Error(), "other text or settings") {
				t.Errorf("%s with another %s: %v", job.Checkpoint, name, err)
			}
		}
	}
}

func TestASettingThatIsOffAddsNothingToAFingerprint(t *testing.T) {
	var written strings.Builder
	settings := namedSettings{"rate": 0.5, "hidden": []int{3, 4}, "reverse": false, "window": 0, "gates": []int(nil)}
	settings.write(&written)
	if got := written.String(); got != "hidden=[3 4]\nrate=0.5\n" {
		t.Errorf("got %q", got)
	}
}

func TestStateReadsBackAsItWasWritten(t *testing.T) {
	want := checkpointState{learn.Clock{Step: 7, Scale: 1.0 / 3}, progress{
		[]Epoch{{1, 2, 3, []int{8, 9}, 7, true, 4, 5, 0.1, 0.2, 1e21, 1e-7, true}}, math.MaxFloat64, 6, 0.7, 0.8,
	}}
	f := safetensors.New(nil)
	safetensors.Put(f, "state", must(json.Marshal(want)))
	if got := must(getState(f)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
