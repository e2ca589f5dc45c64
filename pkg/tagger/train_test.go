package tagger_test

import (
	"bytes"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/shortlist-mt/shortlist/pkg/tagger"
)

// parse reads sentences of word/TAG.
func parse(lines ...string) (sentences []tagger.Sentence) {
	for _, line := range lines {
		var s tagger.Sentence
		for token := range strings.FieldsSeq(line) {
			word, tag, _ := strings.Cut(token, "/")
			s.Words = append(s.Words, word)
			s.Tags = append(s.Tags, tag)
		}
		sentences = append(sentences, s)
	}
	return sentences
}

func each(sentences []tagger.Sentence) iter.Seq2[tagger.Sentence, error] {
	return func(yield func(tagger.Sentence, error) bool) {
		for _, s := range sentences {
			if !yield(s, nil) {
				return
			}
		}
	}
}

func train(t testing.TB, options tagger.Options, sentences ...tagger.Sentence) *tagger.Model {
	t.Helper()
	m, err := tagger.Train(each(sentences), options)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func tagsOf(m *tagger.Model, sentence string) string {
	var names []string
	for _, tag := range m.Tag(nil, strings.Fields(sentence)) {
		names = append(names, m.Tags()[tag])
	}
	return strings.Join(names, " ")
}

func checkTags(t *testing.T, m *tagger.Model, wants map[string]string) {
	t.Helper()
	for sentence, want := range wants {
		if got := tagsOf(m, sentence); got != want {
			t.Errorf("%q is tagged %s, want %s", sentence, got, want)
		}
	}
}

func written(t testing.TB, m *tagger.Model) []byte {
	var file bytes.Buffer
	if err := m.Write(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

var toyTreebank = parse(
	"The/DET can/NOUN rusted/VERB ./PUNCT",
	"We/PRON can/AUX fish/VERB ./PUNCT",
	"The/DET fish/NOUN jumped/VERB ./PUNCT",
	"We/PRON walked/VERB slowly/ADV ./PUNCT",
	"We/PRON saw/VERB Anna/PROPN 's/PART café/NOUN ./PUNCT",
	"The/DET dog/NOUN barked/VERB loudly/ADV &/CCONJ badly/ADV ./PUNCT",
	"We/PRON counted/VERB 12/NUM ./PUNCT",
	"We/PRON wanted/VERB 300/NUM ./PUNCT",
	"We/PRON liked/VERB Bob/PROPN ./PUNCT",
)

var toyTags = map[string]string{
	"The can jumped .":     "DET NOUN VERB PUNCT",
	"We can fish .":        "PRON AUX VERB PUNCT",
	"We hummed sweetly .":  "PRON VERB ADV PUNCT",
	"We counted 77 .":      "PRON VERB NUM PUNCT",
	"We liked Xerxes .":    "PRON VERB PROPN PUNCT",
	"we saw anna 's dog .": "PRON VERB PROPN PART NOUN PUNCT",
	"THE FISH RUSTED .":    "DET NOUN VERB PUNCT",
	"":                     "",
}

func TestContextAndSpellingDecide(t *testing.T) {
	for seed := range uint64(5) {
		checkTags(t, train(t, tagger.Options{Seed: seed}, toyTreebank...), toyTags)
	}
}

func TestKnownWordsKeepTheirTagsInNewPlaces(t *testing.T) {
	for seed := range uint64(5) {
		m := train(t, tagger.Options{Seed: seed}, parse("the/D cat/N sleeps/V", "a/D dog/N runs/V")...)
		checkTags(t, m, map[string]string{"cat": "N", "runs the dog": "V D N"})
	}
}

func TestSpellingsOfOneWord(t *testing.T) {
	m := train(t, tagger.Options{}, toyTreebank...)
	for _, word := range []string{"&apos;s", "’s", "&amp;", "cafe\u0301", "CAFÉ", "anna"} {
		if !m.Knows(word) {
			t.Errorf("%q is unknown", word)
		}
	}
	if m.Knows("cafe") || m.Knows("") {
		t.Error("an unseen word is known")
	}
	checkTags(t, m, map[string]string{"we saw anna &apos;s cafe\u0301 .": "PRON VERB PROPN PART NOUN PUNCT"})
}

func TestContractionsAsTheyAreWritten(t *testing.T) {
	sentences := parse("we/PRON do/AUX n't/PART swim/VERB", "luz/NOUN de/ADP el/DET sol/NOUN")
	sentences[0].Contractions = []tagger.Contraction{{Form: "don't", From: 1, To: 3}}
	sentences[1].Contractions = []tagger.Contraction{{Form: "del", From: 1, To: 3}}
	checkTags(t, train(t, tagger.Options{}, sentences...), map[string]string{
		"we do n't swim":      "PRON AUX PART VERB",
		"we don't swim":       "PRON AUX VERB",
		"we don &apos;t swim": "PRON AUX PART VERB",
		"luz del sol":         "NOUN ADP NOUN",
	})
}

func TestUntaggedWordsAreOnlyContext(t *testing.T) {
	m := train(t, tagger.Options{}, parse("a x/A", "b x/B")...)
	if !slices.Equal(m.Tags(), []string{"A", "B"}) || tagsOf(m, "a x")[2:] != "A" || tagsOf(m, "b x")[2:] != "B" {
		t.Errorf("the tags are %q: %s, and %s", m.Tags(), tagsOf(m, "a x"), tagsOf(m, "b x"))
	}
}

func TestOneTagAndManyTags(t *testing.T) {
	checkTags(t, train(t, tagger.Options{}, parse("a/X b/X")...), map[string]string{"b q": "X X"})

	var lines []string
	for i := range tagger.MaxTags {
		lines = append(lines, fmt.Sprintf("w%d/T%d", i, i))
	}
	last := slices.Repeat(lines[len(lines)-1:], 60) // often enough to be certain
	m := load(t, written(t, train(t, tagger.Options{Epochs: 1}, parse(slices.Concat(lines, last)...)...)))
	checkTags(t, m, map[string]string{"w4095": "T4095"})
	if _, err := tagger.Train(each(parse(append(lines, "one/MORE")...)), tagger.Options{}); err == nil {
		t.Error("too many tags were taken")
	}
}

func TestBadSentences(t *testing.T) {
	two := []string{"a", "b"}
	for want, s := range map[string]tagger.Sentence{
		"2 words but 1 tags": {Words: two, Tags: two[:1]},
		"has a space":        {Words: two, Tags: []string{"A", "B C"}},
		"no word":            {Words: two, Tags: []string{"", ""}},
		"lie outside":        {Words: two, Tags: two, Contractions: []tagger.Contraction{{Form: "ab", From: 1, To: 3}}},
	} {
		_, err := tagger.Train(each([]tagger.Sentence{s}), tagger.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOneLongLineIsNoTinyTreebank(t *testing.T) {
	for words, want := range map[int]int{10: 3000, 20_000: 10} {
		epochs := 0
		train(t, tagger.Options{Progress: func(done int) { epochs = done }}, parse(strings.Repeat("a/X ", words))...)
		if epochs != want {
			t.Errorf("%d words: %d epochs, want %d", words, epochs, want)
		}
	}
}

func TestTrainingRepeatsForASeed(t *testing.T) {
	files := func(seed uint64) (linear, classes []byte) {
		return written(t, train(t, tagger.Options{Seed: seed}, toyTreebank...)), written(t, induce(t, 4, toyText()...))
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	linear, classes := files(1)
	runtime.GOMAXPROCS(4)
	if linearAgain, classesAgain := files(1); !bytes.Equal(linearAgain, linear) || !bytes.Equal(classesAgain, classes) {
		t.Error("a model depends on more than its data and seed")
	}
	if other, _ := files(2); bytes.Equal(other, linear) {
		t.Error("the seed changes nothing")
	}
}

func TestAnyWordsGetATagEach(t *testing.T) {
	models := []*tagger.Model{train(t, tagger.Options{}, toyTreebank...), induce(t, 4, toyText()...)}
	anyBytes := rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) })
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOf(rapid.OneOf(rapid.String(), anyBytes)).Draw(t, "words")
		for _, m := range models {
			tags := m.Tag([]int{0}, words)
			if len(tags) != 1+len(words) || slices.Min(tags) < 0 || slices.Max(tags) >= len(m.Tags()) {
				t.Fatalf("got %v", tags)
			}
		}
	})
}

func TestTaggingSideBySide(t *testing.T) {
	m := train(t, tagger.Options{}, toyTreebank...)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range 50 {
				checkTags(t, m, toyTags)
			}
		})
	}
	group.Wait()
}
