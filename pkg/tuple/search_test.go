package tuple

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/align"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// randomCorpus has few words and any links, so that tuples, patterns and texts recur.
func randomCorpus(random *rand.Rand) (c Corpus) {
	for range 12 {
		source, target := randomWords(random, "abcd", 4), randomWords(random, "xyz", 4)
		var links []align.Link
		for range len(source) {
			links = append(links, align.Link{Source: random.IntN(len(source)), Target: random.IntN(len(target))})
		}
		c.Source = append(c.Source, strings.Join(source, " "))
		c.Target = append(c.Target, strings.Join(target, " "))
		c.Links = append(c.Links, links)
	}
	return c
}

func randomWords(random *rand.Rand, letters string, most int) []string {
	words := make([]string, 1+random.IntN(most))
	for i := range words {
		words[i] = string(letters[random.IntN(len(letters))])
	}
	return words
}

// An enumeration tries every path of the lattice with every choice of tuples, and scores each whole.
type enumeration struct {
	*Decoder
	words   []string
	lattice lattice
	sides   map[string][]int32 // the tuples of each source side
	names   map[int32]string   // of the words in the model of tuples
	best    map[string]float64 // by text
}

type placed struct {
	tuple     int32
	positions []int
}

func enumerate(d *Decoder, words []string) map[string]float64 {
	e := enumeration{Decoder: d, words: words, sides: map[string][]int32{}, names: map[int32]string{}}
	e.best = map[string]float64{}
	e.listSides(root, "")
	for number := range 1000 {
		e.names[int32(d.model.tupleLM.ID(strconv.Itoa(number)))] = strconv.Itoa(number)
	}
	e.lattice.build(len(words), d.model.tag(words), &d.model.patterns)
	e.walk(0, nil, 0)
	return e.best
}

func (e *enumeration) listSides(node int32, side string) {
	sources := &e.model.sources
	e.sides[side] = slices.Collect(sources.itemsOf(node))
	for child := sources.children[node]; child < sources.children[node+1]; child++ {
		e.listSides(child, side+e.model.sourceWords[sources.labels[child]])
	}
}

func (e *enumeration) walk(node int32, order []int, pattern float64) {
	if len(order) == len(e.words) {
		e.segment(order, nil, pattern)
	}
	for _, a := range e.lattice.nodes[node].arcs {
		e.walk(a.to, append(slices.Clip(order), int(a.position)), pattern+a.logProb)
	}
}

func (e *enumeration) segment(order []int, chosen []placed, pattern float64) {
	if len(order) == 0 {
		e.score(chosen, pattern)
	}
	side := ""
	for n := 1; n <= len(order) && slices.IsSorted(order[:n]); n++ {
		side += e.words[order[n-1]]
		tuples := e.sides[side]
		if n == 1 && len(tuples) == 0 {
			tuples = []int32{e.model.passThrough()}
		}
		for _, tuple := range tuples {
			e.segment(order[n:], append(slices.Clip(chosen), placed{tuple, order[:n]}), pattern)
		}
	}
}

func (e *enumeration) score(chosen []placed, pattern float64) {
	features := vector{patternFeature: pattern, tupleBonusFeature: float64(len(chosen))}
	var text, names []string
	last := -1
	for i, p := range chosen {
		scores, written := e.model.scoresOf(p.tuple), len(text)
		for _, id := range e.model.targets.at(p.tuple) {
			text = append(text, e.model.targetWords[id])
		}
		if p.tuple == e.model.passThrough() {
			text = append(text, e.words[p.positions[0]])
			features[unknownFeature]++
		}
		if len(text) == written {
			features[deletionFeature]++
		}
		names = append(names, e.names[e.model.lmWords[p.tuple]])
		next := len(e.words)
		if i+1 < len(chosen) {
			next = chosen[i+1].positions[0]
		}
		before := beforeFeatures + int(orientationOf(last, p.positions[0]))
		for _, position := range p.positions {
			features[distortionFeature] += math.Abs(float64(position - last - 1))
			last = position
		}
		after := afterFeatures + int(orientationOf(last, next))
		for k, score := range scores {
			if k < beforeFeatures || k == before || k == after {
				features[k] += float64(score)
			}
		}
	}
	features[distortionFeature] += float64(len(e.words) - last - 1)
	features[wordBonusFeature] = float64(len(text))
	features[tupleLMFeature] = logProb(e.model.tupleLM, strings.Join(names, " "))
	joined := strings.Join(text, " ")
	if e.TargetLM != nil {
		features[targetLMFeature] = logProb(e.TargetLM, joined)
	}
	if best, found := e.best[joined]; !found || features.dot(&e.weights) > best {
		e.best[joined] = features.dot(&e.weights)
	}
}

