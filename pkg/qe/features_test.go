package qe

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
)

const unigramARPA = `\data\
ngram 1=5

\1-grams:
-3	<unk>
-99	<s>
-0.5	</s>
-1	a
-2	b

\end\
`

// smallResources have these counts: a 7, b 4, c 3, d 1, and 4 each of <s> and </s>;
// "a b" 4, "a c" 3, "<s> a" 4, "b a" 3, "c </s>" 3.
func smallResources(t testing.TB) *Resources {
	write := func(name, text string) string {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		return path
	}
	model, err := ngram.Open(write("arpa", unigramARPA))
	if err != nil {
		t.Fatal(err)
	}
	r, err := Prepare(Corpus{
		MoreSource:  []string{"a b a c", "A b a c", "a b a c", "a b d"},
		TargetTags:  []string{"DET NOUN VERB", "PRON VERB"},
		SourceModel: model, TargetModel: model,
		LexiconPath: write("lex", "a x 0.6\nA y 0.2\na NULL 0.02\nb x 0.3\nz x 0.1\nNULL x 0.9\n"),
	})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func check(t *testing.T, e *Extractor, pair Pair, want map[string]float64) {
	t.Helper()
	values, err := e.Append(nil, pair)
	if err != nil {
		t.Fatal(err)
	}
	for name, value := range want {
		got := values[slices.Index(e.Names(), name)]
		if !approx.Equal(got, value, 1e-5*max(1, math.Abs(value))) {
			t.Errorf("%+v: %s is %g, want %g", pair, name, got, value)
		}
	}
}

func TestSets(t *testing.T) {
	r := smallResources(t)
	for set, want := range map[FeatureSet]int{Baseline: 17, TextOnly: 30, Untagged: 67, All: 79} {
		e, err := NewExtractor(set, r)
		if err != nil {
			t.Fatal(err)
		}
		if names := slices.Compact(slices.Sorted(slices.Values(e.Names()))); len(names) != want {
			t.Errorf("%s has %d names, want %d", set, len(names), want)
		}
		values, err := e.Append(nil, Pair{})
		if err != nil || slices.ContainsFunc(values, outOfRange) {
			t.Errorf("%s of an empty pair: %v, %v", set, values, err)
		}
	}
}

func TestTextFeatures(t *testing.T) {
	e, _ := NewExtractor(TextOnly, nil)
	check(t, e, Pair{Source: "Él , Mr. X : 1,000 ... ?", Target: `¿ ( El el " 3.5 7 , , ?`}, map[string]float64{
		"SourceWords": 8, "TargetWords": 10, "SourceTargetRatio": 0.8, "TargetSourceRatio": 1.25,
		"LengthDifference": 0.25, "SourceWordLength": 17.0 / 8, "UnmatchedBrackets": 1, "UnmatchedQuotes": 1,
		"TargetWordsPerType": 10.0 / 8,
		"PeriodDifference":   1, "CommaDifference": 1, "CommaDifferencePerWord": 0.1,
		"ColonDifference": 1, "QuestionDifference": 0,
		"SourcePunctuation": 4, "TargetPunctuation": 4, "PunctuationDifference": 0,
		"SourceNumbers": 1.0 / 8, "TargetNumbers": 0.2, "NumberDifference": 1.0 / 8,
		"SourceNonAlphabetic": 6.0 / 8, "TargetNonAlphabetic": 0.8, "AlphabeticRatio": 1.25,
	})
}

func TestCorpusFeatures(t *testing.T) {
	e, _ := NewExtractor(Untagged, smallResources(t))
	check(t, e, Pair{Source: "c c", Target: "a"}, map[string]float64{"SourceWordFrequency": 3})
	for range 2 { // the second time, the source's analysis is reused
		check(t, e, Pair{Source: "a b A c z q", Target: "a b q"}, map[string]float64{
			"TargetLogProb": -6.5 * math.Ln10, "TargetPerplexity": math.Pow(10, 3.5/3),
			"TargetPerplexityNoEnd": math.Pow(10, 1.5),
			"SourceLogProb":         -15.5 * math.Ln10,
			"SourceWordFrequency":   (7 + 4 + 7 + 3) / 6.0,
			"TranslationsAbove1":    (3 + 1 + 3 + 1) / 6.0, "TranslationsAbove10": (2 + 1 + 2) / 6.0,
			"TranslationsAbove20":         (1 + 1 + 1) / 6.0,
			"FrequentTranslationsAbove50": (7 + 7) / 6.0, "RareTranslationsAbove1": (3.0/7 + 1.0/4 + 3.0/7) / 6,
			// The words' quartiles end at 4, 4 and 4; the bigrams' at 3, 3 and 4.
			"UnigramsInQuartile1": 2.0 / 6, "UnigramsInQuartile2": 0, "UnigramsInQuartile4": 2.0 / 6,
			"UnigramsSeen":       3.0 / 5,
			"BigramsInQuartile1": 2.0 / 5, "BigramsInQuartile3": 1.0 / 5, "BigramsSeen": 3.0 / 5,
			"TrigramsInQuartile1": 2.0 / 4, "TrigramsSeen": 2.0 / 4,
		})
	}
}

func TestTagFeatures(t *testing.T) {
	e, _ := NewExtractor(All, smallResources(t))
	pair := Pair{
		Source: "a a a a a", SourceTags: "PRP VBZ JJ NNS CD",
		Target: "b b b b", TargetTags: "PRON VERB NUM PROPN",
	}
	check(t, e, pair, map[string]float64{
		"SourceContentWords": 0.6, "TargetContentWords": 0.5, "ContentWordRatio": 1.2,
		"SourceNouns": 0.2, "TargetNouns": 0.25,
		"SourceVerbs": 0.2, "TargetVerbs": 0.25, "NounRatio": 0.8, "VerbRatio": 0.8, "PronounRatio": 0.8,
	})
	logProb := func(tags string) float64 {
		values, _ := e.Append(nil, Pair{Target: "b b", TargetTags: tags})
		return values[slices.Index(e.Names(), "TargetTagLogProb")]
	}
	if seen, unseen := logProb("PRON VERB"), logProb("VERB PRON"); !(seen > unseen) {
		t.Errorf("tags in the corpus' order score %g, and reversed %g", seen, unseen)
	}
	_, err := e.Append(nil, Pair{Source: "a a", SourceTags: "N"})
	if err == nil || !strings.Contains(err.Error(), "2 words but 1 tags") {
		t.Errorf("too few tags give %v", err)
	}
	if _, err := e.Append(nil, Pair{Source: "never", SourceTags: "never/RB"}); err == nil {
		t.Error("a word with its tag passes for a tag")
	}
}

func TestPRPByTagSet(t *testing.T) {
	for tags, want := range map[string]float64{
		"PRP VBZ PRP$ NN": 0.5, "PRO:PER VER:pres PRP NOM": 0.25, "PRP:det NOM PRP NAM": 0, "PRO V PRP+DET NOM": 0.25,
	} {
		if c, err := partsOfSpeechOf("source", tags, strings.Fields("a b c d")); c.pronouns != want {
			t.Errorf("%s has %g pronouns, want %g; %v", tags, c.pronouns, want, err)
		}
	}
}

// The table holds p(source word | target word), so a word with two translations is likely given either.
func TestLexiconDirection(t *testing.T) {
	r, err := Prepare(Corpus{
		Source: []string{"the house", "", "the book", "the flower", "the dog", "house", "book", "flower", "dog"},
		Target: []string{"la casa", "stray", "el libro", "la flor", "el perro", "casa", "libro", "flor", "perro"},
	})
	if err != nil {
		t.Fatal(err)
	}
	e, _ := NewExtractor(Untagged, r)
	check(t, e, Pair{Source: "book"}, map[string]float64{"TranslationsAbove50": 1})
	check(t, e, Pair{Source: "The"}, map[string]float64{"TranslationsAbove50": 3}) // with the empty word
	if len(r.Warnings()) != 1 || !strings.Contains(r.Warnings()[0], "1 of 9") {
		t.Errorf("warnings: %q", r.Warnings())
	}
}

func TestDocsListEveryFeature(t *testing.T) {
	docs, err := os.ReadFile("../../docs/qe.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range slices.Concat(singleFeatures, comparingFeatures, alignmentFeatures, decoderFeatures) {
		if !strings.Contains(string(docs), "`"+f.name+"`") {
			t.Errorf("docs/qe.md lacks %s", f.name)
		}
	}
}

func TestSourceThatEndsBlank(t *testing.T) {
	r, err := Prepare(Corpus{Source: []string{"house", ""}, Target: []string{"casa", "stray"}})
	if err != nil {
		t.Fatal(err)
	}
	if len(r.Warnings()) != 1 || !strings.Contains(r.Warnings()[0], "1 of 2") {
		t.Errorf("warnings: %q", r.Warnings())
	}
}
