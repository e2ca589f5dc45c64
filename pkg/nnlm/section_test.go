package nnlm

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

const fewWords = 700

// visits counts each word of an epoch, with the source word that it is anchored to.
func visits(t *testing.T, job Job) map[[2]int32]int {
	run := must(newTraining(job))
	counts := map[[2]int32]int{}
	for k := range run.text.sections() {
		for _, step := range shuffled(t, run, k).steps {
			for _, at := range step {
				source := int32(network.Outside)
				if job.Corpora[0].Pairs != nil {
					source = run.section.Source[run.section.Anchors[at]]
				}
				counts[[2]int32{run.section.Words[at], source}]++
			}
		}
		if job.sectionWords > 0 && len(run.section.Words) > 2*job.sectionWords {
			t.Errorf("section %d has %d words", k, len(run.section.Words))
		}
	}
	return counts
}

func TestSectionsHoldTheWholeText(t *testing.T) {
	for name, job := range map[string]Job{"plain": tinyJob(), "joint": jointJob()} {
		whole := visits(t, job)
		job.sectionWords = fewWords
		if parted := visits(t, job); len(whole) < 20 || !maps.Equal(parted, whole) {
			t.Errorf("%s: the sections have %v, and the text %v", name, parted, whole)
		}
	}
}

func TestATextOnDiskTrainsAsWellAndResumes(t *testing.T) {
	job := mixedJob()
	inMemory := perplexity(trained(t, job), job.Valid)
	job.sectionWords = fewWords
	want := trained(t, job)
	if onDisk := perplexity(want, job.Valid); !(onDisk < 1.05*inMemory) {
		t.Errorf("perplexity %.2f from disk, and %.2f from memory", onDisk, inMemory)
	}

	job.Checkpoint = filepath.Join(t.TempDir(), "checkpoint")
	for stops := 0; ; stops++ {
		ctx, cancel := context.WithCancel(t.Context())
		steps := 0
		job.OnProgress = func(int64, int64) {
			steps++
			if steps == 37 {
				cancel()
			}
		}
		got, err := Train(ctx, job)
		cancel()
		job.Resume = true
		if errors.Is(err, context.Canceled) {
			continue
		}
		if err != nil || stops < 5 || !bytes.Equal(encoded(got), encoded(want)) {
			t.Fatalf("after %d stops: another file, or %v", stops, err)
		}
		return
	}
}

func TestALongTextNeedsATemporaryDirectory(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "absent"))
	for name, job := range map[string]Job{"plain": tinyJob(), "joint": jointJob()} {
		job.sectionWords = fewWords
		if _, err := Train(t.Context(), job); err == nil || !strings.Contains(err.Error(), "set TMPDIR") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
