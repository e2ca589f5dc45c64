package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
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
	c.Flags.StringVar(&c.format, "format", "", "print the summary as `json|text` (default: text on a terminal, else json)")
}

// WantsTable reports whether summaries are for a person to read.
func (c *Command) WantsTable() bool {
	return c.format == "text" || c.format == "" && c.OutIsTerminal()
}

// Summarize writes rows to Out, as a table or as JSON Lines.
func (c *Command) Summarize(rows ...Row) error {
	var out bytes.Buffer
	if c.WantsTable() {
		writeTable(&out, rows)
	} else {
		for _, row := range rows {
			if err := writeJSON(&out, row); err != nil {
				return err
			}
		}
	}
	_, err := c.Out.Write(out.Bytes())
	return err
}

func writeJSON(out *bytes.Buffer, row Row) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	out.WriteByte('{')
	for i, field := range row {
		if i > 0 {
			out.WriteByte(',')
		}
		fmt.Fprintf(out, "%q:", field.Name)
		if err := encoder.Encode(field.Value); err != nil {
			return fmt.Errorf("%s: %w", field.Name, err)
		}
		out.Truncate(out.Len() - 1) // Encode ends the line
	}
	out.WriteString("}\n")
	return nil
}

// writeTable gives each field name a column, so rows may differ in their fields.
func writeTable(out *bytes.Buffer, rows []Row) {
	var columns []string
	for _, row := range rows {
		for _, field := range row {
			if !slices.Contains(columns, field.Name) {
				columns = append(columns, field.Name)
			}
		}
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.Join(columns, "\t"))
	for _, row := range rows {
		cells := make([]string, len(columns))
		for _, field := range row {
			cells[slices.Index(columns, field.Name)] = field.cell()
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	table.Flush()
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
