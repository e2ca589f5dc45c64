package metric

import (
	"testing"

	"pgregory.net/rapid"
)

func TestTheCorridorHoldsTheBestPath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.Custom(func(t *rapid.T) []symbol {
			length := rapid.IntRange(1, 700).Draw(t, "length")
			return rapid.SliceOfN(rapid.SampledFrom([]symbol{1, 2, 3}), length, length).Draw(t, "symbols")
		})
		reference, hypothesis := text.Draw(t, "reference"), text.Draw(t, "hypothesis")
		whole := fewestEdits.firstRow(nil, hypothesis)
		fewestEdits.advance(whole, reference, hypothesis)
		if got, want := bestInCorridor(reference, hypothesis), whole[len(hypothesis)]; got&^tieFields != want&^tieFields {
			t.Fatalf("got %x, want %x", got, want)
		}
	})
}
