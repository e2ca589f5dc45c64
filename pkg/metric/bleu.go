package metric

import "math"

const bleuOrder = 4

// The columns of BLEU's statistics. The count of unigrams is the hypothesis' length.
const (
	bleuMatches         = 0
	bleuNgrams          = bleuOrder
	bleuReferenceLength = 2 * bleuOrder
)

// newBLEU returns the measure of Papineni et al. (2002). With p_n the clipped precision
// of n-grams, c the length of the hypotheses and r that of the closest references,
//
//	BLEU = min(1, exp(1 − r/c)) × (p_1 p_2 p_3 p_4)^(1/4).
func newBLEU(p preparation) measure {
	return measure{
		size:     bleuReferenceLength + 1,
		settings: p.settings() + "|smooth:exp",
		prepare:  p.apply,
		count:    countBLEU,
		overlap: &overlap{[]unit{{splitWords, bleuOrder}}, func(row []float64, hypothesis, reference lengths) {
			setBLEULengths(row, hypothesis[0], reference[0])
		}},
		score:         func(sum []float64) float64 { return bleu(sum, bleuOrder) },
		sentenceScore: sentenceBLEU,
		details:       bleuDetails,
	}
}

func countBLEU(w *workspace, references, hypotheses []string, out rows) {
	w.indexReferences(references, splitWords, bleuOrder)
	for h, text := range hypotheses {
		w.hypothesis = splitWords(w.hypothesis[:0], text)
		row := out.at(h)
		for _, m := range w.ngrams.matches(w.hypothesis) {
			row[bleuMatches+m.n]++
		}
		setBLEULengths(row, len(w.hypothesis), closest(w.lengths, len(w.hypothesis)))
	}
}

func setBLEULengths(row []float64, length, referenceLength int) {
	for n := range bleuOrder {
		row[bleuNgrams+n] = ngramCount(length, n)
	}
	row[bleuReferenceLength] = float64(referenceLength)
}

// closest returns the length nearest to target, the shorter on a tie.
func closest(lengths []int, target int) int {
	best := lengths[0]
	for _, length := range lengths[1:] {
		gap, bestGap := abs(length-target), abs(best-target)
		if gap < bestGap || gap == bestGap && length < best {
			best = length
		}
	}
	return best
}

func abs(n int) int {
	return max(n, -n)
}

// bleu is the score over the first so many orders.
func bleu(sum []float64, orders int) float64 {
	if sum[bleuMatches] <= 0 {
		return 0
	}
	precisions := bleuPrecisions(sum)
	product := 1.0
	for _, precision := range precisions[:orders] {
		product *= precision
	}
	if orders == bleuOrder { // tuning comes here millions of times, and Pow is slow
		return brevityPenalty(sum) * math.Sqrt(math.Sqrt(product))
	}
	return brevityPenalty(sum) * math.Pow(product, 1/float64(orders))
}

// sentenceBLEU leaves out the orders that are longer than the hypothesis.
func sentenceBLEU(row []float64) float64 {
	length := int(math.Round(row[bleuNgrams]))
	return bleu(row, min(bleuOrder, length))
}

// bleuPrecisions are in percent. As in mteval and sacreBLEU, the k-th order
// without a match counts 1/2^k matches, unless nothing matches at all.
func bleuPrecisions(sum []float64) (precisions [bleuOrder]float64) {
	allowance := 1.0
	for n := range bleuOrder {
		matches := sum[bleuMatches+n]
		if matches <= 0 && sum[bleuMatches] > 0 {
			allowance /= 2
			matches = allowance
		}
		precisions[n] = ratio(100*matches, sum[bleuNgrams+n])
	}
	return precisions
}

func brevityPenalty(sum []float64) float64 {
	length, referenceLength := sum[bleuNgrams], sum[bleuReferenceLength]
	if length >= referenceLength {
		return 1
	}
	if length <= 0 {
		return 0
	}
	return math.Exp(1 - referenceLength/length)
}

func bleuDetails(sum []float64) []Detail {
	precisions := bleuPrecisions(sum)
	return []Detail{
		detail("precisions", precisions[:]...),
		detail("brevity_penalty", brevityPenalty(sum)),
		detail("length", sum[bleuNgrams]),
		detail("reference_length", sum[bleuReferenceLength]),
		detail("matches", sum[bleuMatches:][:bleuOrder]...),
		detail("ngrams", sum[bleuNgrams:][:bleuOrder]...),
	}
}
