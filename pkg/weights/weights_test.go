package weights_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/pkg/record"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

func Example() {
	ws, _ := weights.Read(strings.NewReader("[weight]\nLM0= 0.5\nTM0= 1 2\n"), "moses.ini")
	var r record.Record
	r.AddFeature("LM0", record.NewNumber(-10))
	r.AddFeature("TM0", record.NewNumber(-1), record.NewNumber(-2))
	total, _, err := weights.NewCombiner(ws).Total(&r)
	fmt.Println(total, err)
	// Output: -10 <nil>
}

func read(file string) (weights.Weights, error) {
	return weights.Read(strings.NewReader(file), "w")
}

func inUTF16(text string) string {
	encoded := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

var spellings = []string{
	`{"weights":{"LM0":0.5,"TM0":[1,-2]},"before":33.5}`,
	"{\n  \"LM0\": 5e-1,\n  \"TM0\": [1, -2]\n}\n",
	"\ufeff# tuned on dev\r\n{\"weights\":{\"LM0\":[0.5],\"TM0\":[1,-2]}}\r\n\r\n",
	"[feature]\nKENLM name=LM0 path=lm.gz\n\n[weight]\n# dense\nLM0= 0.5\nTM0= 1 -2\n\n[threads]\n4\n",
	"[weight]\r\nLM0= 0.5  \r\n\r\nTM0= 1 -2",
	inUTF16("[weight]\r\nLM0= 0.5\r\nTM0= 1 -2\r\n"),
	"LM0= .5\nTM0= 1 -2\nLM0= 0.5 # the same again\n",
	"[feature]#kinds\nDistortion\n[weight]#tuned\nLM0= 0.5\nTM0= 1 -2\n",
	"LM0=.5 TM0= +1 -2",
	"LM0 = 0.5\nTM0: 1, -2\n",
	"LM0\t0.5\nTM0\t1\t-2\n",
}

func TestSpellingsGiveTheSameWeights(t *testing.T) {
	want := weights.Weights{{Name: "LM0", Values: []float64{0.5}}, {Name: "TM0", Values: []float64{1, -2}}}
	for _, file := range spellings {
		got, err := read(file)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %v, %v", file, got, err)
		}
	}
}

var faults = map[string]string{
	"A= 1 # old Mac\rB= 2\r":             "w:1: the lines end in CR alone",
	"":                                   "w: there are no weights",
	"[feature]\nDistortion\n":            "w: there are no weights",
	"A= 1\nB= NaN\n":                     `w:2: in the weight of "B", "NaN" is not a finite number`,
	"A= 1\nA= 2\n":                       `w:2: "A" appears twice, with different weights`,
	"A= 1.2.3":                           `w:1: in the weight of "A", "1.2.3" is not a number`,
	"A= 0,5":                             `w:1: in the weight of "A", "0,5" is not a number`,
	"\nA=\n":                             `w:2: "A" has no weight`,
	"0.5 0.2\n":                          "w:1: the line names no feature",
	"[weight-l]\n0.5\n":                  "w:2: [weight-l] is the form of Moses 1",
	"[weight-file]\nsparse\n":            "w:2: some weights are in another file",
	"A= 1\nB\xe9= 2\n":                   "w:2: the text is not UTF-8",
	"{\"weights\":{\n\"A\":1,\n":         "w:2: the JSON ends in the middle",
	"{\"A\":1,\n\"A\":2}":                `w:2: "A" appears twice`,
	"{\"A\":1,\n\"B\":\"2\"}":            `w:2: the weight of "B" must be a finite number`,
	`{"A":[1,null]}`:                     `w:1: the weight of "A" must be a finite number`,
	`{"A":1e999}`:                        `w:1: the weight of "A" must be a finite number`,
	`{"weights":[1]}`:                    `w:1: "weights" must be an object`,
	`{"weights":{"A":1},"sparse":"A"}`:   `w:1: "sparse" must be an array`,
	`{"weights":{"A":1},"sparse":["B"]}`: `w:1: "sparse" names "B", which has no weight`,
	`{"weights":{"A":1},"normalize":{"B":1}}`:  `w:1: "normalize" names "B", which has no weight`,
	`{"weights":{"A":1},"normalize":{"A":-1}}`: `w:1: for "A", the power must be a number from 0 to 10`,

	"{\"weights\":{\"A\":1},\n\"after\":NaN}":               "w:2: expected a finite number",
	"{\"weights\":{\"A\":1},\n\"decoder\":{\n\"A\":1.2.3}}": `w:3: the weight of "A" must be a finite number`,
	"{\"id\":0,\"text\":\"a\"}\n{\"id\":1}\n":               "w:2: expected the end of the JSON",
}

func TestFaultsNameTheirLine(t *testing.T) {
	for file, want := range faults {
		if _, err := read(file); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got the error %v, want %s", file, err, want)
		}
	}
}

