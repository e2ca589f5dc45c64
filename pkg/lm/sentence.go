package lm

import (
	"errors"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A Sentence is what a model scores. Most models read only its text.
type Sentence struct {
	Text   string // words between ASCII white space
	Source string // what the text translates, if that is known
	Links  string // their word alignment, as source-target pairs from 0: "0-0 2-1"
}

// A SentenceError is a model's refusal of one sentence of a batch.
type SentenceError struct {
	Index int
	Err   error
}

func (e *SentenceError) Error() string { return e.Err.Error() }
func (e *SentenceError) Unwrap() error { return e.Err }

// Sentences returns texts as sentences that have no source.
func Sentences(texts ...string) []Sentence {
	sentences := make([]Sentence, len(texts))
	for i, text := range texts {
		sentences[i].Text = text
	}
	return sentences
}

// ScoreTexts returns, for each text, the scores of its words and then of its end.
// It reads the texts as [ScoreLines] does, which can reuse memory and pass on a source.
func ScoreTexts(model Model, texts ...string) ([][]Word, error) {
	var scores Scores
	if err := ScoreLines(model, Sentences(texts...), &scores); err != nil {
		return nil, err
	}
	words := make([][]Word, len(texts))
	for i := range words {
		words[i] = slices.Clip(scores.Sentence(i))
	}
	return words, nil
}

// ScoreLines scores lines as the trainers read them: without the <s> and </s>
// around a sentence. Where a line holds several such, their scores follow one another.
func ScoreLines(model Model, lines []Sentence, out *Scores) error {
	if !slices.ContainsFunc(lines, func(line Sentence) bool { return mayHaveMarker(line.Text) }) {
		return model.Score(lines, out)
	}
	var sentences []Sentence
	lastSentence := make([]int, len(lines))
	for i, line := range lines {
		for _, text := range textio.AppendSentences(nil, line.Text) {
			sentences = append(sentences, Sentence{text, line.Source, line.Links})
		}
		lastSentence[i] = len(sentences) - 1
	}
	if err := model.Score(sentences, out); err != nil {
		if fault, ok := errors.AsType[*SentenceError](err); ok {
			fault.Index, _ = slices.BinarySearch(lastSentence, fault.Index)
		}
		return err
	}
	for i, last := range lastSentence {
		out.Ends[i] = out.Ends[last]
	}
	out.Ends = out.Ends[:len(lines)]
	return nil
}

// mayHaveMarker looks for the bracket first, since text is full of the letter.
func mayHaveMarker(text string) bool {
	return strings.Contains(text, ">") && (strings.Contains(text, "s>") || strings.Contains(text, "S>"))
}