func logProb(model *ngram.Model, text string) float64 {
	var scores lm.Scores
	if err := model.Score(lm.Sentences(text), &scores); err != nil {
		panic(err)
	}
	return lm.LogProb(scores.Words)
}

func randomDecoder(random *rand.Rand) *Decoder {
	c := randomCorpus(random)
	model := must(Train(c, TrainOptions{Order: 1 + random.IntN(3), Translations: 3, Classes: 2}))
	o := Options{Size: 1 << 20, Beam: math.MaxInt, Threshold: math.Inf(1)}
	if random.IntN(4) > 0 {
		o.TargetLM = must(ngram.Train(textio.Each(c.Target), ngram.Options{Order: 1 + random.IntN(3)}))
	}
	o.Weights = DefaultWeights(o.TargetLM != nil)
	for _, w := range o.Weights {
		for k := range w.Values {
			w.Values[k] = random.NormFloat64()
		}
	}
	return must(model.Decoder(o))
}

func TestUnprunedListsAreWhatEnumerationFinds(t *testing.T) {
	reordered := 0
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		d, words := randomDecoder(random), randomWords(random, "abcdq", 4)
		want := enumerate(d, words)
		best, previous := slices.Max(slices.Collect(maps.Values(want))), math.Inf(1)
		combiner := weights.NewCombiner(d.Weights)
		for r := range d.Translate(strings.Join(words, " ")) {
			score, found := want[r.Text]
			if !found || !approx.Equal(r.Score.Float(), score, 1e-4) || !(score < previous+1e-4) {
				t.Fatalf("seed %d: %q has %v after %v; enumeration gives %v, %v",
					seed, r.Text, r.Score, previous, score, found)
			}
			total, _, err := combiner.Total(r)
			if err != nil || !approx.Equal(r.Score.Float(), total, 1e-9) {
				t.Fatalf("seed %d: the score is %v, and weights × features %v (%v)", seed, r.Score, total, err)
			}
			f := r.Feature(targetLMName)
			if f != nil && !approx.Equal(f.Values[0].Float(), logProb(d.TargetLM, r.Text), 1e-5) {
				t.Fatalf("seed %d: %q has the target model's score %v", seed, r.Text, f.Values)
			}
			if r.Feature("Distortion").Values[0].Float() > 0 {
				reordered++
			}
			previous = score
			delete(want, r.Text)
		}
		if len(want) > 0 {
			t.Fatalf("seed %d: the list lacks %v", seed, want)
		}

		one := d.Options
		one.Size = 1
		for r := range must(d.model.Decoder(one)).Translate(strings.Join(words, " ")) {
			if !approx.Equal(r.Score.Float(), best, 1e-4) {
				t.Fatalf("seed %d: the one best has %v, and enumeration %v", seed, r.Score, best)
			}
		}
	}
	if reordered == 0 {
		t.Error("no translation was reordered")
	}
}

func TestEverySentenceHasATranslationUnderTheHardestPruning(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 1))
		d, words := randomDecoder(random), randomWords(random, "abcdq", 60)
		o := d.Options
		o.Size, o.Beam, o.Threshold = 5, 1, 1e-9
		found := 0
		for r := range must(d.model.Decoder(o)).Translate(strings.Join(words, " ")) {
			found++
			for _, link := range must(align.ParseLinks(r.Links.Text)) {
				if link.Source >= len(words) || link.Target >= textio.CountWords(r.Text) {
					t.Fatalf("seed %d: %q has the link %v", seed, r.Text, link)
				}
			}
		}
		if found == 0 {
			t.Fatalf("seed %d: %q has no translation", seed, words)
		}
	}
}

func TestArcsShareOutTheirNode(t *testing.T) {
	var p patterns
	p.tags, _ = newTree([][]int32{{1, 2}}, func(tags []int32) []int32 { return tags })
	p.orders, p.probabilities = []permutation{0x01}, []float32{0.25}
	var l lattice
	l.build(3, []int32{0, 1, 2}, &p)
	var got []float64
	for _, a := range l.nodes[1].arcs {
		got = append(got, float64(a.position), math.Exp(a.logProb))
	}
	if !floats.EqualApprox(got, []float64{2, 0.25, 1, 0.75}, 1e-9) || len(l.nodes) != 5 || l.nodes[4].arcs[0].to != 3 {
		t.Errorf("got %v in %+v", got, l.nodes)
	}
}
