package metric

import "slices"

// An Edit is what a hypothesis does at one place of its reference.
type Edit byte

// The edits have the letters that sclite gives them.
const (
	Correct      Edit = 'C'
	Substitution Edit = 'S'
	Deletion     Edit = 'D'
	Insertion    Edit = 'I'
)

// editCosts say which alignment is best. A gap is a deletion or an insertion.
type editCosts struct{ substitution, gap int64 }

var (
	// fewestEdits gives Levenshtein's distance, by the alignment that has the most words right.
	fewestEdits = editCosts{substitution: 1<<30 + 1, gap: 1 << 30}

	// sclite takes one more edit where that saves over three substitutions.
	sclite = editCosts{substitution: 4, gap: 3}
)

// A path is the cheapest way from a start of the reference to a start of the hypothesis.
type path struct {
	cost          int64
	substitutions int32
	last          Edit
}

// firstRow returns the paths from no reference at all to each start of the hypothesis.
func (c editCosts) firstRow(row []path, hypothesis []symbol) []path {
	row = resized(row, len(hypothesis)+1)
	for j := range row {
		row[j] = path{cost: int64(j) * c.gap, last: Insertion}
	}
	return row
}

// advance takes a row of paths past more of the reference. Ties go as in
// sclite: to a pair of words, then to an insertion.
func (c editCosts) advance(row []path, reference, hypothesis []symbol) {
	for _, want := range reference {
		diagonal := row[0]
		left := path{cost: diagonal.cost + c.gap, last: Deletion}
		row[0] = left
		for j, have := range hypothesis {
			above := row[j+1]
			best := path{diagonal.cost, diagonal.substitutions, Correct}
			if have != want {
				best = path{best.cost + c.substitution, best.substitutions + 1, Substitution}
			}
			if left.cost+c.gap < best.cost {
				best = path{left.cost + c.gap, left.substitutions, Insertion}
			}
			if above.cost+c.gap < best.cost {
				best = path{above.cost + c.gap, above.substitutions, Deletion}
			}
			row[j+1] = best
			diagonal, left = above, best
		}
	}
}

// count sets the edits in a row of statistics to those between w.reference and w.hypothesis.
func (c editCosts) count(w *workspace, row []float64) {
	reference, hypothesis := trimShared(w.reference, w.hypothesis)
	w.paths = c.firstRow(w.paths, hypothesis)
	c.advance(w.paths, reference, hypothesis)
	best := w.paths[len(hypothesis)]
	gaps := int((best.cost - int64(best.substitutions)*c.substitution) / c.gap)
	deletions := (gaps + len(reference) - len(hypothesis)) / 2
	row[rateEdits] = float64(int(best.substitutions) + gaps)
	row[rateSubstitutions] = float64(best.substitutions)
	row[rateDeletions] = float64(deletions)
	row[rateSentences] = 1
	row[rateSentenceErrors] = min(1, row[rateEdits])
}

// trimShared takes off the start and the end that two texts share, which is most of a good hypothesis.
func trimShared(a, b []symbol) ([]symbol, []symbol) {
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	return a, b
}

// align returns the edits that count counts, in order.
func (c editCosts) align(reference, hypothesis []symbol) []Edit {
	edits, unused := c.traceBack(nil, c.firstRow(nil, hypothesis), reference, hypothesis)
	for range unused {
		edits = append(edits, Insertion)
	}
	slices.Reverse(edits)
	return edits
}

// traceBack appends the edits for a part of the reference, the last first, given the row of paths that
// lead to that part. It returns the start of the hypothesis that they leave unused. It works by halves,
// since a table of all the paths would not fit in memory for a long recording.
func (c editCosts) traceBack(edits []Edit, above []path, reference, hypothesis []symbol) ([]Edit, []symbol) {
	if len(reference) == 0 {
		return edits, hypothesis
	}
	half := (len(reference) + 1) / 2
	end := len(hypothesis)
	row := slices.Clone(above[:end+1])
	c.advance(row, reference[:half], hypothesis)
	if len(reference) > 1 {
		edits, hypothesis = c.traceBack(edits, row, reference[half:], hypothesis)
		return c.traceBack(edits, above, reference[:half], hypothesis)
	}
	for ; row[end].last == Insertion; end-- {
		edits = append(edits, Insertion)
	}
	edits = append(edits, row[end].last)
	if row[end].last != Deletion {
		end--
	}
	return edits, hypothesis[:end]
}
