package building

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/judge"
	"github.com/shortlist-mt/shortlist/internal/app/models"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
)

func (j *Job) mixture() (*ngram.Model, error) {
	const tolerance = 0.02 // as in lm-mix
	sum := floats.Sum(j.weights)
	if j.valid == "" && (len(j.weights) != len(j.mix) || slices.Min(j.weights) < 0 || !(math.Abs(sum-1) <= tolerance)) {
		return nil, cli.Usagef("--weights must have a share of 1 for each of the %d models", len(j.mix))
	}
	floats.Scale(1/sum, j.weights)
	var parts []*ngram.Model
	for _, path := range j.mix {
		part, err := models.OpenListed(j.cmd, path)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
		if err := part.Reading().Match(parts[0].Reading()); err != nil {
			return nil, fmt.Errorf("%s: %w; train them all with the same flags", path, err)
		}
	}
	if j.valid != "" {
		if err := j.fitWeights(parts); err != nil {
			return nil, err
		}
	}
	return ngram.Mix(parts, j.weights)
}

func (j *Job) fitWeights(parts []*ngram.Model) error {
	var lines []string
	for line, err := range textio.TrimEnd(j.cmd.Lines(j.valid)) {
		if err != nil {
			return err
		}
		lines = append(lines, line)
	}
	if lines == nil {
		return fmt.Errorf("%s: the validation text is empty", textio.Name(j.valid))
	}
	known := func(word string) bool {
		return slices.ContainsFunc(parts, func(part *ngram.Model) bool { return part.Knows(word) })
	}
	if err := judge.Unlike(textio.Name(j.valid), "text", signs.Of(lines), known); err != nil && !j.asIs {
		return err
	}
	var words [][]lm.Word
	for _, part := range parts {
		var scores lm.Scores
		if err := lm.ScoreLines(part, lm.Sentences(lines...), &scores); err != nil {
			return err
		}
		words = append(words, scores.Words)
	}
	j.weights = lm.FitMixture(words)
	for i, path := range j.mix {
		j.cmd.Notef("%s: weight %.4f", path, j.weights[i])
	}
	return nil
}
