package table

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// read returns all the columns of a table as rows, or the first error.
func read(text string, options Options) string {
	t := &Table{File: "t", options: options}
	if err := t.nextRows(strings.Split(text, "\n"), 1); err != nil {
		return err.Error()
	}
	rows := make([][]float64, t.Len())
	for k := range t.Names {
		column, err := t.Column(k)
		if err != nil {
			return err.Error()
		}
		for i, value := range column {
			rows[i] = append(rows[i], value)
		}
	}
	return fmt.Sprint(rows)
}

// check compares what each text gives with the rows, or the start of the error, that it should.
func check(t *testing.T, options Options, wants map[string]string) {
	t.Helper()
	for text, want := range wants {
		if got := read(text, options); !strings.HasPrefix(got, want) {
			t.Errorf("%q with %+v gives %s, want %s", text, options, got, want)
		}
	}
}

func TestFormsOfOneTable(t *testing.T) {
	for _, text := range []string{
		"1\t2.5\t\n-3\t4e-1\t\n",
		"1\t2.5\t\n-3\t0.4\n",
		"a\tb\n1\t2.5\t\n-3\t0.4\t\n",
		"1,2.5\n-3,.4\n,\n\n",
		"\"a, b\",\"c\"\n\"1\", 2.5\n−3, 0.4",
		"a;b\n1;2,5\n-3;0,4",
		"sep=;\n1;2,5\n-3;0,4",
		"1\t2,5\n-3\t0,4",
		"\"1\",\"2,5\"\n\"-3\",\"0,4\"",
		",a,b\nfirst,1,2.5\nsecond,-3,0.4",
		"# from NumPy\n1.0e+00 2.5e+00\n-3  0.4",
		"1,2.5\r-3,0.4\r",
		"0,1\n1,2.5\n-3,0.4",
		",0,1\n0,1,2.5\n1,-3,0.4",
		"\"a\"\t\"b\"\n\"1\"\t2.5\n-3\t\"0.4\"",
		"1,2.5\n# a remark\n-3,0.4",
	} {
		check(t, Options{}, map[string]string{text: "[[1 2.5] [-3 0.4]]"})
	}
}

func TestMissingCellsKeepTheirPlaces(t *testing.T) {
	check(t, Options{}, map[string]string{
		"NaN\t1\t\t\n2\t\t3\t\nNA\t4\t5\t": "[[NaN 1 NaN] [2 NaN 3] [NaN 4 5]]",
		"a\tb\n1\t2\n\t\n3\t4\n\t\n\n":     "[[1 2] [NaN NaN] [3 4]]",
		",\na,b\n,\n3,4\n,":                "[[NaN NaN] [3 4]]",
		";\n3;4":                           "[[NaN NaN] [3 4]]",
		"a\n1\n\n3\n\n":                    "[[1] [NaN] [3]]",
		"1\t2\n\n3\t4":                     "[[1 2] [3 4]]",
	})
}

func TestBadTables(t *testing.T) {
	check(t, Options{}, map[string]string{
		"":                  "t: there are no numbers",
		"a\tb":              "t: there are no numbers",
		"1\t2\t3\t\n1\t2\t": "t:2: the line has 2 cells, but line 1 has 3",
		"1\tx\n1\t2":        `t:1: column 2: "x" is not a number`,
		"1\t2\n1\tInfinity": `t:2: column 2: "Infinity" is not a finite number`,
		"a,b\nc,d\n1,2":     "t:2: column 1 (a):",
		"1,\"2\n3,4":        "t:1: extraneous or missing",
		"1,5,2\n3,4":        "t:2: the line has 2 cells",
	})
}

func TestNumberedHeader(t *testing.T) {
	const doubt = "t:1: the line"
	check(t, Options{}, map[string]string{
		"0,1\n5,3\n2,2": doubt, "0,1\n0.5,3\n2,2": doubt, "0\n0.5\n0.7": doubt,
		"0.0,1.0\n5.5,3.5": "[[0 1] [5.5 3.5]]", "0,2\n5.5,3.5": "[[0 2] [5.5 3.5]]",
	})
	check(t, Options{Header: "yes"}, map[string]string{"0,1\n5,3": "[[5 3]]", "a,0\n5,3": "[[5 3]]"})
	check(t, Options{Header: "no"}, map[string]string{"0,1\n5.5,3.5": "[[0 1] [5.5 3.5]]"})
	check(t, Options{Rows: 2}, map[string]string{"0\n4": "[[0] [4]]", "0\n4\n5": "[[4] [5]]"})
}

