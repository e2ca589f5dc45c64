package qe

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

func TestGlassBoxFeatures(t *testing.T) {
	e, _ := NewExtractor(TextOnly, nil)
	e.AddComparing()
	e.AddDecoder()
	check(t, e, Pair{Source: "Ană vine", Target: "Ana vine Ana vine", LogProbs: []float64{-4, -1, -2, 0, -3}}, map[string]float64{
		"DecoderMean": -2, "DecoderSpread": math.Sqrt2, "DecoderLeast": -4, "DecoderQuantile10": -3.6, "DecoderFirst": -4,
		"DecoderEnd": -3, "DecoderUnsure": 0.6, "DecoderSure": 0.2, "DecoderPiecesPerWord": 1,
		"CopiedWords": 0.5, "RepeatedPairs": 1.0 / 3, "RepeatedWordsDifference": 0.5,
		"SourceFourgramsKept": 1, "TargetFourgramsKept": 5.0 / 14,
	})
}

// Of the first's a, b and "a b", the two others have 1, 2 and 1.
func TestAgreements(t *testing.T) {
	got, want := Agreements([]string{"a b", "A b c", "b"}), []float64{4.0 / 6, 4.0 / 10, 1}
	if !approx.EqualSlices(got, want, 1e-12) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The values are SciPy's and scikit-learn's.
func TestSpearmanAndMatthews(t *testing.T) {
	if got := Evaluate([]float64{1, 2, 2, 9, 5}, []float64{2, 1, 4, 4, 7}).Spearman; !approx.Equal(got, 0.6052631579, 1e-9) {
		t.Errorf("Spearman's correlation is %v", got)
	}
	doubts, bad := []float64{0.9, 0.8, 0.8, 0.4, 0.3, 0.2, 0.1}, []bool{true, true, false, true, false, false, false}
	c := Confuse(doubts, bad, 0.8)
	f1Bad, f1OK := c.F1()
	threshold, best := BestThreshold(doubts, bad)
	got := []float64{c.MCC(), f1Bad, f1OK, threshold, best}
	if want := []float64{0.4166666667, 0.6666666667, 0.75, 0.4, 0.75}; !approx.EqualSlices(got, want, 1e-9) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestIntervalsHoldTheirShareOfNewLabels(t *testing.T) {
	e := synthetic(3000, 2, curved)
	rows, labels := e.Rows[700:], e.Labels[700:]
	e.Rows, e.Labels = e.Rows[:700], e.Labels[:700]
	m := mustTrain(t, e, Options{Costs: []float64{1, 4}, Gammas: []float64{0.25}, Epsilons: []float64{0.1}})
	for _, confidence := range []float64{0.5, 0.9} {
		covered := 0.0
		for i, row := range rows {
			low, high := m.Interval(m.Predict(row), confidence)
			covered += indicator(low <= labels[i] && labels[i] <= high) / float64(len(rows))
		}
		if !approx.Equal(covered, confidence, 0.05) {
			t.Errorf("intervals for %v hold %v", confidence, covered)
		}
	}
}

func TestSampleIsSpreadAndKeepsListsApart(t *testing.T) {
	rows, starts := sample(2000, 400, []int{0, 1, 500})
	if len(rows) != 400 || !slices.Equal(rows[:4], []int{0, 1, 10, 11}) || !slices.Equal(starts[:4], []int{0, 1, 2, 4}) {
		t.Errorf("got %d rows from %v, with lists from %v", len(rows), rows[:4], starts[:4])
	}
}

// wordExamples are wrong where the word is "x" or the decoder was unsure, so neither sign is enough alone.
func wordExamples(count int) (e Examples) {
	random := rand.New(rand.NewPCG(1, 2))
	for range count {
		var example WordExample
		for range 8 {
			word, logProb := []string{"a", "b", "c", "x"}[random.IntN(4)], []float64{-0.1, -0.2, -0.3, -3}[random.IntN(4)]
			example.Record.Text += word + " "
			example.Record.DecoderLogProb = append(example.Record.DecoderLogProb, record.NewNumber(logProb))
			example.Bad = append(example.Bad, word == "x" || logProb < -1)
		}
		example.Record.DecoderLogProb = append(example.Record.DecoderLogProb, record.NewNumber(0))
		e.Words, e.Rows = append(e.Words, example), append(e.Rows, nil)
	}
	return e
}

// The kept model was trained on ten of these examples. It must load for ever.
func TestModelsOfWords(t *testing.T) {
	fresh, err := loadModel(written(t, mustTrain(t, wordExamples(100), Options{}).Write))
	old, oldErr := loadModel(kept(t, "v3.model"))
	if err != nil || oldErr != nil {
		t.Fatal(err, oldErr)
	}
	unseen := wordExamples(101).Words[100]
	for _, m := range []*Model{fresh, old} {
		doubts, err := m.PredictWords(nil, &unseen.Record)
		if _, mcc := BestThreshold(doubts, unseen.Bad); err != nil || mcc != 1 {
			t.Errorf("%q has the doubts %v, for %v; %v", unseen.Record.Text, doubts, unseen.Bad, err)
		}
	}
	if _, err := fresh.PredictWords(nil, &record.Record{Text: "a"}); err == nil {
		t.Error("a record without the decoder's scores was taken")
	}
}
