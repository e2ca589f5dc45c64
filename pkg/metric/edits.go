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

// A path is the best way from a start of the reference to a start of the hypothesis. Its fields are packed
// in the order in which they decide between paths, so that the choice is a min and takes no branch.
type path int64

// The units of a path's fields. The last step is an index of steps.
const (
	lastStep        path = 1
	oneSubstitution path = 1 << 2
	earlyTie        path = 1 << 32 // the last step again, where it comes before the substitutions
	unitCost        path = 1 << 34

	tieFields = 3*lastStep | 3*earlyTie
)

// steps are in the order in which sclite prefers them at equal cost.
var steps = [4]Edit{Correct, Substitution, Insertion, Deletion}

func (p path) last() Edit { return steps[p%oneSubstitution] }

// editCosts are what each edit adds to a path.
type editCosts struct{ substitution, insertion, deletion path }

var (
	// fewestEdits gives Levenshtein's distance, by the alignment that has the most words right.
	fewestEdits = editCosts{unitCost + oneSubstitution + lastStep, unitCost + 2*lastStep, unitCost + 3*lastStep}

	// sclite takes one more edit where that saves three substitutions or more.
	sclite = editCosts{
		substitution: 4*unitCost + oneSubstitution + lastStep,
		insertion:    3*unitCost + 2*(earlyTie+lastStep),
		deletion:     3*unitCost + 3*(earlyTie+lastStep),
	}
)

// firstRow returns the paths from no reference at all to each start of the hypothesis.
func (c editCosts) firstRow(row []path, hypothesis []symbol) []path {
	row = append(row[:0], 0)
	for j := range hypothesis {
		row = append(row, row[j]&^tieFields+c.insertion)
	}
	return row
}

// advance takes a row of paths past more of the reference.
func (c editCosts) advance(row []path, reference, hypothesis []symbol) {
	rest := row[1:][:len(hypothesis)]
	for _, want := range reference {
		diagonal := row[0] &^ tieFields
		best := diagonal + c.deletion
		row[0] = best
		for j, have := range hypothesis {
			above := rest[j] &^ tieFields
			if have != want {
				diagonal += c.substitution
			}
			best = min(diagonal, above+c.deletion, best&^tieFields+c.insertion)
			rest[j] = best
			diagonal = above
		}
	}
}

// count sets the edits in a row of statistics to those between w.reference and w.hypothesis.
func (c editCosts) count(w *workspace, row []float64) {
	reference, hypothesis := trimShared(w.reference, w.hypothesis)
	best := c.best(w, reference, hypothesis)
	substitutions := best % earlyTie / oneSubstitution
	gaps := int((best/unitCost - substitutions*(c.substitution/unitCost)) / (c.deletion / unitCost))
	deletions := (gaps + len(reference) - len(hypothesis)) / 2
	row[rateEdits] = float64(int(substitutions) + gaps)
	row[rateSubstitutions] = float64(substitutions)
	row[rateDeletions] = float64(deletions)
	row[rateSentences] = 1
	row[rateSentenceErrors] = min(1, row[rateEdits])
}

func (c editCosts) best(w *workspace, reference, hypothesis []symbol) path {
	if c == fewestEdits && len(reference)*len(hypothesis) > longTable {
		return bestInCorridor(reference, hypothesis)
	}
	w.paths = c.firstRow(w.paths, hypothesis)
	c.advance(w.paths, reference, hypothesis)
	return w.paths[len(hypothesis)]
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
	for ; row[end].last() == Insertion; end-- {
		edits = append(edits, Insertion)
	}
	edits = append(edits, row[end].last())
	if row[end].last() != Deletion {
		end--
	}
	return edits, hypothesis[:end]
}