// FuzzRead checks that whatever is accepted is finite, and survives writing in both forms.
func FuzzRead(f *testing.F) {
	for _, file := range spellings {
		f.Add(file)
	}
	for file := range faults {
		f.Add(file)
	}
	f.Add(`{"weights":{"a \"b\"":1,"weights":[2,3]},"sparse":["weights"],"normalize":{"weights":0.6}}`)
	f.Add(`{"weights":{"A":1,"B":2},"untuneable":["B"],"decoder":{"weights":{"A":3,"B":4},"untuneable":["B"]}}`)
	f.Add("pp_a=b= 1\nwt_:~:= -2\n")
	f.Fuzz(func(t *testing.T, file string) {
		ws, err := read(file)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "w:") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		written, err := ws.AppendJSON(nil, nil)
		again, readErr := read(string(written))
		if err != nil || !reflect.DeepEqual(again, ws) {
			t.Fatalf("%+v was written as %s (%v) and read as %+v (%v)", ws, written, err, again, readErr)
		}
		written, err = ws.AppendMoses(nil)
		if err != nil {
			return // a name that only JSON can hold
		}
		for i := range ws {
			ws[i] = weights.Weight{Name: ws[i].Name, Values: ws[i].Values, Sparse: strings.Contains(ws[i].Name, "_")}
		}
		again, err = read(string(written))
		if !reflect.DeepEqual(again, ws) {
			t.Fatalf("%+v was written as %q and read as %+v (%v)", ws, written, again, err)
		}
	})
}

func parse(t *testing.T, line string) *record.Record {
	var r record.Record
	if err := new(record.Parser).Parse(line, &r); err != nil {
		t.Fatal(err)
	}
	return &r
}

func TestTotal(t *testing.T) {
	r := parse(t, `{"id":0,"text":"a b c","features":{"A":-8,"B":[1,2]},"score":-3}`)
	for _, test := range []struct {
		file           string
		total          float64
		warning, fault string
	}{
		{file: "B= 10 100 A= 1", total: 202},
		{file: "A= 0 B= 0 0 DecoderScore= 2 WordCount= 10", total: 24},
		{file: `{"weights":{"A":1,"B":[0,0]},"normalize":{"A":0.5}}`, total: -4},
		{file: "A= 1 B= 0 0 rare_word= 5 Unused= 0", total: -8},
		{file: "A= 1", total: -8, warning: "the feature B has no weight"},
		{file: "A= 1 B= 0 0 UnknownWordPenalty0= 1", total: -8, warning: "nbest-read --decoder-weights"},
		{file: "A= 1 B= 1", fault: "B has 2 values here and 1 in the weights"},
		{file: "A= 1 C= 1", fault: "C has a weight, but the record lacks that feature"},
		{file: "A= 1e308", fault: "too large"},
	} {
		ws, err := read(test.file)
		if err != nil {
			t.Fatal(err)
		}
		combiner := weights.NewCombiner(ws)
		total, clean, err := combiner.Total(r)
		if test.fault != "" {
			if err == nil || !strings.Contains(err.Error(), test.fault) {
				t.Errorf("%s: got the error %v, want %s", test.file, err, test.fault)
			}
			continue
		}
		warnings := strings.Join(combiner.Warnings(r), "\n")
		if err != nil || !approx.Equal(total, test.total, 1e-12) {
			t.Errorf("%s: got %v, %v; want %v", test.file, total, err, test.total)
		}
		if clean != (test.warning == "") || !strings.Contains(warnings, test.warning) {
			t.Errorf("%s: clean is %v, with the warnings %q; want %q", test.file, clean, warnings, test.warning)
		}
	}
}

func TestShortCutOfRecovery(t *testing.T) {
	const ini = "A= 0.5 UnknownWordPenalty0= 2"
	for _, test := range []struct {
		file, fields string
		total        float64
		ok           bool
	}{
		{ini, `"features":{"A":-8},"score":-4.001`, -4, true},
		{ini, `"features":{"A":-8},"score":-404`, -404, true},
		{ini, `"features":{"A":-8,"UnknownWordPenalty0":-100},"score":-204`, -204, true},
		{file: ini, fields: `"features":{"A":-8},"score":-7`},
		{file: ini, fields: `"features":{"A":0}`},
		{file: ini, fields: `"score":0`},
		{file: ini, fields: `"features":{"A":-8,"Unweighted":1},"score":-4`},
		{file: "A= 1e308 UnknownWordPenalty0= 1", fields: `"features":{"A":10},"score":0`},
		{file: "A= 0.5", fields: `"features":{"A":-8},"score":-4`},
		{
			file:   `{"weights":{"A":1,"UnknownWordPenalty0":1},"decoder":{"A":3,"UnknownWordPenalty0":1}}`,
			fields: `"features":{"A":-8},"score":-8`,
		},
	} {
		ws, err := read(test.file)
		if err != nil {
			t.Fatal(err)
		}
		total, ok := ws.Recovery().Total(parse(t, `{"id":0,"text":"",`+test.fields+"}"))
		if ok != test.ok || ok && total != test.total {
			t.Errorf("%s under %s: got %v, %v; want %v, %v", test.fields, test.file, total, ok, test.total, test.ok)
		}
	}
}
