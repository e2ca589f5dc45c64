package weighted

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/pkg/record"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

func TestRankingAllocatesNothingPerRecord(t *testing.T) {
	const line = `{"id":%d,"text":"a b","features":{"A":%d,"B":[1,2],"Unweighted":0},"score":-1}` + "\n"
	var lists strings.Builder
	for i := range 200 {
		fmt.Fprintf(&lists, line, i/50, i%7)
	}
	path := filepath.Join(t.TempDir(), "lists")
	if err := os.WriteFile(path, []byte(lists.String()), 0o666); err != nil {
		t.Fatal(err)
	}
	cmd := cli.New(cli.Help{})
	cmd.Threads, cmd.Out = 1, io.Discard
	newStage := Stages(cmd, weights.Weights{
		{Name: "B", Values: []float64{1, 2}},
		{Name: "A", Values: []float64{0.3}, LengthPower: 0.6},
		{Name: weights.DecoderScore, Values: []float64{1}},
	}, 0)
	records := 0
	err := filter.New(cmd).RunFiles([]string{path}, func() filter.Stage {
		stage := newStage()
		return filter.Stage{Collect: func(b *filter.Batch) (err error) {
			records += len(b.Records)
			allocations := testing.AllocsPerRun(20, func() {
				b.Out = b.Out[:0]
				err = stage.Work(b)
			})
			if allocations > 0 {
				t.Errorf("%v allocations for a batch of %d records", allocations, len(b.Records))
			}
			return err
		}}
	})
	if err != nil || records != 200 {
		t.Fatalf("ranked %d records: %v", records, err)
	}
}

func TestGatheringStopsAfterTheLastWarning(t *testing.T) {
	var r record.Record
	for i := range 1000 {
		r.AddFeature(fmt.Sprint("F", i), record.NewNumber(1))
	}
	var gathered, given warningSet
	gathered.examine(weights.NewCombiner(nil), &r)
	shown := given.takeNew(&gathered)
	if len(gathered.messages) != maxWarnings+1 || !strings.Contains(shown[maxWarnings], "not listed") {
		t.Errorf("gathered %d warnings, and showed %q", len(gathered.messages), shown)
	}
	again := given.takeNew(&gathered)
	if again != nil {
		t.Errorf("showed %q again", again)
	}
}

func TestTidyKeepsExtremeTotals(t *testing.T) {
	for _, size := range []float64{0, math.SmallestNonzeroFloat64, 1e-300, 1e-9, 0.3, 1, 1e9, 1e300, math.MaxFloat64} {
		for _, sum := range []float64{size, -size} {
			got := tidy(sum).Float()
			if !approx.Equal(got, sum, 1e-12*size) {
				t.Errorf("%v became %v", sum, got)
			}
		}
	}
}
