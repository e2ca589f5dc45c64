package filter

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

func newPipe(t *testing.T) (reader, writer *os.File) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		writer.Close()
		reader.Close()
	})
	return reader, writer
}

func pathOf(pipe *os.File) []string { return []string{fmt.Sprint("/dev/fd/", pipe.Fd())} }

func TestBatchListsBoundsABatch(t *testing.T) {
	const lists = 2000
	for format, listSize := range map[string]int{
		"%d ||| a ||| F0= 1 ||| 2\n":     3,
		`{"id":"k%d","text":"a"}` + "\n": 2,
		"sentence %d\n":                  1,
	} {
		var input strings.Builder
		for id := range lists {
			input.WriteString(strings.Repeat(fmt.Sprintf(format, id), listSize))
		}
		for _, limit := range []int{1, 5} {
			var sizes []int
			collect := func(b *Batch) error {
				sizes = append(sizes, len(b.Records))
				return nil
			}
			loop, _ := newLoop(3)
			loop.BatchLists = limit
			err := loop.RunFiles(files(t, input.String()), func() Stage { return Stage{Collect: collect} })
			if err != nil {
				t.Fatal(err)
			}
			records := 0
			for _, size := range sizes {
				records += size
			}
			if slices.Max(sizes) != limit*listSize || records != lists*listSize {
				t.Errorf("%q, %d lists: %d records, in batches of up to %d", format, limit, records, slices.Max(sizes))
			}
		}
	}
}

func TestEachLineIsAnsweredAtOnce(t *testing.T) {
	input, questions := newPipe(t)
	answers, output := newPipe(t)
	loop, _ := newLoop(2)
	loop.BatchLists = 1
	loop.cmd.Out = output
	go loop.RunFiles(pathOf(input), describe)

	answers.SetReadDeadline(time.Now().Add(time.Minute))
	reader := bufio.NewReader(answers)
	quickest := time.Hour
	for i, line := range []string{"the first", "a", "", "b c", "d", "e", "f", "g", "h", "i"} {
		asked := time.Now()
		fmt.Fprintln(questions, line)
		answer, err := reader.ReadString(' ')
		want := fmt.Sprintf("%d@%d*1 ", i, i+1)
		if answer != want {
			t.Fatalf("got %q, %v, want %q", answer, err, want)
		}
		quickest = min(quickest, time.Since(asked))
	}
	// A busy machine can delay some answers, but waiting for a pause delays all.
	if quickest > patience/2 {
		t.Errorf("the quickest answer took %v", quickest)
	}
}

func TestSlowWorkReadsLittleAhead(t *testing.T) {
	input, writer := newPipe(t)
	loop, _ := newLoop(2)
	loop.BatchLists = 1
	release := make(chan struct{})
	defer close(release)
	stall := func(*Batch) error {
		<-release
		return errors.New("released")
	}
	go loop.RunFiles(pathOf(input), func() Stage { return Stage{Work: stall} })

	text := strings.Repeat("a sentence\n", 200_000)
	writer.SetWriteDeadline(time.Now().Add(300 * time.Millisecond))
	taken, _ := writer.WriteString(text)
	if taken > 400<<10 {
		t.Errorf("%d bytes were taken before the first answer", taken)
	}
}
