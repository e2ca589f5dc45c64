package cli

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
)

// A Row is one line of a summary. Its fields keep their order.
type Row []Field

// A Field is one cell of a Row.
type Field struct {
	Name  string
	Value any    // anything that encoding/json writes
	Text  string // how a table shows it, if not in the usual way
}

// With returns the row with one more field.
func (r Row) With(name string, value any) Row {
	return append(r, Field{Name: name, Value: value})
}

// FormatFlag adds --format, for programs that call Summarize.
func (c *Command) FormatFlag() {
	c.Flags.StringVar(&c.format, "format", "",
		"print the summary as `json|text` (default: text on a terminal, else json)")
}

// WantsTable reports whether summaries are for a person to read.
func (c *Command) WantsTable() bool {
	return c.format == "text" || c.format == "" && c.OutIsTerminal()
}

// Summarize writes rows to Out, as a table or as JSON Lines. In either form, a
// number that is not finite is an error, and nothing is written.
func (c *Command) Summarize(rows ...Row) error {
	out, err := jsonLines(rows)
	if err != nil {
		return err
	}
	if c.WantsTable() {
		out = table(rows)
	}
	_, err = c.Out.Write(out)
	return err
}

func jsonLines(rows []Row) (out []byte, err error) {
	for _, row := range rows {
		var object jsontext.Object
		for _, field := range row {
			object.Add(field.Name, field.Value)
		}
		out, err = object.Append(out)
		if err != nil {
			return nil, err
		}
		out = append(out, '\n')
	}
	return out, nil
}

// table gives each field name a column, so rows may differ in their fields.
func table(rows []Row) []byte {
	var columns []string
	for _, row := range rows {
		for _, field := range row {
			if !slices.Contains(columns, field.Name) {
				columns = append(columns, field.Name)
			}
		}
	}
	var out bytes.Buffer
	aligned := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(aligned, strings.Join(columns, "\t"))
	for _, row := range rows {
		cells := make([]string, len(columns))
		for _, field := range row {
			cells[slices.Index(columns, field.Name)] = field.cell()
		}
		fmt.Fprintln(aligned, strings.Join(cells, "\t"))
	}
	aligned.Flush()
	return out.Bytes()
}

func (f Field) cell() string {
	if f.Text != "" {
		return f.Text
	}
	switch f.Value.(type) {
	case float64, []float64:
		return fmt.Sprintf("%.2f", f.Value)
	}
	return fmt.Sprint(f.Value)
}
