package moses_test

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/shortlist-mt/shortlist/internal/format/ids"
	"github.com/shortlist-mt/shortlist/internal/format/moses"
	"github.com/shortlist-mt/shortlist/internal/test/realdata"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// parseLines reads lines with the layout of the first, and returns the last.
func parseLines(text string) (*record.Record, error) {
	lines := strings.Split(text, "\n")
	layout, err := moses.DetectLayout(lines[0])
	var r record.Record
	for i := 0; i < len(lines) && err == nil; i++ {
		err = layout.Parse(lines[i], &r)
	}
	return &r, err
}

func asJSON(r *record.Record) string { return strings.TrimSpace(string(r.AppendJSON(nil))) }

func asMoses(r *record.Record) (string, error) {
	var line strings.Builder
	writer, _ := nbest.NewWriter(nbest.WriteOptions{Format: "moses"}, &line)
	err := writer.Write(&nbest.List{Records: []record.Record{*r}})
	return strings.TrimSuffix(line.String(), "\n"), err
}

var dialects = []struct{ lines, want string }{
	{"0||| a  b  |||\td: 0 -1.50\tlm: 1e-05 ||| -2",
		`{"id":0,"text":"a  b","features":{"d":[0,-1.50],"lm":1e-05},"score":-2}`},
	{"3 |||  |||  ||| 0.000", `{"id":3,"text":"","score":0.000}`},
	{"007 ||| a ||| -1", `{"id":"007","text":"a","score":-1}`},
	{"1-2 ||| 12 ||| -1 +2 ||| 3 ||| 0=0",
		`{"id":"1-2","text":"12","features":{"F":[-1,2]},"score":3,"extra":["0=0"]}`},
	{"0 ||| x=1 | ||| -1 ||| 3", `{"id":0,"text":"x=1 |","features":{"F":-1},"score":3}`},
	{"0 ||| a |||  ||| 3 ||| 0=0 ||| ", `{"id":0,"text":"a","score":3,"extra":["0=0",""]}`},
	{"0 ||| a ||| w_=~== 1 w_:=2 5_x= 3 ||| 0",
		`{"id":0,"text":"a","features":{"w_=~=":1,"w_:":2,"5_x":3},"score":0}`},
	{"0 ||| a ||| F0=-1.5 ||| -0.5", `{"id":0,"text":"a","features":{"F0":-1.5},"score":-0.5}`},
	{"0 |||  |||  ||| F0= -1 ||| -1", `{"id":0,"text":"","features":{"F0":-1},"score":-1,"extra":[""]}`},
	{"0 ||| a ||| 0.9,0.1 1e-05,1 ||| F0= -1 ||| -1",
		`{"id":0,"text":"a","features":{"F0":-1},"score":-1,"extra":["0.9,0.1 1e-05,1"]}`},
	{"0 ||| a ||| 0-0 Score= -3 ||| F0= -1 ||| -1",
		`{"id":0,"text":"a","features":{"Score":-3,"F0":-1},"score":-1,"extra":["0-0"]}`},
	{"0 ||| a ||| WordScores= -1 -2 R2L= -4 ||| F0= -3 ||| -1",
		`{"id":0,"text":"a","features":{"R2L":-4,"F0":-3},"score":-1,"extra":["WordScores= -1 -2"],"decoder_logprob":[-1,-2]}`},
	{"0 ||| a ||| F0= -3 WordScores= -1 -2 R=1 ||| -1",
		`{"id":0,"text":"a","features":{"F0":-3,"R":1},"score":-1,"extra":["WordScores= -1 -2"],"decoder_logprob":[-1,-2]}`},
	{"0 |||  ||| 1 ||| F0= -1 ||| -1", `{"id":0,"text":"","features":{"F0":-1},"score":-1,"extra":["1"]}`},
	{"09 ||| a ||| 0\n10 ||| b ||| 0", `{"id":"10","text":"b","score":0}`},
}

func TestFieldsAreToldByContent(t *testing.T) {
	for _, dialect := range dialects {
		r, err := parseLines(dialect.lines)
		if err != nil || asJSON(r) != dialect.want {
			t.Errorf("%s\ngave %s (%v)\nwant %s", dialect.lines, asJSON(r), err, dialect.want)
		}
	}
}

const sound = "0 ||| a ||| LM0= -1 ||| -1\n"

var malformed = map[string]string{
	"0 ||| a ||| LM0= -1 ||| NaN":             `the score "NaN" is not a finite number`,
	"0 ||| a ||| -inf":                        `the score "-inf" is not a finite number`,
	"0 ||| a ||| 1.2.3":                       `the score "1.2.3" is not a number`,
	"0 ||| a ||| LM0= 1.2.3 ||| 0":            `in the feature LM0, "1.2.3" is not a number`,
	"0 ||| a ||| LM0=-1,5 ||| 0":              `"-1,5" is not a number`,
	"0 ||| a ||| LM0= TM0= 1 ||| 0":           `"LM0" has no value`,
	"0 ||| a ||| LM0= 1 LM0= 2 ||| 0":         `"LM0" appears twice`,
	"0 ||| a ||| = 1 ||| 0":                   "has no name",
	"0 ||| a ||| b ||| LM0= 1 ||| 0":          "--fields id,source,text",
	"0 ||| a ||| 0.2 ||| the source ||| 2 1":  "--fields",
	"-0.2 ||| a ||| -0.1 -0.3":                "--from ctranslate2",
	"0 ||| a ||| 0-0 ||| F0= -1":              "cut off",
	"ein haus ||| a house":                    "--from text",
	sound + "1 ||| a ||| LM0= -1":             "cut off",
	sound + "1 ||| a ||| b ||| LM0= -1 ||| 0": `"b" is not a number`,
	sound + "-1 ||| a ||| LM0= -1 ||| 0":      `"-1" is not an id`,
	sound + " ||| a ||| LM0= -1 ||| 0":        `"" is not an id`,
	"0 ||| a ||| LM0= -1\n" + sound[:26]:      "more fields",
}

