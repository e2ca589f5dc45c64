package scorer

import (
	"errors"
	"math"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// AddScore adds the sum of a sentence's word scores to r as a feature and, if
// keepWords is set, the scores themselves.
func AddScore(r *record.Record, name string, words []lm.Word, keepWords bool) error {
	if r.Feature(name) != nil || r.WordScores(name) != nil {
		return errors.New("the feature " + name + " is already there; choose another with --name")
	}
	sum := lm.LogProb(words)
	if math.IsNaN(sum) || math.IsInf(sum, 0) {
		return errors.New("the model gives this text a score that is not finite; is the model damaged?")
	}
	r.AddFeature(name, record.Rounded(sum))
	if keepWords {
		kept := r.AddWordScores(name)
		for position, word := range words {
			kept.LogProb = append(kept.LogProb, record.Rounded(float64(word.LogProb)))
			if word.Unknown {
				kept.Unknown = append(kept.Unknown, position)
			}
		}
	}
	return nil
}

// PrintPerplexity writes the summary of --perplexity.
func PrintPerplexity(cmd *cli.Command, t *lm.Tally) error {
	if t.Words == 0 {
		return errors.New("the input is empty, so it has no perplexity")
	}
	sum := t.Perplexity() + t.PerplexityKnown()
	if math.IsNaN(sum) || math.IsInf(sum, 0) {
		return errors.New("the perplexity of this text is not finite; is the model damaged?")
	}
	return cmd.Summarize(PerplexityRow(t))
}

// PerplexityRow is the summary that --perplexity prints.
func PerplexityRow(t *lm.Tally) cli.Row {
	return cli.Row{}.With("words", t.Words).With("oov", t.Unknown).
		With("perplexity", t.Perplexity()).With("perplexity_known", t.PerplexityKnown())
}
