package lm

import "math"

// FitMixture returns the weights of the linear interpolation under which a
// text is most likely. models[m] holds model m's scores of that text. Words
// count as in [MixWord]; those that no model knows are left out, since their
// scores are arbitrary. Those that only some know stay in: without them, a model
// would gain weight by knowing fewer words.
//
// It is found by expectation-maximisation (Jelinek and Mercer 1980), which repeats
//
//	λₘ ← the mean over the words w of λₘ pₘ(w) / Σₖ λₖ pₖ(w)
func FitMixture(models [][]Word) []float64 {
	const maxRounds, tolerance = 1000, 1e-7
	count := len(models)
	if count == 0 {
		return nil
	}
	weights := make([]float64, count)
	for m := range weights {
		weights[m] = 1 / float64(count)
	}
	probs := relativeProbabilities(models)
	posteriors := make([]float64, count)
	for round := 0; round < maxRounds && len(probs) > 0; round++ {
		clear(posteriors)
		for at := 0; at < len(probs); at += count {
			word := probs[at : at+count]
			mixed := 0.0
			for m, p := range word {
				mixed += weights[m] * p
			}
			for m, p := range word {
				posteriors[m] += weights[m] * p / mixed
			}
		}
		change := 0.0
		for m, posterior := range posteriors {
			next := posterior / float64(len(probs)/count)
			change = max(change, math.Abs(next-weights[m]))
			weights[m] = next
		}
		if change < tolerance {
			break
		}
	}
	return weights
}

// relativeProbabilities lists each known word's probability under every model,
// divided by the largest so that none underflows.
func relativeProbabilities(models [][]Word) []float64 {
	var probs []float64
	for i := range models[0] {
		top := math.Inf(-1)
		for _, words := range models {
			top = max(top, knownLogProb(words[i]))
		}
		if math.IsInf(top, -1) {
			continue
		}
		for _, words := range models {
			probs = append(probs, math.Exp(knownLogProb(words[i])-top))
		}
	}
	return probs
}

func knownLogProb(w Word) float64 {
	if w.Unknown {
		return math.Inf(-1)
	}
	return float64(w.LogProb)
}

// MixWord interpolates several models' scores of one word. A model adds nothing
// to a word that only others know: its score is that of all unknown words
// together, and counting it for each would make the mixture sum to more than 1.
func MixWord(scores []Word, weights []float64) Word {
	unknown := true
	for m, w := range scores {
		unknown = unknown && (w.Unknown || weights[m] == 0)
	}
	logProbs := make([]float64, 0, 8)
	for _, w := range scores {
		w.Unknown = w.Unknown && !unknown
		logProbs = append(logProbs, knownLogProb(w))
	}
	return Word{LogProb: float32(Mix(logProbs, weights)), Unknown: unknown}
}

// Mix returns the log of the weighted sum of probabilities given as logs.
func Mix(logProbs, weights []float64) float64 {
	top := math.Inf(-1)
	for m, logProb := range logProbs {
		if weights[m] > 0 {
			top = max(top, logProb)
		}
	}
	if math.IsInf(top, 0) {
		return top
	}
	sum := 0.0
	for m, logProb := range logProbs {
		if weights[m] > 0 {
			sum += weights[m] * math.Exp(logProb-top)
		}
	}
	return top + math.Log(sum)
}
