package report

// A breakdown has the kinds of error behind a WER or CER, in percent of the references' length or number.
type breakdown struct{ Substitutions, Deletions, Insertions, Sentences float64 }

// newBreakdown returns nil for a metric that has no such details.
func newBreakdown(detail func(name string) float64) *breakdown {
	length, sentences := detail("reference_length"), detail("sentences")
	if length < 1 || sentences < 1 {
		return nil
	}
	return &breakdown{
		Substitutions: 100 * detail("substitutions") / length,
		Deletions:     100 * detail("deletions") / length,
		Insertions:    100 * detail("insertions") / length,
		Sentences:     100 * detail("sentence_errors") / sentences,
	}
}

// Breakdowns returns, for each column of the results that has them, the systems' scores with their kinds of error.
func (r *Report) Breakdowns() (tables []errorTable) {
	for i, c := range r.columns() {
		table := errorTable{Column: c}
		for _, system := range r.systems {
			s := system.Value.by(c.Metric)
			if s != nil && s.column == i && s.Errors != nil {
				table.Rows = append(table.Rows, &labelled[*score]{system.Label, s})
			}
		}
		if table.Rows != nil {
			tables = append(tables, table)
		}
	}
	return tables
}

type errorTable struct {
	Column column
	Rows   group[*score]
}
