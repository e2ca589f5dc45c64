package record

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
)

const full = `{"id":"utt-A","text":"a \"b\" \\ ü\t","features":{"LM0":-3.50,"TM":[1e-7,0],"One":[2]},` +
	`"score":-0,"total":1E+2,` +
	`"extra":["0-0",""],"source":"","links":"0-0","tags":"A B","source_tags":"",` +
	`"references":["a b",""],"system":"S","decoder_text":"a@@",` +
	`"words":{"N":{"logprob":[-1,-2],"unknown":[1],"normalized":false,"x":null}},` +
	`"note":{"k":[true,"}\u00e9\u0001"]}}`

func rewrite(line string) (string, error) {
	var r Record
	if err := new(Parser).Parse(line, &r); err != nil {
		return "", err
	}
	return strings.TrimSuffix(string(r.AppendJSON(nil)), "\n"), nil
}

var accepted = map[string]string{
	full:                                     full,
	` { "text" : "a" , "id" : 3.0 } ` + "\r": `{"id":3,"text":"a"}`,
	`{"id":0,"text":"\u00fc\ud83d\ude00\/\b"}`:                   `{"id":0,"text":"ü😀/\u0008"}`,
	`{"id":0,"text":"","score":null,"features":{},"extra":null}`: `{"id":0,"text":""}`,
	`{"id":0,"links":[[0,0]],"text":""}`:                         `{"id":0,"text":"","links":[[0,0]]}`,
	`{"id":"3","text":"","big":12345678901234567890123}`:         `{"id":"3","text":"","big":12345678901234567890123}`,
}

func TestAccepted(t *testing.T) {
	for line, want := range accepted {
		if got, err := rewrite(line); got != want {
			t.Errorf("%s\ngave %s (%v)\nwant %s", line, got, err, want)
		}
	}
}

func TestOtherShapesOfLaterFieldsPassThrough(t *testing.T) {
	for _, field := range []string{
		`"references":"a"`, `"references":[]`, `"references":["\u0001",1]`, `"references":null`,
		`"system":7`, `"system":""`,
	} {
		line := `{"id":0,"text":"",` + field + "}"
		if got, err := rewrite(line); got != line {
			t.Errorf("%s\ngave %s (%v)", line, got, err)
		}
	}
}

var refused = map[string]string{
	`{"id":0}`:                                    `needs the fields "id" and "text"`,
	`{"id":-1,"text":""}`:                         "whole number from 0",
	`{"id":0.5,"text":""}`:                        "whole number from 0",
	`{"id":1e300,"text":""}`:                      "whole number from 0",
	`{"id":0,"text":null}`:                        "expected a string",
	`{"id":0,"id":1,"text":""}`:                   `"id" appears twice`,
	`{"id":0,"text":"","score":NaN}`:              "a finite number",
	`{"id":0,"text":"","score":-Infinity}`:        "malformed",
	`{"id":0,"text":"","score":1e999}`:            "a finite number",
	`{"id":0,"text":"","score":1.2.3}`:            "a finite number",
	`{"id":0,"text":"","score":"1"}`:              "a finite number",
	`{"id":0,"text":"","features":{"a":[]}}`:      "has no value",
	`{"id":0,"text":"","features":{"a":1,"a":2}}`: `"a" appears twice`,
	`{"id":0,"text":"\x01"}`:                      "valid escape",
	`{"id":0,"text":"\ud800"}`:                    "valid escape",
	"{\"id\":0,\"text\":\"\t\"}":                  "valid escape",
	`{"id":0,"text":"","x":[1,]}`:                 "malformed",
	`{"id":0,"text":"","x":nul}`:                  "malformed",
	`{"id":0,"text":"","x":[{"y":01}]}`:           "a finite number",
	`{"id":0,"text":""}{}`:                        "the end of the JSON",

	`{"id":0,"text":"","words":{"N":{"logprob":[1],"unknown":[1]}}}`: "past their last",
	`{"id":0,"text":"","x":` + strings.Repeat("[", 101):              "nested more than 100 deep",
}

func TestRefused(t *testing.T) {
	for line, want := range refused {
		if _, err := rewrite(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got error %v, want %q", line, err, want)
		}
	}
}

func TestEveryCutIsRefused(t *testing.T) {
	for length := range len(full) {
		if _, err := rewrite(full[:length]); err == nil {
			t.Errorf("accepted %s", full[:length])
		}
	}
}

func TestDeepestNesting(t *testing.T) {
	for arrays, fits := range map[int]bool{jsontext.MaxDepth - 1: true, jsontext.MaxDepth: false} {
		_, err := rewrite(`{"id":0,"text":"","x":` + strings.Repeat("[", arrays) + strings.Repeat("]", arrays) + "}")
		if (err == nil) != fits {
			t.Errorf("%d arrays in a record: %v", arrays, err)
		}
	}
}

