package lm

import (
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/textio"
)

// ScoreLines scores lines as the trainers read them: without the <s> and </s>
// around a sentence. Where a line holds several such, their scores follow one another.
func ScoreLines(model Model, lines []string, out *Scores) error {
	hasMarker := func(line string) bool { return strings.Contains(line, "s>") }
	if !slices.ContainsFunc(lines, hasMarker) {
		return model.Score(lines, out)
	}
	var sentences []string
	lastSentence := make([]int, len(lines))
	for i, line := range lines {
		sentences = textio.AppendSentences(sentences, line)
		lastSentence[i] = len(sentences) - 1
	}
	if err := model.Score(sentences, out); err != nil {
		return err
	}
	for i, last := range lastSentence {
		out.Ends[i] = out.Ends[last]
	}
	out.Ends = out.Ends[:len(lines)]
	return nil
}
