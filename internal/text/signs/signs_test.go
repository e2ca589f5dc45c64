package signs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/realdata"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

func TestKeys(t *testing.T) {
	for text, want := range map[string]signs.Keys{
		"spk1-001 good day\nspk1-002\n":          signs.Leading,
		"0001 good day\n0002 see you":            signs.Leading,
		"1\tgood day\n2\tsee you":                signs.Leading,
		"good day (spk1-001)":                    signs.Trailing,
		"good day\t(a_b)\n(a_c)":                 signs.Trailing,
		"1990 was warm\n2. see you\n3rd time":    signs.NoKeys,
		"s1\ns2":                                 signs.NoKeys,
		"G7 leaders meet\nCOVID-19 spreads":      signs.NoKeys,
		"it is an Airbus (A380)":                 signs.NoKeys,
		"we are open (24/7)":                     signs.NoKeys,
		"A380 lands":                             signs.NoKeys,
		"utt1 good day\nutt1 see you":            signs.NoKeys,
		"w1 w2 w3\nw4 w5":                        signs.NoKeys,
		"thank you (applause)\nhe says (2019)":   signs.NoKeys,
		"it grows like f(x1)\nand then as f(x2)": signs.NoKeys,
	} {
		if got := signs.Of(strings.Split(text, "\n")).Keys(); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestKeysOfManyLines(t *testing.T) {
	for format, want := range map[string]signs.Keys{
		"U%d good day": signs.Leading, "good day (%d)": signs.Trailing, "%d people came": signs.NoKeys,
	} {
		lines := []string{"ID TEXT", fmt.Sprintf(format, 7)}
		for i := range 40 {
			lines = append(lines, fmt.Sprintf(format, i))
		}
		if got := signs.Of(lines).Keys(); got != want {
			t.Errorf("%q under a header: got %v, want %v", format, got, want)
		}
	}
}

func TestSignsOfALine(t *testing.T) {
	for _, test := range []struct {
		sign      signs.Sign
		shown, no string
	}{
		{signs.Attached, "Yes, it is", "mr. smith paid 3,000 in the u.s."},
		{signs.Attached, `he said "no."`, "he said no ."},
		{signs.Detached, "yes , it is", "vraiment ? oui !"},
		{signs.Subwords, "play@@ ing", "mail me@@example"},
		{signs.WordPieces, "play ##ing", "mail me@@example ## now"},
		{signs.Escapes, "a &amp; b", "AT&amp;T"},
		{signs.Factors, "the|D cat|N", "either a|b or c"},
		{signs.Spans, "the cat |0-1|", "the score |2| is low"},
		{signs.Decomposed, "cafe\u0301", "caf\u00e9 q\u0301"},
		{signs.Unspaced, "今天早上我们坐火车", "今天 早上 我们 坐 火车 。"},
		{signs.Unspaced, "ฉันกำลังเดินทางไปกรุงเทพ", "コンピューター が 好き"},
		{signs.SGML, `<?xml version="1.0"?>`, "<s> a segment </s>"},
	} {
		if !test.sign.In(test.shown) || test.sign.In(test.no) {
			t.Errorf("%s: should be in %q, and not in %q", test.sign.Name, test.shown, test.no)
		}
	}
}

func TestCleanTextShowsNoSign(t *testing.T) {
	for name, raw := range map[string]bool{
		"news-en-sw/test.ref": false, "ted-zh-en/test.src": false, "wiki-bn-en/test.ref0": false, "ptb/test.gz": false,
		"speech/atis/lm.valid": false, "wmt22-de-en/ref.A.gz": true, "qe/wmt12/test.pe.es": true,
	} {
		lines, err := textio.ReadSentences(realdata.Path(t, name))
		if err != nil {
			t.Fatal(err)
		}
		sample := signs.Of(lines)
		odd := sample.Keys() != signs.NoKeys || sample.Columns() > 1 || sample.Share(signs.Unspaced) > 0.1
		if odd || sample.Raw() != raw {
			t.Errorf("%s is taken for something else", name)
		}
	}
}