func TestRepeatAmongManyFeatures(t *testing.T) {
	var r Record
	for i := range 200 {
		r.AddFeature(fmt.Sprint("f", i))
	}
	if name, found := r.RepeatedFeature(); found {
		t.Errorf("%s is not repeated", name)
	}
	r.AddFeature("f7")
	if name, _ := r.RepeatedFeature(); name != "f7" {
		t.Errorf("found %q, want f7", name)
	}
}

// Each character at each place in a group of eight bytes, against the standard library.
func TestTextReadsBackTheSame(t *testing.T) {
	for c := range rune(0x180) {
		for before := range 18 {
			start := strings.Repeat("é", before/2) + strings.Repeat("!", before%2)
			r := Record{Text: start + string(c) + "#after it"[:before%9]}
			line := r.AppendJSON(nil)
			var theirs struct{ Text string }
			var ours Record
			if err := json.Unmarshal(line, &theirs); err != nil || theirs.Text != r.Text {
				t.Fatalf("%q was written as %s: %v", r.Text, line, err)
			}
			if err := new(Parser).Parse(string(line), &ours); err != nil || ours.Text != r.Text {
				t.Fatalf("%s was read as %q: %v", line, ours.Text, err)
			}
		}
	}
}

func TestStringsOutliveTheParse(t *testing.T) {
	var p Parser
	var r Record
	var texts []string
	for i := range 10_000 {
		p.Parse(fmt.Sprintf(`{"id":0,"text":"\"%d"}`, i), &r)
		texts = append(texts, r.Text)
	}
	for i, text := range texts {
		if text != fmt.Sprintf(`"%d`, i) {
			t.Fatalf("text %d became %q", i, text)
		}
	}
}

func TestNumbersAreCorrectlyRounded(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		value := random.NormFloat64() * math.Pow10(random.IntN(24)-12)
		text := strconv.FormatFloat(value, "feg"[random.IntN(3)], random.IntN(19), 64)
		want, _ := strconv.ParseFloat(text, 64)
		got, err := ParseNumber(text)
		if err != nil || math.Float64bits(got.Float()) != math.Float64bits(want) || got.String() != text {
			t.Fatalf("%s was read as %v and written as %s: %v", text, got.Float(), got, err)
		}
		if back, err := ParseNumber(NewNumber(value).String()); err != nil || back.Float() != value {
			t.Fatalf("%v was written as %s", value, NewNumber(value))
		}
	}
}

func TestSpellingsThatJSONLacks(t *testing.T) {
	for text, want := range map[string]string{"+1": "1", ".5": "0.5", "5.": "5", "-007": "-7"} {
		if got, err := ParseNumber(text); err != nil || got.String() != want {
			t.Errorf("%s became %s (%v), want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "-", "NaN", "inf", "-Infinity", "1.2.3", "1,5", "1e", "0x10", "1_000", "1e999"} {
		if got, err := ParseNumber(text); err == nil {
			t.Errorf("%q was read as %s", text, got)
		}
	}
}

func TestNoAllocationForARecord(t *testing.T) {
	var p Parser
	var r Record
	var out []byte
	line := strings.Replace(full, `,"x":null`, "", 1)
	if allocations := testing.AllocsPerRun(1000, func() {
		if err := p.Parse(line, &r); err != nil {
			t.Fatal(err)
		}
		out = r.AppendJSON(out[:0])
	}); allocations > 0 {
		t.Errorf("%v allocations for each record", allocations)
	}
}

// What we accept must be JSON, must keep its meaning, and must not depend on the record before.
func FuzzParse(f *testing.F) {
	for line := range accepted {
		f.Add(line)
	}
	for line := range refused {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		written, err := rewrite(line)
		if err != nil || !utf8.ValidString(line) {
			return
		}
		var before, after map[string]any
		if err := json.Unmarshal([]byte(line), &before); err != nil {
			t.Fatalf("accepted what is not JSON: %v", err)
		}
		if err := json.Unmarshal([]byte(written), &after); err != nil {
			t.Fatalf("wrote %s, which is not JSON: %v", written, err)
		}
		for name, value := range after {
			if name != "words" && !reflect.DeepEqual(value, before[name]) {
				t.Errorf("%s went from %v to %v", name, before[name], value)
			}
		}
		var p Parser
		var reused Record
		p.Parse(full, &reused)
		if err := p.Parse(written, &reused); err != nil || string(reused.AppendJSON(nil)) != written+"\n" {
			t.Errorf("%s came back as %s: %v", written, reused.AppendJSON(nil), err)
		}
	})
}
