package ngram

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"
)

// Mix returns one back-off model that has the n-grams of all the models, which must be Listed. Each gets the weighted sum
// of their probabilities, and the back-off weights make up the rest.
// As in [lm.MixWord], a model adds nothing to a word that it lacks.
func Mix(models []*Model, weights []float64) (*Model, error) {
	if len(models) == 0 || len(weights) != len(models) {
		return nil, errors.New("a mixture needs models, and a weight for each")
	}
	mixed := &trie.Trie{Reading: models[0].trie.Reading}
	var parts []*part
	order := 0
	for i, m := range models {
		if err := m.Reading().Match(models[0].Reading()); err != nil {
			return nil, fmt.Errorf("%w; train them all with the same flags", err)
		}
		if weights[i] > 0 {
			parts = append(parts, &part{Stepper: m.Stepper(), weight: weights[i]})
			order = max(order, m.order)
		}
	}
	mixed.Vocab = joinVocabularies(parts)
	contexts := &trie.Level{Words: []uint32{0}} // the empty one
	for k := range order {
		contexts.Children = []uint32{0}
		var words []uint32
		for context := range contexts.Words {
			words = appendContinuations(words, parts, k, context)
			if len(words) > trie.MaxNGrams {
				return nil, fmt.Errorf("the mixture has over %d n-grams of order %d; prune the models first", trie.MaxNGrams, k+1)
			}
			contexts.Children = append(contexts.Children, uint32(len(words)))
		}
		mixed.Levels = append(mixed.Levels, trie.Level{Words: words, LogProb: mixLevel(parts, k, contexts.Children, words)})
		contexts = &mixed.Levels[k]
	}
	mixed.Levels[0].LogProb[corpus.Start] = trie.LogZero
	mixed.Normalize()
	return newModel(mixed, nil)
}

// A part is one model of a mixture, and where it stands after each of the mixture's n-grams of the latest order.
type part struct {
	*Stepper
	weight      float64
	mixed, own  []uint32 // the mixture's id for each of its words, and the reverse or trie.None
	states      []State
	equivalents []uint32 // the same n-gram in its own trie, or trie.None
}

// joinVocabularies numbers the words of all the parts. One with Moses' escapes is the same as one without.
func joinVocabularies(parts []*part) (vocab []string) {
	ids := map[string]uint32{}
	for _, p := range parts {
		own := map[string]bool{}
		for _, word := range p.trie.Vocab {
			own[word] = true
		}
		for _, word := range p.trie.Vocab {
			id, found := ids[word]
			for _, alias := range []string{textio.Unescape(word), textio.Escape(word)} {
				if other, known := ids[alias]; known && !found && !own[alias] {
					id, found = other, true
				}
			}
			if !found {
				id = uint32(len(vocab))
				ids[word] = id
				vocab = append(vocab, word)
			}
			p.mixed = append(p.mixed, id)
		}
	}
	for _, p := range parts {
		p.own = slices.Repeat([]uint32{trie.None}, len(vocab))
		for own, id := range p.mixed {
			p.own[id] = uint32(own)
		}
		p.states, p.equivalents = []State{{}}, []uint32{0}
	}
	return vocab
}

// appendContinuations appends the words that any part has after a context of k words, in order.
func appendContinuations(words []uint32, parts []*part, k, context int) []uint32 {
	start := len(words)
	for _, p := range parts {
		node := p.equivalents[context]
		if k == 0 {
			words = append(words, p.mixed...)
		} else if node != trie.None && k < len(p.trie.Levels) {
			children := p.trie.Levels[k-1].Children
			for _, word := range p.trie.Levels[k].Words[children[node]:children[node+1]] {
				words = append(words, p.mixed[word])
			}
		}
	}
	slices.Sort(words[start:])
	return words[:start+len(slices.Compact(words[start:]))]
}

// mixLevel returns the log probabilities of the n-grams of level k, and moves the parts on to them.
func mixLevel(parts []*part, k int, children, words []uint32) []float32 {
	probs := make([]float64, len(words))
	for _, p := range parts {
		states, equivalents := make([]State, len(words)), make([]uint32, len(words))
		parallel.Spans(children, func(from, to int) {
			for context := from; context < to; context++ {
				for i := children[context]; i < children[context+1]; i++ {
					var prob float64
					prob, states[i], equivalents[i] = p.step(k, context, p.own[words[i]])
					probs[i] += p.weight * prob
				}
			}
		})
		p.states, p.equivalents = states, equivalents
	}
	logProbs := make([]float32, len(words))
	for i, prob := range probs {
		logProbs[i] = float32(max(-trie.MaxLog, min(math.Log10(prob), 0)))
	}
	return logProbs
}

func (p *part) step(k, context int, word uint32) (prob float64, next State, equivalent uint32) {
	if word == trie.None {
		_, next = p.Step(p.states[context], corpus.Unknown)
		return 0, next, trie.None
	}
	logProb, next := p.Step(p.states[context], WordID(word))
	switch node := p.equivalents[context]; {
	case k == 0:
		equivalent = word
	case node == trie.None || k >= len(p.trie.Levels):
		equivalent = trie.None
	default:
		equivalent = p.trie.Child(k-1, node, word)
	}
	return math.Exp(float64(logProb)), next, equivalent
}