func TestDecimalMarks(t *testing.T) {
	check(t, Options{}, map[string]string{
		"800;1\n1.100;2":     `t:2: column 1: "1.100" could be 1.1 or 1100`,
		"1;1,234\n2;12,000":  `t:1: column 2: "1,234" could be 1234 or 1.234`,
		"1.5;2\n1,5;2":       `t:2: column 1: "1,5" has another decimal mark`,
		"800;1\n1.1;2":       "[[800 1] [1.1 2]]",
		"800\n1.100\n0.125":  "[[800] [1.1] [0.125]]",
		"1.100;1\n2.250;2":   "[[1.1 1] [2.25 2]]",
		"800;0,5\n1.100;2":   "[[800 0.5] [1100 2]]",
		"800;0.5\n1,100;2":   "[[800 0.5] [1100 2]]",
		"1.100,5;1\n1.200;2": "[[1100.5 1] [1200 2]]",
		"1.100.000\n1.200":   "[[1.1e+06] [1200]]",
	})
	check(t, Options{DecimalMark: "comma"}, map[string]string{"800\n1.100": "[[800] [1100]]", "9.5\n8": "[[9.5] [8]]"})
	check(t, Options{DecimalMark: "point"}, map[string]string{"800\n1.100": "[[800] [1.1]]", "1;1,100": "[[1 1100]]"})
}

func TestTextBesideNumbers(t *testing.T) {
	for _, text := range []string{
		"a\tb\tn\n\"so it\tgoes\"\t1\n# 1 fan\tsaid \"no\" twice\t2",
		"a\tb\tn\n\"one\tcell\"\tx\t1\ny\t\"z\t2",
		"a,b,n\n\"yes, so\",5\" disk,1\nx,y,2",
	} {
		table := &Table{File: "t"}
		if err := table.nextRows(strings.Split(text, "\n"), 1); err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		if got, err := table.Column(2); fmt.Sprint(got) != "[1 2]" {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"4.5\n3\n":            "[4.5 3]",
		"effort\n4.5\t\n3\t":  "[4.5 3]",
		"4,5\n3":              "[4.5 3]",
		"Aufwand\n4,5\n3,0":   "[4.5 3]",
		"4.5,\n3,":            "[4.5 3]",
		"4,5\n3,0":            "t:1: there are 2 columns",
		"id,effort\n0,4\n1,3": "t:2: there are 2 columns",
		"900\n1,234":          "t:2: column 1: \"1,234\" could be",
		"4.5\nNaN":            `t:2: "NaN" is not a finite number`,
		"0\n1.5":              "[0 1.5]",
		",0\n0,4.5\n1,3":      "[4.5 3]",
	} {
		numbers, err := ParseNumbers("t", strings.Split(text, "\n"), Options{})
		if err == nil && fmt.Sprint(numbers.Values) != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, %v; want %s", text, numbers, err, want)
		}
	}
}

func TestStreamAcrossBlocks(t *testing.T) {
	const rows = 2*blockLines + 10
	text := ";score\n"
	for i := range rows {
		text += fmt.Sprintf("key%d;%d,50\n", i, i)
	}
	count := 0
	for number, err := range Stream(textio.NewReader(strings.NewReader(text), "t")) {
		if want := fmt.Sprint(count, ".50"); err != nil || number.String() != want {
			t.Fatalf("got %v, %v; want %s", number, err, want)
		}
		count++
	}
	if count != rows {
		t.Errorf("got %d numbers, want %d", count, rows)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"a,b\n1,2", ",a\n1,", "1\t\n\t2", "\"", ";;\n1 2", ",\n,a", ",0\n1.100,2"} {
		f.Add(seed, "1\n,")
	}
	f.Fuzz(func(t *testing.T, text, more string) {
		for _, options := range []Options{{}, {Header: "yes", DecimalMark: "comma"}} {
			if got := read(text, options); got == "[]" || strings.HasPrefix(got, "[[]") {
				t.Fatalf("%q gives %s", text, got)
			}
		}
		table := &Table{oneColumn: true}
		if _, err := table.nextNumbers(strings.Split(text, "\n"), 1); err == nil {
			table.nextNumbers(strings.Split(more, "\n"), 1)
		}
	})
}
