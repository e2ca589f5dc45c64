package ngram

import (
	"fmt"
	"io"
	"iter"
	"runtime"
	"runtime/debug"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/ondisk"
)

// Trained is a model that can be written. It is a [*Model] if it fitted in memory.
type Trained interface {
	WriteARPA(io.Writer) error
	WriteBinary(io.Writer) error
	Warnings() []string
	Close() error
}

// LeastMemory is what TrainWithin needs for a small vocabulary.
const LeastMemory = 100_000_000

// TrainWithin is Train in so many bytes of memory. If the text is too long for that, its counts are sorted in $TMPDIR.
func TrainWithin(sentences iter.Seq2[string, error], o Options, memory int64) (Trained, error) {
	// These are the bytes for a word of a text whose n-grams never repeat. Few sentences are longer than the longest order.
	const longestOrder = 25
	wordBytes := int64(40 + 20*min(o.Order, longestOrder))
	t, err := readText(sentences, o, int(max(memory-overhead(), 0)/wordBytes))
	if err != nil {
		return nil, err
	}
	if t.text.IDs != nil {
		model, err := t.inMemory()
		if err != nil {
			return nil, err
		}
		return model, nil
	}
	defer t.text.Close()
	const leastToSort, vocabularyBytes = 4 << 20, 80 // for a word's counters, and for a context that has seen every word
	fixed := liveHeap() + overhead() + int64(vocabularyBytes*len(t.text.Vocab))
	if memory-fixed < leastToSort {
		return nil, fmt.Errorf("the vocabulary of %d words needs %d MB of memory; raise --memory, or limit it with --vocab-size",
			len(t.text.Vocab), (fixed+leastToSort)/1e6+1)
	}
	return t.onDisk((memory - fixed) * 4 / 5)
}

// overhead is the program itself, its buffers, and the text that each thread is reading or writing.
func overhead() int64 { return 48<<20 + int64(parallel.Threads())*4<<20 }

func liveHeap() int64 {
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapInuse)
}

func (t *training) onDisk(bytes int64) (Trained, error) {
	model, fixed, err := ondisk.Estimate(t.text, t.method, t.prune, bytes)
	if err != nil {
		return nil, err
	}
	return &large{model, t.reading, t.warnings(fixed)}, nil
}

type large struct {
	*ondisk.Model
	reading  lm.Reading
	warnings []string
}

func (l *large) WriteARPA(w io.Writer) error {
	if err := FitsARPA(l.reading); err != nil {
		return err
	}
	return l.Model.WriteARPA(w)
}

func (l *large) WriteBinary(w io.Writer) error { return l.Model.WriteBinary(w, l.reading.String()) }

func (l *large) Warnings() []string { return l.warnings }
