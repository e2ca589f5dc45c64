package metric

const (
	chrfOrder = 6
	chrfBeta  = 2 // how much more recall counts than precision
)

// The columns of chrF's statistics.
const (
	chrfMatches         = 0
	chrfNgrams          = chrfOrder
	chrfReferenceNgrams = 2 * chrfOrder
	chrfSize            = 3 * chrfOrder
)

// newChrF returns the measure of Popović (2015). With P and R the mean precision and recall of character n-grams,
//
//	chrF = (1 + β²) P R / (β² P + R).
func newChrF(p preparation) measure {
	return measure{
		size:     chrfSize,
		settings: p.caseSetting() + "|nc:6|nw:0|beta:2|space:no",
		prepare:  p.applyCase,
		count:    countChrF,
		overlap:  &overlap{splitLetters, chrfOrder, setChrFLengths},
		score:    chrf,
		details: func(sum []float64) []Detail {
			precision, recall := chrfMeans(sum)
			return []Detail{detail("precision", 100*precision), detail("recall", 100*recall)}
		},
	}
}

// countChrF gives each hypothesis the statistics of the reference that suits it best.
func countChrF(w *workspace, references, hypotheses []string, out rows) {
	for r := range references {
		w.indexReferences(references[r:r+1], splitLetters, chrfOrder)
		for h, text := range hypotheses {
			w.hypothesis = splitLetters(w.hypothesis[:0], text)
			var row [chrfSize]float64
			for _, m := range w.ngrams.matches(w.hypothesis) {
				row[chrfMatches+m.n]++
			}
			setChrFLengths(row[:], len(w.hypothesis), w.lengths[0])
			if r == 0 || chrf(row[:]) > chrf(out.at(h)) {
				copy(out.at(h), row[:])
			}
		}
	}
}

// setChrFLengths does not hold an order that the reference lacks against the hypothesis.
func setChrFLengths(row []float64, length, referenceLength int) {
	clear(row[chrfNgrams:])
	for n := range min(chrfOrder, referenceLength) {
		row[chrfNgrams+n] = ngramCount(length, n)
		row[chrfReferenceNgrams+n] = ngramCount(referenceLength, n)
	}
}

// chrfMeans averages precision and recall over the orders that both sides have.
func chrfMeans(sum []float64) (precision, recall float64) {
	orders := 0.0
	for n := range chrfOrder {
		ngrams, referenceNgrams := sum[chrfNgrams+n], sum[chrfReferenceNgrams+n]
		if ngrams > 0 && referenceNgrams > 0 {
			precision += sum[chrfMatches+n] / ngrams
			recall += sum[chrfMatches+n] / referenceNgrams
			orders++
		}
	}
	return ratio(precision, orders), ratio(recall, orders)
}

func chrf(sum []float64) float64 {
	const factor = chrfBeta * chrfBeta
	precision, recall := chrfMeans(sum)
	return ratio(100*(1+factor)*precision*recall, factor*precision+recall)
}
