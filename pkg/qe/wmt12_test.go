package qe

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/format/table"
	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/internal/test/realdata"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/internal/text/tokenizer"
)

func readReal[T any](t *testing.T, read func(string) (T, error), name string) T {
	t.Helper()
	contents, err := read(realdata.Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

func realRows(t *testing.T, name string) [][]float64 {
	read := readReal(t, func(path string) (*table.Table, error) { return table.Read(path, table.Options{}) }, name)
	rows := make([][]float64, read.Len())
	for k := range read.Names {
		column, err := read.Column(k)
		if err != nil {
			t.Fatal(err)
		}
		for i, value := range column {
			rows[i] = append(rows[i], value)
		}
	}
	return rows
}

func realNumbers(t *testing.T, name string) []float64 { return slices.Concat(realRows(t, name)...) }

func TestPredictionsEqualScikitLearns(t *testing.T) {
	e := Examples{Rows: realRows(t, "qe/wmt12/train.bl17.tsv"), Labels: realNumbers(t, "qe/wmt12/train.effort")}
	e.Columns = slices.Repeat([]Column{{Count: 1}}, 17)
	m := mustTrain(t, e, Options{Costs: []float64{1}, Gammas: []float64{1.0 / 17}, Epsilons: []float64{0.1}})
	var got []float64
	for _, row := range realRows(t, "qe/wmt12/test.bl17.tsv") {
		got = append(got, m.Predict(row))
	}
	want := realNumbers(t, "expected/wmt12.bl17.svr")
	if !approx.EqualSlices(got, want, 1e-4) {
		t.Errorf("predictions differ by up to %g", floats.Distance(got, want, math.Inf(1)))
	}
}

// questPunctuation is QuEst's count: for each mark but . and ?, the pieces that the sentence falls into there.
func questPunctuation(sentence string) (pieces float64) {
	for _, mark := range ",!:;¿¡" {
		if strings.ContainsRune(sentence, mark) {
			pieces += float64(len(strings.Split(strings.TrimRight(sentence, string(mark)), string(mark))))
		}
	}
	return pieces
}

func TestTextFeaturesEqualReleasedValues(t *testing.T) {
	english := tokenizer.New(tokenizer.Options{Language: "en", QuEst: true})
	spanish := tokenizer.New(tokenizer.Options{Language: "es", QuEst: true})
	e, _ := NewExtractor(TextOnly, nil)
	columns := map[string]int{
		"SourceWords": 1, "TargetWords": 2, "SourceWordLength": 3, "TargetWordsPerType": 6,
		"SourcePunctuation": 16, "TargetPunctuation": 17,
	}
	matches := map[string]int{}
	for _, part := range []string{"qe/wmt12/train", "qe/wmt12/test"} {
		sources := readReal(t, textio.ReadLines, part+".src.en")
		targets := readReal(t, textio.ReadLines, part+".mt.es")
		for i, released := range realRows(t, part+".bl17.tsv") {
			compare := func(name string, value float64, column int) {
				if approx.Equal(value, released[column-1], 2e-6*value) {
					matches[name]++
				}
			}
			pair := Pair{Source: english.Tokenize(sources[i]), Target: spanish.Tokenize(targets[i])}
			values, _ := e.Append(nil, pair)
			for name, column := range columns {
				compare(name, values[slices.Index(e.Names(), name)], column)
			}
			compare("QuEst's source count", questPunctuation(pair.Source), 16)
			compare("QuEst's target count", questPunctuation(pair.Target), 17)
		}
	}
	// Of 2,254 rows. The punctuation counts differ by design, and not because of the tokens.
	want := map[string]int{
		"SourceWords": 2254, "TargetWords": 2249, "SourceWordLength": 2254, "TargetWordsPerType": 2250,
		"SourcePunctuation": 1379, "TargetPunctuation": 1425,
		"QuEst's source count": 2254, "QuEst's target count": 2254,
	}
	if !maps.Equal(matches, want) {
		t.Errorf("got %v, want %v", matches, want)
	}
}
