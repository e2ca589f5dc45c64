package tuple

import (
	"cmp"
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/pkg/ngram"
)

// An option is a tuple, with all that can be scored without its neighbours.
type option struct {
	// The models' scores depend on the context, and are guessed without it.
	score         float64 // of the features that do not
	hope          float64 // the most that the whole score is likely to be
	targetHope    float64 // the same for the target model's part
	estimate      float64 // what the whole score will be
	before, after [orientations]float64

	tuple   int32
	lmWord  ngram.WordID
	words   []string
	lmWords []ngram.WordID // those words in the target model, if there is one
}

// certainCost is the share of a tuple's cost out of context that even a good context hardly ever spares it.
const certainCost = 0.3

func (s *search) newOption(tuple int32, words []string) option {
	o := option{tuple: tuple, lmWord: ngram.WordID(s.model.lmWords[tuple]), words: words}
	var features vector
	s.model.addOwnFeatures(&features, &o)
	o.score = features.dot(&s.weights)
	scores := s.model.scoresOf(tuple)
	for k := range int(orientations) {
		o.before[k] = s.weights[beforeFeatures+k] * float64(scores[beforeFeatures+k])
		o.after[k] = s.weights[afterFeatures+k] * float64(scores[afterFeatures+k])
	}
	if s.TargetLM != nil {
		for _, word := range words {
			o.lmWords = s.TargetLM.AppendIDs(o.lmWords, word)
		}
	}
	targetLogProb, _ := s.targetSteps.walk(ngram.State{}, o.lmWords)
	tupleLogProb, _ := s.tupleSteps.step(ngram.State{}, o.lmWord)
	targetGuess := s.weights[targetLMFeature] * targetLogProb
	guess := targetGuess + s.weights[tupleLMFeature]*tupleLogProb
	o.targetHope = certainCost * targetGuess
	o.hope = o.score + certainCost*guess
	o.estimate = o.score + guess
	return o
}

// addOwnFeatures adds those that a tuple has wherever it stands.
func (m *Model) addOwnFeatures(sum *vector, o *option) {
	for k, score := range m.scoresOf(o.tuple)[:beforeFeatures] {
		sum[k] += float64(score)
	}
	sum[wordBonusFeature] += float64(len(o.words))
	sum[tupleBonusFeature]++
	if len(o.words) == 0 {
		sum[deletionFeature]++
	}
	if o.tuple == m.passThrough() {
		sum[unknownFeature]++
	}
}

func (m *Model) scoresOf(tuple int32) []float32 { return m.scores[int(tuple)*stored:][:stored] }

// optionsAt returns the tuples of one source side, the most promising first. They are prepared when first met.
func (s *search) optionsAt(side int32) []option {
	if known := s.options[side].Load(); known != nil {
		return *known
	}
	sources := &s.model.sources
	options := make([]option, 0, sources.items[side+1]-sources.items[side])
	for tuple := range sources.itemsOf(side) {
		ids := s.model.targets.at(tuple)
		words := make([]string, len(ids))
		for i, id := range ids {
			words[i] = s.model.targetWords[id]
		}
		options = append(options, s.newOption(tuple, words))
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.estimate, a.estimate) })
	s.options[side].Store(&options)
	return options
}

// A span is a path through the lattice whose words are the source side of some tuples.
type span struct {
	positions [maxSourceWords]int32
	length    int
	to        int32 // the node that it ends in
	options   []option

	pattern, distortion float64 // the features within it
	score               float64 // of those

	// future is the best that can follow it out of context, by the orientation of the next tuple.
	future [orientations]float64
	solved bool
}

// futureOf is the best that can follow one of the span's tuples.
func (s *span) futureOf(o *option) float64 {
	return max(o.after[monotone]+s.future[monotone], o.after[forward]+s.future[forward],
		o.after[backward]+s.future[backward])
}

func (s *span) first() int { return int(s.positions[0]) }
func (s *span) last() int  { return int(s.positions[s.length-1]) }

// findSpans lists the spans that leave each node, and the best that can follow it, out of context.
func (s *search) findSpans(words []string) {
	s.ids = s.ids[:0]
	for _, word := range words {
		s.ids = append(s.ids, s.model.sourceIDs.ID(word))
	}
	s.spans = rows[span]{s.spans.offsets[:0], s.spans.values[:0]}
	s.spans.offsets = append(s.spans.offsets, 0)
	for from := range int32(len(s.lattice.nodes)) {
		s.extendSpan(span{to: from}, root, words)
		s.spans.add(nil)
	}
	for first := len(words) - 1; first >= 0; first-- { // from the end, to keep the recursion shallow
		spans := s.spans.at(int32(first))
		for i := range spans {
			s.estimateFuture(&spans[i], len(words))
		}
	}
}

// extendSpan adds the spans that go on from a shorter one. A tuple's words keep the source's order.
func (s *search) extendSpan(shorter span, side int32, words []string) {
	for _, a := range s.lattice.nodes[shorter.to].arcs {
		if shorter.length > 0 && int(a.position) < shorter.last() {
			continue
		}
		longer := shorter
		longer.positions[longer.length] = a.position
		longer.length++
		longer.to = a.to
		longer.pattern += a.logProb
		if shorter.length > 0 {
			longer.distortion += jump(shorter.last(), longer.last())
		}
		longer.score = s.weights[patternFeature]*longer.pattern + s.weights[distortionFeature]*longer.distortion
		longer.options = nil
		next := s.model.sources.child(side, s.ids[a.position])
		if next != noNode {
			longer.options = s.optionsAt(next)
		}
		if longer.length == 1 && len(longer.options) == 0 {
			longer.options = []option{s.newOption(s.model.passThrough(), words[a.position:a.position+1])}
		}
		if len(longer.options) > 0 {
			s.spans.values = append(s.spans.values, longer)
		}
		if next != noNode && longer.length < maxSourceWords {
			s.extendSpan(longer, next, words)
		}
	}
}

func (s *search) estimateFuture(before *span, words int) {
	if before.solved {
		return
	}
	before.solved = true
	before.future = [orientations]float64{math.Inf(-1), math.Inf(-1), math.Inf(-1)}
	offer := func(position int, score float64) {
		best := &before.future[orientationOf(before.last(), position)]
		*best = max(*best, score+s.weights[distortionFeature]*jump(before.last(), position))
	}
	if int(before.to) == words {
		offer(words, 0)
	}
	spans := s.spans.at(before.to)
	for i := range spans {
		next, o := &spans[i], &spans[i].options[0]
		s.estimateFuture(next, words)
		offer(next.first(), next.score+o.estimate+o.before[orientationOf(before.last(), next.first())]+next.futureOf(o))
	}
}
