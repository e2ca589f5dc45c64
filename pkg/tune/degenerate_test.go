package tune

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/pkg/record"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

func scaled(factor float64, s signal) signal {
	return func(random *rand.Rand, wrong float64) float64 { return factor * s(random, wrong) }
}

func TestEqualValuesDoNotDeviate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 1000 {
		value := float32(random.NormFloat64() * math.Pow10(random.IntN(70)-35))
		values := slices.Repeat([]float32{value}, 1+random.IntN(300))
		got := deviation(values)
		if got != 0 {
			t.Fatalf("%d times %v deviate by %v", len(values), value, got)
		}
	}
}

// Whatever else the lists hold, F1 tells the number of wrong words, and tuning must find that or refuse.
func TestDegenerateListsHideNoGain(t *testing.T) {
	factors := []float64{0, 1e-300, 1e-42, 1e-25, 1e-12, 1, 1e12, 1e17}
	ordinary := func(factor float64) bool { return factor == 0 || 1e-12 <= factor && factor <= 1e12 }
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		ofScore, ofSignal, ofNoise := factors[random.IntN(8)], factors[1+random.IntN(7)], factors[random.IntN(8)]
		lists := makeLists(seed, 40, 6, scaled(ofScore, noise), scaled(ofSignal, noisy(0)), scaled(ofNoise, noise))
		lists[0] = slices.Repeat(lists[0][:1], 2+random.IntN(200))
		lists[1] = lists[1][:1]
		for h := range lists[2] {
			lists[2][h].Text = ""
		}
		method := allMethods[seed%3]
		r, err := newProblem(t, "wer", lists, Options{Method: method, Starts: 2}).Tune()
		if err != nil {
			allOrdinary := ordinary(ofScore) && ordinary(ofSignal) && ordinary(ofNoise)
			if allOrdinary || !strings.Contains(err.Error(), "scale") {
				t.Errorf("seed %d, factors %g, %g and %g: %v", seed, ofScore, ofSignal, ofNoise, err)
			}
			continue
		}
		if _, err := r.Weights.AppendJSON(nil, r.Influence); err != nil || !(r.After < r.Before-5) {
			t.Errorf("%s, seed %d, factors %g, %g and %g: WER %v to %v; %v",
				method, seed, ofScore, ofSignal, ofNoise, r.Before, r.After, err)
		}
	}
}

func TestRoundingErrorIsNoFeature(t *testing.T) {
	jitter := func(_ *rand.Rand, wrong float64) float64 { return 0.3 + wrong*0x1p-54 }
	r := mustTune(t, "wer", makeLists(1, 30, 5, noise, jitter), Options{Method: "mert", Starts: 2})
	got := r.Weights.Find("F1").Values[0]
	if got != 0 {
		t.Errorf("differences in the last bit got the weight %v", got)
	}
}

func TestDefaultLeavesTheStartOnlyForAClearGain(t *testing.T) {
	kept, left := 0, 0
	for seed := range uint64(16) {
		r := mustTune(t, "bleu", makeLists(seed, 12+3*int(seed), 8, noisy(1), noisy(1), noise), Options{Starts: 1})
		clear := r.CrossValidated != nil && r.CrossValidated.DifferenceInterval[0] > 0
		moved := r.Weights.Find("F1").Values[0] != 0
		if moved != clear {
			t.Errorf("seed %d: %v, with the held-out figures %+v", seed, r.Weights, r.CrossValidated)
		}
		if moved {
			left++
		} else if r.CrossValidated != nil && r.CrossValidated.Score > r.Before {
			kept++
		}
	}
	if kept == 0 || left == 0 {
		t.Errorf("%d gains were taken for noise and %d for clear; the test needs both", kept, left)
	}
}

func TestDropsOnlyWhatTheScoreLacks(t *testing.T) {
	lists := makeLists(1, 60, 10, noise, noisy(2), noisy(2), noisy(1))
	for s, list := range lists {
		for h := range list {
			score := 0.5*list[h].Features[0].Values[0].Float() - 0.02*list[h].Features[1].Values[0].Float()
			if s%7 == 0 && h > 5 {
				score -= 100 // an unknown word
			}
			list[h].Score = record.NewNumber(score)
		}
	}
	for _, list := range lists {
		for h := range list {
			for f, name := range []string{"A", "B", "Added"} {
				list[h].Features[f].Name = name
			}
		}
	}
	for name, inScore := range map[string]bool{"A": true, "B": true, "Added": false} {
		r, err := newProblem(t, "bleu", lists, Options{Drop: []string{name}, Starts: 1}).Tune()
		if (err != nil) != inScore || err == nil && strings.Contains(strings.Join(r.Warnings, "\n"), "no telling") {
			t.Errorf("dropping %s gives %+v, %v", name, r, err)
		}
	}
}

// The lists' own order is no fallback when it came from what was dropped.
func TestDroppingTheWholeStartGivesFittedWeights(t *testing.T) {
	lists := makeLists(1, 40, 8, noisy(0), noisy(2))
	for _, list := range lists {
		slices.SortStableFunc(list, func(a, b record.Record) int { return int(b.Score.Float() - a.Score.Float()) })
	}
	r := mustTune(t, "wer", lists, Options{Drop: []string{weights.DecoderScore}, Starts: 1})
	if !(r.Weights.Find("F1").Values[0] > 0 && r.After > r.Before) {
		t.Errorf("WER %v to %v with %v", r.Before, r.After, r.Weights)
	}
}
