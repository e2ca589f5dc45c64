package tagger_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/app/treebank"
	"github.com/shortlist-mt/shortlist/internal/test/realdata"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/tagger"
)

func readTreebank(t testing.TB, name string) (sentences []tagger.Sentence) {
	for s, err := range (treebank.Options{Separator: "_"}).Read(realdata.Path(t, "tagging/"+name+".conllu.gz")) {
		if err != nil {
			t.Fatal(err)
		}
		sentences = append(sentences, tagger.Sentence{Words: s.Words, Tags: s.UPOS, Contractions: s.Contractions})
	}
	return sentences
}

// accuracy is on the sentences as change leaves their words.
func accuracy(m *tagger.Model, sentences []tagger.Sentence, change func(string) string) float64 {
	right, total := 0, 0
	for _, s := range sentences {
		words := slices.Clone(s.Words)
		for i, word := range words {
			words[i] = change(word)
		}
		for i, tag := range m.Tag(nil, words) {
			total++
			if m.Tags()[tag] == s.Tags[i] {
				right++
			}
		}
	}
	return 100 * float64(right) / float64(total)
}

// UDPipe 1 reaches 94.4 on this test set.
func TestAccuracyOnEnglish(t *testing.T) {
	m := train(t, tagger.Options{Epochs: 3}, readTreebank(t, "en-ewt/train")...)
	test := readTreebank(t, "en-ewt/test")
	asIs := accuracy(m, test, strings.Clone)
	if !(asIs >= 94.4) {
		t.Errorf("the accuracy is %.2f", asIs)
	}
	if escaped := accuracy(m, test, textio.Escape); !(escaped >= asIs-0.01) {
		t.Errorf("with Moses' escapes, %.2f falls to %.2f", asIs, escaped)
	}
	for _, change := range []func(string) string{strings.ToLower, strings.ToUpper} {
		if caseless := accuracy(m, test, change); !(caseless >= asIs-1.5) {
			t.Errorf("in %s, %.2f falls to %.2f", change("One Case"), asIs, caseless)
		}
	}
}

func BenchmarkTrain(b *testing.B) {
	sentences := readTreebank(b, "en-ewt/train")
	for b.Loop() {
		train(b, tagger.Options{}, sentences...)
	}
}

func BenchmarkTag(b *testing.B) {
	m := train(b, tagger.Options{}, readTreebank(b, "en-ewt/train")...)
	sentences := readTreebank(b, "en-ewt/dev")
	var tags []int
	words := 0
	for b.Loop() {
		for _, s := range sentences {
			tags = m.Tag(tags[:0], s.Words)
			words += len(tags)
		}
	}
	b.ReportMetric(float64(words)/b.Elapsed().Seconds(), "words/s")
}
