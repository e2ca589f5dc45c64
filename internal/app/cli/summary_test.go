package cli

import (
	"math"
	"strings"
	"testing"
)

func TestSummaryRefusesWhatIsNotFinite(t *testing.T) {
	for _, format := range []string{"json", "text"} {
		for _, value := range []any{math.NaN(), float32(math.Inf(1)), []float64{1, math.Inf(-1)}} {
			var out strings.Builder
			cmd := &Command{Out: &out, format: format}
			err := cmd.Summarize(Row{}.With("words", 3), Row{}.With("score", value))
			if err == nil || !strings.HasPrefix(err.Error(), "score: ") || out.Len() > 0 {
				t.Errorf("%v as %s: wrote %q, with the error %v", value, format, out.String(), err)
			}
		}
	}
}
