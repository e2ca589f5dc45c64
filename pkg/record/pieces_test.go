package record

import (
	"strings"
	"testing"
)

func TestDecoderScoresFollowTheCharacters(t *testing.T) {
	for _, c := range []struct{ pieces, scores, text, want string }{
		{"a b", "-1 -2 -3", "a b", "[-1,-2,-3]"},
		{"G@@ ames end .", "-1 -2 -4 -8 -16", "Games end.", "[-3,-12,-16]"},
		{"▁it &apos;s ▁ 5 @-@ fold", "-1 -2 -4 -8 -16 -32 0", "It’s 5-fold", "[-3,-60,0]"},
		{"cannot", "-6 -1", "can not", "[-3,-3,-1]"},
		{"a <unk> b", "-1 -2 -4 0", "a Timișoara b", "[-1,-2,-4,0]"},
		{"▁", "-1 -2", "", "[-3]"},
		{"", "-1", "a", "[0,-1]"},
	} {
		var scores []Number
		for _, word := range strings.Fields(c.scores) {
			number, _ := ParseNumber(word)
			scores = append(scores, number)
		}
		r := Record{Text: c.text}
		r.SetDecoderScores(c.pieces, scores)
		if got := string(appendNumbers(nil, r.DecoderLogProb)); got != c.want {
			t.Errorf("%q as %q: got %s, want %s", c.pieces, c.text, got, c.want)
		}
	}
}

func TestLaterFieldsOfAnyShapePassThrough(t *testing.T) {
	var parser Parser
	for _, field := range []string{
		`"labels":{"z":1.50,"n":-2}`, `"labels":["a"]`, `"labels":{"z":"high"}`, `"labels":{}`, `"labels":null`,
		`"decoder_logprob":[-1.0,0]`, `"decoder_logprob":-3`, `"decoder_logprob":[[-1]]`, `"decoder_logprob":[]`,
		`"decoder_pieces":{"text":"a@@ b","logprob":[-1,-2,0]}`, `"decoder_pieces":{"logprob":[1],"x":2}`,
	} {
		line := `{"id":0,"text":"ab",` + field + "}"
		var r Record
		if err := parser.Parse(line, &r); err != nil || string(r.AppendJSON(nil)) != line+"\n" {
			t.Errorf("%s became %s, %v", line, r.AppendJSON(nil), err)
		}
	}
}
