package metric

// The columns of an error rate's statistics.
const (
	rateEdits = iota
	rateReferenceLength
	rateSize
)

func newWER(p preparation) measure {
	return newErrorRate(p.settings(), p.apply, splitWords, levenshtein)
}

func newCER(p preparation) measure {
	return newErrorRate(p.caseSetting()+"|space:yes", p.applyCase, splitCharacters, levenshtein)
}

func newTER(p preparation) measure {
	return newErrorRate(p.settings(), p.apply, splitWords, func(w *workspace) int {
		return w.shifter.edits(w.hypothesis, w.reference)
	})
}

// newErrorRate returns the measure that divides the edits to the nearest
// reference by the references' mean length. edits compares w.hypothesis with w.reference.
func newErrorRate(settings string, prepare func(string) string, split splitter, edits func(*workspace) int) measure {
	count := func(w *workspace, references, hypotheses []string, out rows) {
		length := 0
		for r, reference := range references {
			w.reference = split(w.reference[:0], reference)
			length += len(w.reference)
			for h, text := range hypotheses {
				w.hypothesis = split(w.hypothesis[:0], text)
				row := out.at(h)
				n := float64(edits(w))
				if r == 0 || n < row[rateEdits] {
					row[rateEdits] = n
				}
				row[rateReferenceLength] = float64(length) / float64(len(references))
			}
		}
	}
	return measure{
		size: rateSize, errorRate: true, settings: settings, prepare: prepare, count: count, score: errorRate,
		details: func(sum []float64) []Detail {
			return []Detail{detail("edits", sum[rateEdits]), detail("reference_length", sum[rateReferenceLength])}
		},
	}
}

func errorRate(sum []float64) float64 {
	if sum[rateReferenceLength] <= 0 && sum[rateEdits] > 0 {
		return 100
	}
	return ratio(100*sum[rateEdits], sum[rateReferenceLength])
}

// levenshtein returns the fewest insertions, deletions and substitutions that
// turn w.hypothesis into w.reference.
func levenshtein(w *workspace) int {
	w.costs = resized(w.costs, len(w.reference))
	row := w.costs
	for j := range row {
		row[j] = int32(j + 1)
	}
	cost := int32(len(row))
	for i, have := range w.hypothesis {
		diagonal := int32(i)
		cost = diagonal + 1
		for j, want := range w.reference {
			above := row[j]
			cost = min(diagonal+mismatch(have, want), above+1, cost+1)
			row[j] = cost
			diagonal = above
		}
	}
	return int(cost)
}

func mismatch(a, b symbol) int32 {
	if a == b {
		return 0
	}
	return 1
}
