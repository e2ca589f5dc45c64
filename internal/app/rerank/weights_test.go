package rerank

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

func TestRankingAllocatesNothingPerRecord(t *testing.T) {
	var lists strings.Builder
	for i := range 200 {
		fmt.Fprintf(&lists, `{"id":%d,"text":"a b","features":{"A":%d,"B":[1,2],"Unweighted":0},"score":-1}`+"\n", i/50, i%7)
	}
	path := filepath.Join(t.TempDir(), "lists")
	if err := os.WriteFile(path, []byte(lists.String()), 0o666); err != nil {
		t.Fatal(err)
	}
	cmd := cli.New(cli.Help{})
	cmd.Threads, cmd.Out = 1, io.Discard
	newStage := ByWeights(cmd, weights.Weights{
		{Name: "B", Values: []float64{1, 2}},
		{Name: "A", Values: []float64{0.3}, LengthPower: 0.6},
		{Name: weights.DecoderScore, Values: []float64{1}},
	}, 0)
	records := 0
	err := filter.New(cmd).RunFiles([]string{path}, func() filter.Stage {
		stage := newStage()
		return filter.Stage{Collect: func(b *filter.Batch) (err error) {
			records += len(b.Records)
			if n := testing.AllocsPerRun(20, func() { b.Out = b.Out[:0]; err = stage.Work(b) }); n > 0 {
				t.Errorf("%v allocations for a batch of %d records", n, len(b.Records))
			}
			return err
		}}
	})
	if err != nil || records != 200 {
		t.Fatalf("ranked %d records: %v", records, err)
	}
}
