package table

import (
	"iter"
	"regexp"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// Numbers are a table of one column, none of whose cells is missing. A first 0 is one of them, and no header.
type Numbers struct {
	*Table
	Values []float64
}

// ReadNumbers reads a file of one number a line.
func ReadNumbers(path string, options Options) (*Numbers, error) {
	texts, err := textio.ReadLines(path)
	if err != nil {
		return nil, err
	}
	return ParseNumbers(path, texts, options)
}

// ParseNumbers is ReadNumbers for lines already read.
func ParseNumbers(path string, texts []string, options Options) (*Numbers, error) {
	t := &Table{File: textio.Name(path), options: options, oneColumn: true}
	numbers, err := t.nextNumbers(texts, 1)
	return &Numbers{t, floatsOf(numbers)}, err
}

// blockLines is how many lines Stream holds at a time. The first block tells the layout.
const blockLines = 4096

// Stream yields the numbers of a file that ReadNumbers would read, as they are spelled there. An error comes last.
func Stream(in *textio.Reader) iter.Seq2[record.Number, error] {
	return func(yield func(record.Number, error) bool) {
		t := &Table{File: in.Name, oneColumn: true, streamed: true}
		for {
			start := in.Line() + 1
			var texts []string
			for len(texts) < blockLines && in.Scan() {
				texts = append(texts, in.Text())
			}
			var numbers []record.Number
			err := in.Err()
			if err == nil && textio.Filled(texts) > 0 {
				numbers, err = t.nextNumbers(texts, start)
			}
			if err != nil {
				yield(record.Number{}, err)
				return
			}
			for _, number := range numbers {
				if !yield(number, nil) {
					return
				}
			}
			if len(texts) < blockLines {
				return
			}
		}
	}
}

// nextNumbers reads the lines, which are numbered from start, in place of any before them.
func (t *Table) nextNumbers(texts []string, start int) ([]record.Number, error) {
	if err := t.refuseReports(texts, start); err != nil {
		return nil, err
	}
	if err := t.nextRows(texts, start); err != nil {
		return nil, err
	}
	if len(t.Names) > 1 {
		return nil, textio.LineErrorf(t.File, t.Line(0), "there are %d columns, where one number a line is expected; "+
			"cut out the right one or, if those are decimal commas, write points", len(t.Names))
	}
	numbers, err := t.numbers(0)
	i := slices.IndexFunc(numbers, func(n record.Number) bool { return !n.IsSet() })
	if i >= 0 {
		return nil, textio.LineErrorf(t.File, t.Line(i),
			"%q is not a finite number; fill it in, or remove this line and what it belongs to", t.rows[i].cells[0])
	}
	return numbers, err
}

// reports are what scoring tools print, each with a command that leaves only its numbers.
var reports = []struct {
	line         *regexp.Regexp
	tool, recipe string
}{
	{regexp.MustCompile(`\tSegment \d+\tscore: `), "comet-score", `sed -n 's/.*Segment [0-9]*.score: //p'`},
	{
		regexp.MustCompile(`(^|\s)Total: \S+ OOV: \d+\s*$`), "KenLM's query, in logarithms to base 10",
		`awk '/Total: .* OOV: /{ printf "%.6f\n", $(NF-2) * log(10) }'`,
	},
}

func (t *Table) refuseReports(texts []string, start int) error {
	for _, report := range reports {
		i := slices.IndexFunc(texts[:min(len(texts), 20)], report.line.MatchString)
		if i >= 0 {
			return textio.LineErrorf(t.File, start+i, "this is the output of %s; pass it through: %s",
				report.tool, report.recipe)
		}
	}
	return nil
}
