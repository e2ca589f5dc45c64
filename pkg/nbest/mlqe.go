package nbest

import (
	"regexp"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// The headings of MLQE's columns, and those of the later shared tasks.
var (
	mlqeSource = []string{"original", "source", "src"}
	mlqeText   = []string{"translation", "target", "mt"}
	mlqeScore  = []string{"model_scores", "model_score"}
	mlqeKey    = []string{"", "index", "id", "segid"}
)

// readMLQE reads a table with a heading for each column, and tabs between the cells. A row's id is its place, since
// the files that go with the table are in its order. Columns of numbers are labels.
func readMLQE(r *reading) error {
	table := mlqe{reading: r}
	for _, in := range r.inputs {
		table.headings, table.isLabel = nil, nil
		if err := r.scan(in, table.line); err != nil {
			return err
		}
	}
	return nil
}

type mlqe struct {
	*reading
	headings []string
	isLabel  []bool // by the first row
	rows     int
	list     List
}

func (m *mlqe) line(line string) error {
	if textio.Trim(line) == "" {
		return nil
	}
	cells := strings.Split(line, "\t")
	for k, cell := range cells {
		cells[k] = unquoted(textio.Trim(cell))
	}
	if m.headings == nil {
		return m.header(cells)
	}
	if len(cells) != len(m.headings) {
		return m.in.Errorf("the row has %d cells, and the header %d; was the file cut off, or has a sentence a tab in it?",
			len(cells), len(m.headings))
	}
	if m.isLabel == nil {
		for _, cell := range cells {
			_, err := record.ParseNumber(cell)
			m.isLabel = append(m.isLabel, err == nil)
		}
	}
	added, err := m.add(&m.list, record.LineID(m.rows), "")
	for k := 0; k < len(cells) && err == nil; k++ {
		err = m.cell(added, k, cells[k])
	}
	if err != nil {
		return err
	}
	m.rows++
	return m.send(&m.list)
}

func (m *mlqe) header(cells []string) error {
	for k, heading := range cells {
		if heading != "" && slices.Contains(cells[:k], heading) {
			return m.in.Errorf("two columns are called %.40q; give each a name of its own", heading)
		}
	}
	for _, names := range [][]string{mlqeSource, mlqeText} {
		if !slices.ContainsFunc(cells, func(heading string) bool { return isOneOf(heading, names) }) {
			return m.in.Errorf("the first line names no column %s; keep the header, with tabs between its cells",
				strings.Join(names, " or "))
		}
	}
	m.headings = cells
	return nil
}

func isOneOf(heading string, names []string) bool {
	return slices.Contains(names, strings.ToLower(heading))
}

func (m *mlqe) cell(r *record.Record, column int, cell string) (err error) {
	switch heading := m.headings[column]; {
	case isOneOf(heading, mlqeSource):
		r.Source, r.HasSource = cell, true
	case isOneOf(heading, mlqeText):
		r.Text = cell
	case isOneOf(heading, mlqeScore):
		r.Score, err = m.number("the model's score", cell)
	case m.isLabel[column] && !isOneOf(heading, mlqeKey):
		label := record.Label{Name: heading}
		label.Value, err = m.number("the label "+heading, cell)
		r.Labels = append(r.Labels, label)
	default:
		r.Extra = append(r.Extra, cell)
	}
	return err
}

// quotedCell is one that a spreadsheet has quoted for the quotes in it. MLQE's own files quote nothing.
var quotedCell = regexp.MustCompile(`^"[^"]*(""[^"]*)+"$`)

func unquoted(cell string) string {
	if !quotedCell.MatchString(cell) {
		return cell
	}
	return strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
}
