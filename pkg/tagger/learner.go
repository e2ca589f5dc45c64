package tagger

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	margin = 40 // by which the right tag must win, where one update moves a weight by 1

	isolatedShare = 0.06 // of the words, which are learnt without their context

	// leastWeight prunes the model: most weights are smaller, and together they change almost no tag.
	leastWeight = 1.2
)

// A learner is an averaged perceptron (Collins 2002) with a margin. Whenever the right
// tag fails to beat its best rival by that margin, each feature's weight rises by 1 for
// the one and falls by 1 for the other. The model is the mean of the weights over all steps.
type learner struct {
	rows   map[key][]parameter // by feature
	steps  int64
	random *rand.Rand

	features []key
	active   [][]parameter // their rows, found before any is read, so that cache misses overlap
	scores   []int32
}

// A parameter is the weight of a feature for one tag. After T steps its mean is
// weight − lag/T, where lag sums each change times the step that made it.
type parameter struct {
	tag, weight int32
	lag         int64
}

func newLearner(tags int, random *rand.Rand) *learner {
	return &learner{rows: map[key][]parameter{}, random: random, scores: make([]int32, tags)}
}

// learn tags a sentence as the model will, so that it learns to follow its own mistakes.
func (l *learner) learn(tokens []token, tags []int, lexicon lexicon) {
	for i, right := range tags {
		t := &tokens[window+i]
		chosen := t.entry.certainTag()
		if chosen == noTag {
			l.features = l.dropOut(appendFeatures(l.features[:0], tokens, window+i, lexicon))
			chosen = l.step(right)
		}
		t.tag = key(chosen + 1)
	}
}

// dropOut removes a random quarter of up to 64 features, so that none is relied on alone.
// Now and then it removes all the context, so that a word's own features must tell its usual tag.
func (l *learner) dropOut(features []key) []key {
	keep := l.random.Uint64()
	keep |= l.random.Uint64()
	if l.random.Float64() < isolatedShare {
		keep &^= contextFeatures
	}
	kept := 0
	for i, feature := range features {
		features[kept] = feature
		kept += int(keep >> i & 1)
	}
	return features[:kept]
}

// step returns the tag that the features choose, and then learns from the right one.
func (l *learner) step(right int) (chosen int) {
	l.active = l.active[:0]
	for _, feature := range l.features {
		l.active = append(l.active, l.rows[feature])
	}
	clear(l.scores)
	for _, row := range l.active {
		for _, p := range row {
			l.scores[p.tag] += p.weight
		}
	}
	chosen = highest(l.scores)
	if right == noTag {
		return chosen
	}
	l.steps++
	l.scores[right] -= margin
	rival := highest(l.scores)
	if rival != right {
		for _, feature := range l.features {
			row := l.update(l.rows[feature], right, +1)
			l.rows[feature] = l.update(row, rival, -1)
		}
	}
	return chosen
}

func (l *learner) update(row []parameter, tag int, change int32) []parameter {
	i := slices.IndexFunc(row, func(p parameter) bool { return int(p.tag) == tag })
	if i < 0 {
		i = len(row)
		row = append(row, parameter{tag: int32(tag)})
	}
	row[i].weight += change
	row[i].lag += int64(change) * l.steps
	return row
}

func (l *learner) mean(p parameter) float64 {
	return float64(p.weight) - float64(p.lag)/float64(l.steps)
}

// model returns the mean weights, scaled to fill their bits.
func (l *learner) model(lexicon lexicon) *linear {
	largest := 0.0
	for _, row := range l.rows {
		for _, p := range row {
			largest = max(largest, math.Abs(l.mean(p)))
		}
	}
	least := min(leastWeight, largest/20) // a few sentences give only small weights
	m := &linear{tags: len(l.scores), lexicon: lexicon}
	spans := map[key]uint64{}
	for _, feature := range slices.Sorted(maps.Keys(l.rows)) {
		start := len(m.weights)
		for _, p := range l.rows[feature] {
			mean := l.mean(p)
			if math.Abs(mean) > least {
				m.weights = append(m.weights, weight(mean/largest*maxWeight)<<tagBits|weight(p.tag))
			}
		}
		if len(m.weights) > start {
			spans[feature] = uint64(start)<<32 | uint64(len(m.weights))
		}
	}
	m.features = newIndex(spans)
	return m
}
