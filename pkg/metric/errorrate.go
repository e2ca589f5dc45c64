package metric

import (
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// The columns of an error rate's statistics. TER has only the first two.
const (
	rateEdits = iota
	rateReferenceLength
	rateSubstitutions
	rateDeletions
	rateSentences
	rateSentenceErrors
	rateSize

	terSize = rateSubstitutions
)

func newWER(p preparation, scliteCosts bool) measure {
	m := newEditRate(p.settings(), p.apply, splitWords, spellWords, scliteCosts)
	const wordBytes = 5
	m.longest *= wordBytes
	m.longestAligned *= wordBytes
	return m
}

func newCER(p preparation, scliteCosts bool) measure {
	settings, prepare := p.forCharacters()
	return newEditRate(settings+"|space:yes", prepare, splitCharacters, spellCharacters, scliteCosts)
}

func newTER(p preparation) measure {
	edits := func(w *workspace, row []float64) {
		row[rateEdits] = float64(w.shifter.edits(w.hypothesis, w.reference))
	}
	return measure{
		size: terSize, errorRate: true, settings: p.settings(), prepare: p.apply,
		count: countToNearest(splitWords, edits), score: errorRate, details: rateDetails,
	}
}

// newEditRate returns an error rate without shifts. spell gives as text what split gives as symbols.
func newEditRate(settings string, prepare func(string) string, split splitter, spell func(string) []string,
	scliteCosts bool) measure {
	costs, longest := fewestEdits, int(1e6)
	if scliteCosts {
		costs, longest = sclite, 200e3
		settings += "|costs:sclite"
	}
	return measure{
		size: rateSize, errorRate: true, longest: longest, settings: settings, prepare: prepare,
		count: countToNearest(split, costs.count), score: errorRate, details: editDetails,
		longestAligned: 80e3,
		align: func(reference, hypothesis string) []Pair {
			return pairUp(costs.align(split(nil, reference), split(nil, hypothesis)), spell(reference), spell(hypothesis))
		},
	}
}

// countToNearest counts the edits to the nearest reference, and the references' mean length.
// edits compares w.hypothesis with w.reference.
func countToNearest(split splitter, edits func(w *workspace, row []float64)) counter {
	return func(w *workspace, references, hypotheses []string, out rows) {
		length := 0
		row := make([]float64, rateSize)
		for r, reference := range references {
			w.reference = split(w.reference[:0], reference)
			length += len(w.reference)
			for h, text := range hypotheses {
				w.hypothesis = split(w.hypothesis[:0], text)
				edits(w, row)
				nearest := out.at(h)
				if r == 0 || row[rateEdits] < nearest[rateEdits] {
					copy(nearest, row)
				}
				nearest[rateReferenceLength] = float64(length) / float64(len(references))
			}
		}
	}
}

func errorRate(sum []float64) float64 {
	if sum[rateReferenceLength] <= 0 && sum[rateEdits] > 0 {
		return 100
	}
	return ratio(100*sum[rateEdits], sum[rateReferenceLength])
}

func rateDetails(sum []float64) []Detail {
	return []Detail{detail("edits", sum[rateEdits]), detail("reference_length", sum[rateReferenceLength])}
}

func editDetails(sum []float64) []Detail {
	return append(rateDetails(sum),
		detail("substitutions", sum[rateSubstitutions]),
		detail("deletions", sum[rateDeletions]),
		detail("insertions", sum[rateEdits]-sum[rateSubstitutions]-sum[rateDeletions]),
		detail("sentences", sum[rateSentences]),
		detail("sentence_errors", sum[rateSentenceErrors]))
}

// A Pair is one place in an alignment. An insertion has no Reference, and a deletion no Hypothesis.
type Pair struct {
	Edit                  Edit
	Reference, Hypothesis string
}

// Aligns reports whether the metric is WER or CER, whose errors Align shows.
func (m *Metric) Aligns() bool {
	return len(m.terms) == 1 && m.terms[0].align != nil
}

// Align returns the alignment to the nearest reference whose edits Stats counts. Its words
// are as they were compared: tokenised and lower-cased, if that was asked. The metric must be one that Aligns.
func (m *Metric) Align(references []string, hypothesis string) []Pair {
	nearest := ""
	if len(references) > 0 {
		edits := func(reference string) int { return int(m.Stats([]string{reference}, []string{hypothesis})[rateEdits]) }
		nearest = slices.MinFunc(references, func(a, b string) int { return edits(a) - edits(b) })
	}
	t := &m.terms[0]
	return t.align(t.prepare(nearest), t.prepare(hypothesis))
}

func pairUp(edits []Edit, reference, hypothesis []string) []Pair {
	pairs := make([]Pair, len(edits))
	for i, edit := range edits {
		pairs[i].Edit = edit
		if edit != Insertion {
			pairs[i].Reference, reference = reference[0], reference[1:]
		}
		if edit != Deletion {
			pairs[i].Hypothesis, hypothesis = hypothesis[0], hypothesis[1:]
		}
	}
	return pairs
}

func spellWords(text string) []string { return textio.AppendWords(nil, text) }

func spellCharacters(text string) []string {
	return strings.Split(strings.Join(spellWords(text), " "), "")
}
