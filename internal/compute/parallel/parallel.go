// Package parallel shares work among as many threads as GOMAXPROCS allows.
package parallel

import (
	"iter"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Threads returns how many pieces of work can run at once.
func Threads() int { return runtime.GOMAXPROCS(0) }

// For calls work with each number from 0 up to n, and waits for all the calls.
func For(n int, work func(i int)) {
	var next atomic.Int64
	take := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	var group sync.WaitGroup
	for range min(n, Threads()) {
		group.Go(func() { Guard(take) })
	}
	group.Wait()
}

// Spans covers items of unequal size with calls to work, each for a stretch of
// about the same total size. Item i extends from offsets[i] up to offsets[i+1].
func Spans(offsets []uint32, work func(from, to int)) {
	items := len(offsets) - 1
	spans := 8 * Threads()
	start := func(span int) int {
		if span == spans {
			return items
		}
		i, _ := slices.BinarySearch(offsets, uint32(uint64(offsets[items])*uint64(span)/uint64(spans)))
		return i
	}
	For(spans, func(span int) { work(start(span), start(span+1)) })
}

// Map yields the result of work on each input, in order. It reads only a few
// inputs ahead, and leaves no work running when the loop over it ends.
func Map[In, Out any](inputs iter.Seq[In], work func(In) Out) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		var group sync.WaitGroup
		defer group.Wait()
		var pending []chan Out
		ahead := 4 * Threads()
		for input := range inputs {
			result := make(chan Out, 1)
			group.Go(func() {
				Guard(func() { result <- work(input) })
			})
			pending = append(pending, result)
			if len(pending) > ahead {
				if !yield(<-pending[0]) {
					return
				}
				pending = pending[1:]
			}
		}
		for _, result := range pending {
			if !yield(<-result) {
				return
			}
		}
	}
}

// Batches groups lines into pieces of work for Map. It stops at the first
// error, which it stores in failure.
func Batches(lines iter.Seq2[string, error], failure *error) iter.Seq[[]string] {
	const batchBytes = 128 << 10
	return func(yield func([]string) bool) {
		var batch []string
		size := 0
		for line, err := range lines {
			*failure = err
			if err != nil {
				return
			}
			batch = append(batch, line)
			size += len(line) + 1
			if size >= batchBytes {
				if !yield(batch) {
					return
				}
				batch = make([]string, 0, len(batch))
				size = 0
			}
		}
		yield(batch)
	}
}
