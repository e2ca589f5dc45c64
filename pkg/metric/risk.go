package metric

import "gonum.org/v1/gonum/floats"

// expectedErrors returns each hypothesis' expected edits, as a rate of the reference's expected length. Dividing
// each pair's edits by its own length would let short references count for more, which a corpus' rate does not.
func expectedErrors(m measure, hypotheses []string, probabilities []float64) []float64 {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	texts, places, masses := Distinct(appendPrepared(nil, hypotheses, m.prepare), probabilities)
	expected := make([]float64, len(texts)*m.size)
	table := make([]float64, len(expected))
	for r, mass := range masses {
		clear(table)
		m.count(w, texts[r:r+1], texts, rows{table, m.size, 0, m.size})
		floats.AddScaled(expected, mass, table)
	}
	rates := make([]float64, len(hypotheses))
	for h, place := range places {
		rates[h] = m.score(expected[place*m.size:][:m.size])
	}
	return rates
}

// Distinct returns the distinct hypotheses in the order of their first appearance, the place of each hypothesis
// among them, and the sum of the probabilities of each.
func Distinct(hypotheses []string, probabilities []float64) (texts []string, places []int, masses []float64) {
	placeOf := map[string]int{}
	for h, text := range hypotheses {
		place, seen := placeOf[text]
		if !seen {
			place = len(texts)
			placeOf[text] = place
			texts, masses = append(texts, text), append(masses, 0)
		}
		places = append(places, place)
		masses[place] += probabilities[h]
	}
	return texts, places, masses
}
