package job

import (
	"fmt"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/testset"
	"github.com/shortlist-mt/shortlist/pkg/tune"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// notes follow the weights in their file, to say how they came about.
type notes struct {
	Influence      map[string]float64 `json:"influence"`
	Objective      string             `json:"objective"`
	Before         float64            `json:"before"`
	After          float64            `json:"after"`
	CrossValidated *validation        `json:"cross_validated,omitempty"`
	Method         string             `json:"method"`
	Starts         int                `json:"starts"`
	Seed           uint64             `json:"seed"`
	Sentences      int                `json:"sentences"`
	Hypotheses     int                `json:"hypotheses"`
	Signature      string             `json:"signature"`
}

type validation struct {
	Score      float64   `json:"score"`
	Difference float64   `json:"difference"`
	Interval   []float64 `json:"interval"`
}

func (j *job) report(r *tune.Result) error {
	n := j.notes(r)
	out, err := r.Weights.AppendJSON(nil, n)
	if j.Options.ForMoses {
		out, err = j.mosesForm(r.Weights)
	}
	if err != nil {
		return err
	}
	j.cmd.Notef("%s", j.summary(n, r.After-r.Before))
	j.cmd.WarnAll(r.Warnings)
	_, err = j.cmd.Out.Write(out)
	return err
}

func (j *job) summary(n notes, gain float64) string {
	decimals := 2
	if j.set.Metrics[0].Stored() != nil {
		decimals = 4 // such a score may run from 0 to 1
	}
	plain := func(score float64) string { return fmt.Sprintf("%.*f", decimals, score) }
	signed := func(change float64) string { return fmt.Sprintf("%+.*f", decimals, change) }
	text := fmt.Sprintf("%s goes from %s to %s on these lists (%s)",
		n.Objective, plain(n.Before), plain(n.After), signed(gain))
	if v := n.CrossValidated; v != nil {
		text += fmt.Sprintf("; cross-validated, tuning gives %s (%s, 95%% interval %s to %s)",
			plain(v.Score), signed(v.Difference), signed(v.Interval[0]), signed(v.Interval[1]))
	}
	return text
}

func (j *job) notes(r *tune.Result) notes {
	m := j.set.Metrics[0]
	n := notes{
		Influence:  map[string]float64{},
		Objective:  m.Name(),
		Before:     testset.Rounded(r.Before),
		After:      testset.Rounded(r.After),
		Method:     j.Options.Method,
		Starts:     j.Options.Starts,
		Seed:       j.Options.Seed,
		Sentences:  j.sentences,
		Hypotheses: j.hypotheses,
		Signature:  m.Signature(),
	}
	for name, share := range r.Influence {
		n.Influence[name] = testset.Rounded(share)
	}
	if c := r.CrossValidated; c != nil {
		n.CrossValidated = &validation{
			Score:      testset.Rounded(c.Score),
			Difference: testset.Rounded(c.Score - c.Baseline),
			Interval:   testset.AllRounded(c.DifferenceInterval[:]),
		}
	}
	return n
}

// mosesForm says what that form cannot hold.
func (j *job) mosesForm(ws weights.Weights) ([]byte, error) {
	var sparse []string
	for _, w := range ws {
		if w.Sparse && !strings.Contains(w.Name, "_") {
			sparse = append(sparse, w.Name)
		}
	}
	if sparse != nil {
		j.cmd.Warnf("Moses' form cannot say that a name without an underscore is sparse; "+
			"give combine --sparse %.200s", strings.Join(sparse, ","))
	}
	return ws.AppendMoses(nil)
}
