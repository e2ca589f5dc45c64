package vocab

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestEncodeEqualsLookingUpEveryWord(t *testing.T) {
	encoder := Encoder{IDs: map[string]int32{"a": 1, "b": 2, "ab": 3, "aa": 4, "ba": 5}, Unknown: -1}
	random := rand.New(rand.NewPCG(1, 1))
	text, last, reused := "", []int32(nil), 0
	for range 50000 {
		from := random.IntN(len(text) + 1)
		to := min(len(text), from+random.IntN(2+len(text)/8))
		text = text[:from] + []string{"", "a", "b", " ", "\t", " a ", "b a"}[random.IntN(7)] + text[to:]

		var want []int32
		for _, word := range strings.Fields(text) {
			id, known := encoder.IDs[word]
			if !known {
				id = -1
			}
			want = append(want, id)
		}
		got, head, tail := encoder.Encode(text)
		if !slices.Equal(got, want) {
			t.Fatalf("Encode(%q) = %v, want %v", text, got, want)
		}
		if head+tail > min(len(got), len(last)) ||
			!slices.Equal(got[:head], last[:head]) || !slices.Equal(got[len(got)-tail:], last[len(last)-tail:]) {
			t.Fatalf("%v after %v: head %d and tail %d are not shared", got, last, head, tail)
		}
		last, reused = want, reused+min(head, tail)
	}
	if reused == 0 {
		t.Error("no words were reused")
	}
}
