package tune

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/pkg/metric"
	"github.com/shortlist-mt/shortlist/pkg/record"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

var allMethods = []string{"smooth", "simplex", "mert"}

const reference = "a b c d e f g h i j"

// A signal makes a feature's value from the number of wrong words.
type signal func(random *rand.Rand, wrong float64) float64

func noise(random *rand.Rand, _ float64) float64 { return random.NormFloat64() }

func noisy(deviation float64) signal {
	return func(random *rand.Rand, wrong float64) float64 { return deviation*random.NormFloat64() - wrong }
}

// makeLists spoils the reference at random. The first signal is the decoder's score; the rest are F1, F2, ….
func makeLists(seed uint64, sentences, size int, signals ...signal) (lists [][]record.Record) {
	random := rand.New(rand.NewPCG(seed, 0))
	for range sentences {
		list := make([]record.Record, size)
		for h := range list {
			words, wrong := strings.Fields(reference), 0.0
			for i := range words {
				if random.IntN(4) == 0 {
					words[i] = []string{"x", "", "x x"}[random.IntN(3)]
					wrong++
				}
			}
			list[h].Text = strings.Join(words, " ")
			list[h].Score = record.NewNumber(signals[0](random, wrong))
			for f := 1; f < len(signals); f++ {
				list[h].AddFeature(fmt.Sprint("F", f), record.NewNumber(signals[f](random, wrong)))
			}
		}
		lists = append(lists, list)
	}
	return lists
}

func newProblem(t *testing.T, objective string, lists [][]record.Record, options Options) *Problem {
	m, _ := metric.New(objective, metric.Options{})
	p, err := NewProblem(m, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, list := range lists {
		var texts []string
		for _, r := range list {
			texts = append(texts, r.Text)
		}
		if err := p.Add(list, m.Stats([]string{reference}, texts)); err != nil {
			t.Fatal(err)
		}
	}
	return p
}

func mustTune(t *testing.T, objective string, lists [][]record.Record, options Options) *Result {
	r, err := newProblem(t, objective, lists, options).Tune()
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// scoreUnder ranks and scores the lists without this package.
func scoreUnder(t *testing.T, objective string, lists [][]record.Record, ws weights.Weights) float64 {
	m, _ := metric.New(objective, metric.Options{})
	var stats [][]float64
	for _, list := range lists {
		best, highest := "", math.Inf(-1)
		for _, r := range list {
			total, _, err := weights.NewCombiner(ws).Total(&r)
			if err != nil {
				t.Fatal(err)
			}
			if total > highest+1e-12 {
				best, highest = r.Text, total
			}
		}
		stats = append(stats, m.Stats([]string{reference}, []string{best}))
	}
	return m.Score(m.Sum(stats))
}

func TestNeverWorseAndReportsTheTrueScores(t *testing.T) {
	whole := func(random *rand.Rand, _ float64) float64 { return float64(random.IntN(3)) } // gives ties
	for seed := range uint64(12) {
		lists := makeLists(seed, 1+int(seed*seed)/4, 1+int(seed)%6, noisy(1), noise, whole, noisy(4))
		objective, sign := "bleu", 1.0
		if seed%2 == 1 {
			objective, sign = "wer", -1
		}
		start := weights.Weights{
			{Name: "F2", Values: []float64{0.1}},
			{Name: "F3", Values: []float64{float64(seed % 3)}, LengthPower: 0.5},
		}
		for _, method := range allMethods {
			r := mustTune(t, objective, lists, Options{Method: method, Start: start, Starts: 2, Seed: seed})
			before, after := scoreUnder(t, objective, lists, start), scoreUnder(t, objective, lists, r.Weights)
			truthful := approx.Equal(r.Before, before, 1e-9) && approx.Equal(r.After, after, 1e-9)
			if !truthful || sign*after < sign*before {
				t.Errorf("%s, seed %d: reported %v to %v, but the weights give %v to %v",
					method, seed, r.Before, r.After, before, after)
			}
		}
	}
}

// Independent noise is best weighted by the inverse of its variance, whatever a feature's scale and sign.
func TestNearsTheBestWeightsOnNewLists(t *testing.T) {
	tiny := func(random *rand.Rand, wrong float64) float64 { return -1e-4 * noisy(1)(random, wrong) }
	signals := []signal{noisy(2), noisy(1), tiny, noise}
	best := weights.Weights{
		{Name: "DecoderScore", Values: []float64{0.25}},
		{Name: "F1", Values: []float64{1}},
		{Name: "F2", Values: []float64{-1e4}},
	}
	dev, test := makeLists(1, 150, 10, signals...), makeLists(2, 600, 10, signals...)
	for _, method := range allMethods {
		r := mustTune(t, "wer", dev, Options{Method: method, Starts: 6})
		got, want := scoreUnder(t, "wer", test, r.Weights), scoreUnder(t, "wer", test, best)
		if !(got <= want+0.7) {
			t.Errorf("%s: WER %.2f with %v, against %.2f with the best weights", method, got, r.Weights, want)
		}
		if !(r.CrossValidated.DifferenceInterval[1] < 0) {
			t.Errorf("%s: cross-validation missed the gain: %+v", method, r.CrossValidated)
		}
	}
}

func TestCrossValidationSeesThroughNoise(t *testing.T) {
	lists := makeLists(3, 60, 10, append([]signal{noisy(1)}, slices.Repeat([]signal{noise}, 15)...)...)
	for _, method := range allMethods {
		r := mustTune(t, "bleu", lists, Options{Method: method, Starts: 6})
		if method != "smooth" && !(r.After >= r.Before+2) {
			t.Errorf("%s did not fit the noise: %.2f to %.2f", method, r.Before, r.After)
		}
		c := r.CrossValidated
		if !(c.DifferenceInterval[0] <= 0 && c.Score <= r.Before+1) {
			t.Errorf("%s: noise seems to help: %+v", method, c)
		}
	}
}

func TestThreadsDoNotChangeTheResult(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	lists := makeLists(4, 30, 8, noisy(3), noisy(1), noise)
	for _, method := range allMethods {
		runtime.GOMAXPROCS(1)
		one := mustTune(t, "bleu", lists, Options{Method: method, Starts: 4})
		runtime.GOMAXPROCS(4)
		four := mustTune(t, "bleu", lists, Options{Method: method, Starts: 4})
		if !reflect.DeepEqual(one, four) {
			t.Errorf("%s: %v on one thread, %v on four", method, one.Weights, four.Weights)
		}
	}
}

func TestWarnsOfCollapse(t *testing.T) {
	hasWarning := func(best signal) bool {
		lists := makeLists(5, 100, 10, noise, best, noisy(2), noisy(2), noise, noise)
		r := mustTune(t, "wer", lists, Options{Starts: 4})
		return strings.Contains(strings.Join(r.Warnings, "\n"), "collapsed: F1 ")
	}
	leaked, honest := hasWarning(noisy(0)), hasWarning(noisy(2))
	if !leaked || honest {
		t.Errorf("warned of a leak: %v; of an honest feature: %v", leaked, honest)
	}
}

func TestPowersAreThoseOfWeightsFiles(t *testing.T) {
	for power, valid := range map[float64]bool{-1: false, 0: true, 10: true, 11: false, math.NaN(): false} {
		options := Options{Method: "smooth", Normalize: map[string]float64{"F0": power}}
		if err := options.check(); (err == nil) != valid {
			t.Errorf("the power %v gives %v", power, err)
		}
	}
}
