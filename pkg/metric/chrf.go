package metric

import (
	"fmt"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

const (
	chrfOrder     = 6
	chrfWordOrder = 2 // of chrF++
	chrfBeta      = 2 // how much more recall counts than precision
)

// newChrF returns the measure of Popović (2015), or with word n-grams her chrF++ (2017). With P and R the
// mean precision and recall over the orders,
//
//	chrF = (1 + β²) P R / (β² P + R).
//
// Its statistics are the matches of each order, then the hypothesis' n-grams, then the reference's.
func newChrF(p preparation, wordOrder int) measure {
	o := &overlap{units: []unit{{splitLetters, chrfOrder}}}
	if wordOrder > 0 {
		o.units = append(o.units, unit{splitChrFWords, wordOrder})
	}
	o.setLengths = o.setChrFLengths
	settings, prepare := p.forCharacters()
	return measure{
		size:     3 * (chrfOrder + wordOrder),
		settings: fmt.Sprintf("%s|nc:%d|nw:%d|beta:%d|space:no", settings, chrfOrder, wordOrder, chrfBeta),
		prepare:  prepare,
		count:    o.countChrF,
		overlap:  o,
		score:    chrf,
		details: func(sum []float64) []Detail {
			precision, recall := chrfMeans(sum)
			return []Detail{detail("precision", 100*precision), detail("recall", 100*recall)}
		},
	}
}

// splitChrFWords sets apart one mark of ASCII punctuation from each word: its last character, or else its first.
func splitChrFWords(dst []symbol, text string) []symbol {
	const punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
	for word, rest := textio.NextWord(text); word != ""; word, rest = textio.NextWord(rest) {
		last := len(word) - 1
		switch {
		case last > 0 && strings.IndexByte(punctuation, word[last]) >= 0:
			dst = append(dst, wordSymbol(word[:last]), wordSymbol(word[last:]))
		case last > 0 && strings.IndexByte(punctuation, word[0]) >= 0:
			dst = append(dst, wordSymbol(word[:1]), wordSymbol(word[1:]))
		default:
			dst = append(dst, wordSymbol(word))
		}
	}
	return dst
}

// countChrF gives each hypothesis the statistics of the reference that suits it best.
func (o *overlap) countChrF(w *workspace, references, hypotheses []string, out rows) {
	size := out.end - out.start
	w.table = buffer.Resized(w.table, len(hypotheses)*size)
	against := rows{w.table, size, 0, size}
	hypothesisLengths := make([]lengths, len(hypotheses))
	for r := range references {
		clear(w.table)
		var referenceLengths lengths
		firstOrder := 0
		for u, unit := range o.units {
			w.indexReferences(references[r:r+1], unit.split, unit.order)
			referenceLengths[u] = w.lengths[0]
			for h, text := range hypotheses {
				w.hypothesis = unit.split(w.hypothesis[:0], text)
				hypothesisLengths[h][u] = len(w.hypothesis)
				matches := against.at(h)[firstOrder:]
				for _, m := range w.ngrams.matches(w.hypothesis) {
					matches[m.n]++
				}
			}
			firstOrder += unit.order
		}
		for h := range hypotheses {
			row := against.at(h)
			o.setChrFLengths(row, hypothesisLengths[h], referenceLengths)
			if r == 0 || chrf(row) > chrf(out.at(h)) {
				copy(out.at(h), row)
			}
		}
	}
}

// setChrFLengths does not hold an order that the reference lacks against the hypothesis.
func (o *overlap) setChrFLengths(row []float64, hypothesis, reference lengths) {
	_, ngrams, referenceNgrams := chrfColumns(row)
	clear(ngrams)
	clear(referenceNgrams)
	for u, unit := range o.units {
		for n := range min(unit.order, reference[u]) {
			ngrams[n] = ngramCount(hypothesis[u], n)
			referenceNgrams[n] = ngramCount(reference[u], n)
		}
		ngrams, referenceNgrams = ngrams[unit.order:], referenceNgrams[unit.order:]
	}
}

func chrfColumns(row []float64) (matches, ngrams, referenceNgrams []float64) {
	orders := len(row) / 3
	return row[:orders], row[orders : 2*orders], row[2*orders:]
}

// chrfMeans averages precision and recall over the orders that both sides have.
func chrfMeans(sum []float64) (precision, recall float64) {
	matches, ngrams, referenceNgrams := chrfColumns(sum)
	orders := 0.0
	for n := range matches {
		if ngrams[n] > 0 && referenceNgrams[n] > 0 {
			precision += matches[n] / ngrams[n]
			recall += matches[n] / referenceNgrams[n]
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
