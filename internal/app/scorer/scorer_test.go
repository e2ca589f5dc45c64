package scorer

import (
	"math"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

func TestAddScore(t *testing.T) {
	r := record.Record{Text: "a"}
	words := []lm.Word{{LogProb: -0.1, Unknown: true}, {LogProb: -2}}
	if err := AddScore(&r, "LM", words, true); err != nil {
		t.Fatal(err)
	}
	const want = `{"id":0,"text":"a","features":{"LM":-2.1},"words":{"LM":{"logprob":[-0.1,-2],"unknown":[0]}}}` + "\n"
	if got := string(r.AppendJSON(nil)); got != want {
		t.Errorf("got %s", got)
	}
	if err := AddScore(&r, "LM", words, false); err == nil {
		t.Error("accepted a name twice")
	}
	for _, bad := range []float64{math.NaN(), math.Inf(-1)} {
		if err := AddScore(&r, "Other", []lm.Word{{LogProb: float32(bad)}}, false); err == nil {
			t.Errorf("accepted %v", bad)
		}
	}
}

func TestPerplexityThatOverflows(t *testing.T) {
	var tally lm.Tally
	tally.Add([]lm.Word{{LogProb: -1000}})
	if err := PrintPerplexity(cli.New(cli.Help{}), &tally); err == nil || !strings.Contains(err.Error(), "not finite") {
		t.Errorf("got %v", err)
	}
}

type unnormalized struct{ lm.Model }

func (unnormalized) Normalized() bool { return false }

func TestPerplexityNeedsProbabilities(t *testing.T) {
	cmd := cli.New(cli.Help{})
	s := New(cmd, "LM")
	cmd.Flags.Set("perplexity", "true")
	if err := s.Run(unnormalized{}); err == nil || !strings.Contains(err.Error(), "not normalised") {
		t.Errorf("got %v", err)
	}
}
