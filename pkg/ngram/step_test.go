package ngram

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

func TestStepsFollowTheDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := mustTrain(t, anyCorpus.Draw(t, "corpus"), anyOptions.Draw(t, "options"))
		book, stepper := newTextbook(arpaOf(t, m)), m.Stepper()
		for _, sentence := range rapid.SliceOfN(rapid.OneOf(anySentence, untidy), 1, 20).Draw(t, "sentences") {
			var ids []WordID
			for _, word := range textio.AppendWords(nil, sentence) {
				ids = append(ids, m.ID(word))
			}
			state, want := stepper.Start(), book.sentence(sentence)
			for i, id := range append(ids, EndOfSentence) {
				var got float32
				got, state = stepper.Step(state, id)
				if !approx.Equal(float64(got), want[i]*math.Ln10, 1e-4) {
					t.Fatalf("word %d of %q: got %v, want %v", i, sentence, got, want[i]*math.Ln10)
				}
			}
		}
	})
}

func TestStatesForgetWhatCannotMatter(t *testing.T) {
	m := mustTrain(t, []string{"a b c d", "x b c e", "y z"}, Options{Order: 4, Smoothing: "witten-bell"})
	stepper := m.Stepper()
	after := func(history string) State {
		state := stepper.Start()
		for word := range strings.FieldsSeq(history) {
			_, state = stepper.Step(state, m.ID(word))
		}
		return state
	}
	if after("y b c") != after("z z b c") {
		t.Error("histories that the model never saw have different states")
	}
	if after("a b c") == after("x b c") {
		t.Error("histories with different continuations have one state")
	}
}
