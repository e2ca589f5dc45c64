package nnlm

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestStopsWhileValidatingAndMixing(t *testing.T) {
	job := ensembleJob()
	want := encoded(trained(t, job))
	job.Checkpoint = filepath.Join(t.TempDir(), "checkpoint")
	const passes = 6
	stops := 0
	for ; stops <= passes+1; stops++ {
		ctx, cancel := context.WithCancel(t.Context())
		job.OnProgress = func(done, total int64) {
			if done%(total/passes) == 0 { // the last batch of an epoch
				cancel()
			}
		}
		job.OnEpoch = func(e Epoch) {
			if stops == passes && e.Member*e.Epoch == passes {
				cancel()
			}
		}
		m, err := Train(ctx, job)
		cancel()
		job.Resume = true
		if errors.Is(err, context.Canceled) {
			continue
		}
		if err != nil || !bytes.Equal(encoded(m), want) {
			t.Fatalf("after %d stops: another file, or %v", stops, err)
		}
		break
	}
	if stops != passes+1 {
		t.Errorf("it stopped %d times, want %d", stops, passes+1)
	}
}

func TestResultOutlivesInit(t *testing.T) {
	job, path := tinyJob(), filepath.Join(t.TempDir(), "model")
	start := trained(t, job)
	if err := os.WriteFile(path, encoded(start), 0o666); err != nil {
		t.Fatal(err)
	}
	job.Init = must(Open(path))
	job.Corpora = corpusOf([]string{"w7 w7 w7 w7"}) // no epoch on this beats the start
	job.OnStart = func(int64) { job.Init.Close() }
	result := trained(t, job)
	if got, want := firstNetwork(result).Output().Bias[2], firstNetwork(start).Output().Bias[2]; got != want {
		t.Errorf("a bias went from %v to %v", want, got)
	}
}
