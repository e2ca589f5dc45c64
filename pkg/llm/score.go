package llm

import (
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/llm/internal/bpe"
	"github.com/shortlist-mt/shortlist/pkg/llm/internal/transformer"
	"github.com/shortlist-mt/shortlist/pkg/lm"
)

// Score implements [lm.Model]. It refuses a sentence that is past the model's length with an [lm.SentenceError].
func (m *Model) Score(sentences []lm.Sentence, out *lm.Scores) error {
	out.Reset()
	sequences := make([]transformer.Sequence, len(sentences))
	tokens := make([][]bpe.Token, len(sentences))
	var prompt string
	var lead []int32 // the start and the prompt
	for i, sentence := range sentences {
		var err error
		if i == 0 || m.options.NeedsSource() && sentence.Source != sentences[i-1].Source {
			prompt = m.options.prompt(sentence.Source)
			lead, _, err = m.encode([]int32{m.tokenizer.Start}, prompt)
			if err != nil {
				return &lm.SentenceError{Index: i, Err: fmt.Errorf("the prompt with this source %w", err)}
			}
		}
		text := m.options.prepare(sentence.Text)
		sequences[i].Tokens, tokens[i], err = m.encode(lead, following(prompt, text))
		if err != nil {
			return &lm.SentenceError{Index: i, Err: fmt.Errorf("the text %w", err)}
		}
		end := bpe.Token{ID: m.tokenizer.End, Word: int32(textio.CountWords(text))}
		tokens[i] = append(tokens[i], end)
		sequences[i].Tokens = append(sequences[i].Tokens, end.ID)
		sequences[i].LogProbs = make([]float32, len(tokens[i]))
	}
	if err := m.network.Score(m.context, slices.Clone(sequences)); err != nil {
		return err
	}
	for i, sequence := range sequences {
		words := make([]lm.Word, tokens[i][len(tokens[i])-1].Word+1)
		for j, token := range tokens[i] {
			words[token.Word].LogProb += sequence.LogProbs[j]
		}
		out.Words = append(out.Words, words...)
		out.Ends = append(out.Ends, len(out.Words))
	}
	return nil
}

// encode returns the ids of lead and then of a text, and the text's tokens. Its error lacks a subject.
func (m *Model) encode(lead []int32, text string) ([]int32, []bpe.Token, error) {
	const remedy = "shorten it, or use a model that takes more"
	room := m.network.Positions - len(lead)
	if len(text) > m.network.Positions*m.tokenizer.Longest {
		return nil, nil, fmt.Errorf("has %d bytes, and the model has room for %d tokens; %s", len(text), room, remedy)
	}
	tokens, err := m.tokenizer.Encode(text)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot be cut into tokens: %w; shorten it", err)
	}
	if len(tokens) > room {
		return nil, nil, fmt.Errorf("has %d tokens, and the model has room for %d; %s", len(tokens), room, remedy)
	}
	return appendIDs(slices.Clip(lead), tokens), tokens, nil
}

func appendIDs(ids []int32, tokens []bpe.Token) []int32 {
	for _, token := range tokens {
		ids = append(ids, token.ID)
	}
	return ids
}