func TestMalformedLines(t *testing.T) {
	for lines, want := range malformed {
		_, err := parseLines(lines)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngave %v, want %s", lines, err, want)
		}
	}
}

// The fields of each real sample, by their place on the line; -1 for none.
var samples = map[string]struct {
	text, features, score int
	fields                string
}{
	"cdec-lattice": {1, 2, 3, ""}, "cdec": {1, 2, 3, ""},
	"joshua-named-sparse": {1, 2, 3, ""}, "joshua-score-only": {1, -1, 2, ""}, "joshua-segments": {1, 2, 3, ""},
	"joshua-unlabelled": {1, 2, 3, ""}, "joshua-with-source": {2, 3, 4, "id,source,text,features,score"},
	"marian-align-wordscores": {1, 4, 5, ""}, "marian-align": {1, 3, 4, ""}, "marian-bpe-normalised": {1, 2, 3, ""},
	"marian-rescored": {1, 2, 3, ""}, "marian": {1, 2, 3, ""},
	"moses-alignments": {1, 2, 3, ""}, "moses-new": {1, 2, 3, ""}, "moses-old-nospace-id": {1, 2, 3, ""},
	"moses-old-segments": {1, 2, 3, ""}, "moses-old": {1, 2, 3, ""}, "moses-sparse": {1, 2, 3, ""},
	"nematus": {1, -1, 2, "id,text,cost"}, "phrasal": {1, 2, -1, ""},
}

func TestRealDialects(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(realdata.Path(t, "dialects"), "*.nbest"))
	if len(paths) != len(samples)+1 {
		t.Errorf("found %d files, want %d", len(paths), len(samples)+1)
	}
	labelEnd := regexp.MustCompile(`=|: `)
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".nbest")
		lines, _ := textio.ReadLines(path)
		sample := samples[name]
		layout, err := moses.DetectLayout(lines[0])
		if sample.fields != "" {
			layout, err = moses.NewLayout("", strings.Split(sample.fields, ","))
		}
		if (err != nil) != (name == "phrasal-malformed") {
			t.Errorf("%s: %v", name, err)
		}
		for i := 0; i < len(lines) && err == nil; i++ {
			var r record.Record
			if err := layout.Parse(lines[i], &r); err != nil {
				t.Fatalf("%s:%d: %v", name, i+1, err)
			}
			fields := regexp.MustCompile(`\s*\|\|\|\s*`).Split(strings.TrimSpace(lines[i]), -1)
			want := []string{fields[0], fields[sample.text]}
			got := []string{r.ID.String(), r.Text}
			if sample.features > 0 {
				want = append(want, strings.Fields(labelEnd.ReplaceAllString(fields[sample.features], " "))...)
			}
			for _, f := range r.Features {
				if name != "joshua-unlabelled" {
					got = append(got, f.Name)
				}
				for _, value := range f.Values {
					got = append(got, value.String())
				}
			}
			score := 0.0
			if sample.score > 0 {
				score, _ = strconv.ParseFloat(fields[sample.score], 64)
			}
			if name == "nematus" {
				score = -score
			}
			if !slices.Equal(got, want) || r.Score.Float() != score || r.Score.IsSet() != (sample.score > 0) {
				t.Fatalf("%s:%d: got %q and %s, want %q and %v", name, i+1, got, r.Score, want, score)
			}
		}
	}
}

func TestNoAllocationForALine(t *testing.T) {
	const line = "1234 ||| a b ||| 0-0 ||| LM0= -1 TM0= 1 2 w_a=1 ||| -1 ||| x"
	layout, _ := moses.DetectLayout(line)
	l := nbest.List{Records: make([]record.Record, 1)}
	var out bytes.Buffer
	writer, _ := nbest.NewWriter(nbest.WriteOptions{Format: "moses"}, &out)
	allocations := testing.AllocsPerRun(100, func() {
		out.Reset()
		layout.Parse(line, &l.Records[0])
		writer.Write(&l)
	})
	if allocations > 0 || out.Len() == 0 {
		t.Errorf("%v allocations for %q", allocations, &out)
	}
}

// Whatever is read must be a sound record, and must survive being written as Moses.
func FuzzMoses(f *testing.F) {
	for _, dialect := range dialects {
		f.Add(dialect.lines)
	}
	for lines := range malformed {
		f.Add(lines)
	}
	f.Fuzz(func(t *testing.T, lines string) {
		r, err := parseLines(lines)
		if err != nil || !utf8.ValidString(lines) {
			return
		}
		if err := new(record.Parser).Parse(asJSON(r), new(record.Record)); err != nil {
			t.Fatalf("%s: %v", asJSON(r), err)
		}
		r.ID, _ = ids.Parse(r.ID.String()) // alone, a key of digits is a number
		written, err := asMoses(r)
		if err != nil {
			t.Fatal(err)
		}
		back, err := parseLines(written)
		if err != nil || asJSON(back) != asJSON(r) {
			t.Errorf("%s\nwas written as %s\nand read as %s: %v", asJSON(r), written, asJSON(back), err)
		}
	})
}
