package treebank

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

func readAll(text string) (sentences []Sentence, err error) {
	err = Options{Separator: "_"}.read(textio.NewReader(strings.NewReader(text), "t"), func(s Sentence) bool {
		sentences = append(sentences, s)
		return true
	})
	return sentences, err
}

// conllu writes out the tabs, for which | stands, and the last five columns, for which … does.
var conllu = strings.NewReplacer("|", "\t", "…", "\t_\t_\t_\t_\t_").Replace

var cases = map[string]string{
	"1|12 500|_|NUM|CD…\n2|cats|_|NOUN|_…\n\n":              "[{[12 500 cats] [NUM NOUN] [CD ] []}]",
	"# text = # _\n1|#|_|SYM|#…\n2|_|_|PUNCT|NFP…\n\n":      "[{[# _] [SYM PUNCT] [# NFP] []}]",
	"1-2|del|_|_|_…\n1|de|_|ADP|a…\n2|el|_|DET|d…":          "[{[de el] [ADP DET] [a d] [{del 0 2}]}]",
	"0.1|x|_|X|x…\n1|a|_|A|a…\n1.1|y|_|X|x…\n2|b|_|B|b…":    "[{[a b] [A B] [a b] []}]",
	"\ufeff\r\n#sent_id=1\r\n1|a|_|A |a…|\r\n \r\n\r\n#end": "[{[a] [A] [a] []}]",
	"1|a|_|A|a…\n# joined\n1|b|_|B|b…\n":                    "[{[a] [A] [a] []} {[b] [B] [b] []}]",
	"1|a||A|N sg|||||":                                      "[{[a] [A] [N+sg] []}]",
	"#_SYM a_b_X __PUNCT\n\n1_NUM\t2_NUM":                   "[{[# a_b _] [SYM X PUNCT] [SYM X PUNCT] []} {[1 2] ",

	"1 cats|_|NOUN|_…\n\n":           "t:1: the line has 9 columns, not 10",
	"1 cats _ NOUN _ _ _ _ _ _\n":    "t:1: the line has 1 columns, not 10",
	"1|cats|NOUN\n":                  "t:1: the line has 3 columns, not 10",
	"1|a|_|A|a…\n2|b|_|":             "t:2: the line has 4 columns, not 10",
	"1|a|_|A|a…\n3|b|_|B|b…":         `t:2: the ID is "3", where word 2 should come`,
	"1|a|_|A|a…\n\n2|b|_|B|b…":       `t:3: the ID is "2", where word 1 should come`,
	"1||_|A|a…":                      "t:1: the second column is empty",
	"1-3|ab|_|_|_…\n1|a|_|A|a…\n\n":  "t:3: the sentence ends after word 1, within a range up to 3",
	"1-2|ab|_|_|_…\n1-2|ab|_|_|_…":   "t:2: the range 1-2 runs backwards or overlaps",
	"1|a|_|A|a…\n2-1|ab|_|_|_…":      "t:2: the range 2-1 runs backwards",
	"a_A b_B\nthe cat":               `t:2: "the" is not word_TAG`,
	"1990 was a year":                `t:1: "1990" is not word_TAG`,
	"a_":                             `t:1: "a_" is not word_TAG`,
	"# only a comment\n":             "t: the treebank has no sentences",
	"":                               "t: the treebank has no sentences",
	"1|a|_|A|a…\n2|caf\xe9|_|A|a…\n": "t:2: the text is not UTF-8",
}

func TestSentencesAndErrors(t *testing.T) {
	for text, want := range cases {
		sentences, err := readAll(conllu(text))
		got := fmt.Sprint(sentences)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for text := range cases {
		f.Add(conllu(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		sentences, _ := readAll(text)
		for _, s := range sentences {
			if len(s.Words) == 0 || len(s.UPOS) != len(s.Words) || len(s.XPOS) != len(s.Words) {
				t.Fatalf("the tags do not fit the words: %+v", s)
			}
			end := 0
			for _, c := range s.Contractions {
				if c.From < end || c.To <= c.From || c.To > len(s.Words) {
					t.Fatalf("the contractions do not fit the words: %+v", s)
				}
				end = c.To
			}
		}
	})
}
