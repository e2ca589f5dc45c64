package filter

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
)

func newLoop(threads int) (*Loop, *bytes.Buffer) {
	cmd, out := cli.New(cli.Help{Name: "test"}), new(bytes.Buffer)
	cmd.Threads, cmd.Out, cmd.Quiet = threads, out, true
	return New(cmd), out
}

func files(t testing.TB, contents ...string) (paths []string) {
	dir := t.TempDir()
	for i, text := range contents {
		paths = append(paths, filepath.Join(dir, fmt.Sprint("f", i)))
		if err := os.WriteFile(paths[i], []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

// describe writes each list's id, first line and size.
func describe() Stage {
	return Stage{Work: func(b *Batch) error {
		runtime.Gosched()
		for first, list := range b.Lists() {
			b.Out = fmt.Appendf(b.Out, "%s@%d*%d ", list[0].ID, b.Line(first), len(list))
		}
		return nil
	}}
}

func TestListsComeWholeAndInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, format := range []string{"%d ||| %s ||| F0= 1 ||| 2\n", `{"id":%d,"text":"%s"}` + "\n"} {
		var input, want strings.Builder
		for id, line := 0, 1; id < 200; id++ {
			size := 1 + random.IntN([]int{1, 10, 10, 3000}[id%4]*min(1, id%8)/(1+id/50)+1)
			fmt.Fprintf(&want, "%d@%d*%d ", id, line, size)
			for i := range size {
				blanks := random.IntN(50) / 49 * min(i, 2)
				input.WriteString(strings.Repeat(" \n", blanks))
				fmt.Fprintf(&input, format, id, strings.Repeat("word ", random.IntN(30)))
				line += blanks + 1
			}
		}
		paths := files(t, input.String())
		for _, threads := range []int{1, 7} {
			loop, out := newLoop(threads)
			err := loop.RunFiles(paths, describe)
			if err != nil || out.String() != want.String() {
				t.Errorf("%d threads: %v\n got %.200s\nwant %.200s", threads, err, out, &want)
			}
		}
	}
}

func TestEachFileHasItsOwnForm(t *testing.T) {
	loop, out := newLoop(2)
	paths := files(t, "\n\n{ not JSON\n", "", " \n",
		"\n9 ||| a ||| -1\n9 ||| b ||| -2", `{"id":"k","text":"a ||| b"}`)
	err := loop.RunFiles(paths, describe)
	if err != nil || out.String() != "0@1*1 1@2*1 2@3*1 3@1*1 9@2*2 k@1*1 " {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestTheFirstErrorWins(t *testing.T) {
	var lists strings.Builder
	for id := range 20_000 {
		fmt.Fprintf(&lists, "%d ||| a ||| F0= 1 ||| 2\n", id)
	}
	spoiler := strings.NewReplacer("\n9000 ||| a ||| F0= 1", "\n9000 ||| a ||| F0= x", "\n15000 |||", "\n15000 ")
	bad := spoiler.Replace(lists.String())
	for input, want := range map[string]string{
		bad + "\xff": "f0:9001: in the feature F0",
		lists.String() + "7 ||| a ||| F0= 1 ||| 2\n":             "f0:20001: id 7 comes back",
		lists.String() + "20000 ||| a ||| F0= 1":                 "f0:20001: expected id ||| text ||| features",
		strings.Repeat("0 ||| a ||| 1\n", 101):                   "f0:101: the list has more than 100",
		strings.Repeat("0 ||| a ||| 1\n", 100_000):               "the list has more than 100",
		"0 ||| a ||| 1\n0 ||| b ||| 1\n0 ||| c ||| 2\n":          "f0:3: the number after the text rises",
		"b ||| a ||| 1\n2 ||| a ||| 1\n0 ||| a ||| 1\nb|||a|||1": "f0:4: id b comes back",
	} {
		loop, _ := newLoop(4)
		loop.MaxListSize = 100
		err := loop.RunFiles(files(t, input), describe)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestCompleteListsDoNotWaitForMoreInput(t *testing.T) {
	reader, writer := newPipe(t)
	fmt.Fprint(writer, "0 ||| a ||| 2\n0 ||| b ||| 1\n1 ||| c ||| 1\n")
	sizes := make(chan int, 2)
	loop, _ := newLoop(2)
	go loop.RunFiles(pathOf(reader), func() Stage {
		return Stage{Collect: func(b *Batch) error {
			sizes <- len(b.Records)
			return nil
		}}
	})
	select {
	case size := <-sizes:
		if size != 2 {
			t.Errorf("the first batch has %d records, want 2", size)
		}
	case <-time.After(time.Minute):
		t.Error("the first list never came")
	}
}

func TestNoAllocationForARecord(t *testing.T) {
	const line = "%d ||| the cat sat on the mat ||| LM0= -37.372 TM0= -8.01 -9.7 ||| -4.54\n"
	allocations := func(records int) float64 {
		var input strings.Builder
		for i := range records {
			fmt.Fprintf(&input, line, i/100)
		}
		paths := files(t, input.String())
		return testing.AllocsPerRun(1, func() {
			loop, _ := newLoop(1)
			loop.RunFiles(paths, func() Stage { return Stage{} })
		})
	}
	// The workers' records are made once, as the batches grow.
	each := (allocations(160_000) - allocations(60_000)) / 100_000
	if each > 0.1 {
		t.Errorf("%.2f allocations for each further record", each)
	}
}
