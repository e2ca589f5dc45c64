package tokenizer

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

func singleSpaced(text string) string { return strings.Join(textio.AppendWords(nil, text), " ") }

func TestPreparations(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		// As sacreBLEU 2.6 gives them.
		{"intl", "„Sie“ zahlt 1.000,50€ (ca.) – in 2020.", "„ Sie “ zahlt 1.000,50 € ( ca . ) – in 2020."},
		{"intl", "it's 3-4 a-b &amp; 5%, ok?! ", "it ' s 3-4 a - b & amp ; 5 % , ok ? !"},
		{"intl", "in 1990. ", "in 1990."},
		{"13a", "It's 3-4 a-b &amp; 5%, 1.5.", "It's 3 - 4 a-b & 5 % , 1.5 ."},
		// Our own.
		{"none", " As It, Stands", "As It, Stands"},
		{"moses", "It's Mr. Li, again.", "It 's Mr. Li , again ."},
		{"spoken", ` "Good day," said Mr. O’Neill -- twenty-two; the dogs' U.S. home…`,
			"good day said mr o'neill twenty two the dogs u s home"},
		{"spoken", "At 7:30, $1,000.50 is 5%. ♪", "at 7:30 $1,000.50 is 5%"},
		{"spoken", "<|en|><|0.00|> good day<|1.20|><|endoftext|>", "good day"},
		{"spoken", "A <UNK> <|open ¿QUÉ? soft\u00adware\u00a0हिन्दी।", "a <unk> open qué software हिन्दी"},
	} {
		p, err := NewPreparer(c.name, "", false)
		if err != nil {
			t.Fatal(err)
		}
		got := singleSpaced(p.Prepare(c.text))
		if got != c.want {
			t.Errorf("%s: %q gives %q, want %q", c.name, c.text, got, c.want)
		}
	}
}

func TestShortcutGivesTheWordsOfTheRules(t *testing.T) {
	pieces := strings.Split("a|The|Mr|No|s|l|7|30|é|É|Σ|İ|中|longerthaneight| | | | | |.|.|.|,|'|’|-|:|$|@|@@|&amp;|&apos;|"+
		"<|>|<skipped>|`|[|{|/|\t|\n|\x01|\x1c|\x7f|\u00a0|\u2009|\u00ad|\ufffd", "|")
	pieces = append(pieces, "<|", "|>", strings.Repeat("x", longestRemembered))
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"none", "13a", "intl", "moses", "spoken"} {
		for i, language := range []string{"en", "fr", "fi"} {
			p, _ := NewPreparer(name, language, i > 0 || name == "none")
			for range 5000 {
				text := ""
				for range random.IntN(20) {
					text += pieces[random.IntN(len(pieces))]
				}
				got, want := singleSpaced(string(p.Append([]byte("x "), text))), singleSpaced("x "+p.rules(text))
				if got != want {
					t.Fatalf("%s, %s: %q gives %q, want %q", name, language, text, got, want)
				}
			}
		}
	}
}

func TestJoinUndoesTokenize(t *testing.T) {
	for language, texts := range map[string][]string{
		"en": {
			`He said: "It's $5,300.50 (really)!" and left...`, "the dogs' bowls, 4' wide, and 'a quote' here",
			"She didn’t say “yes” at 7:30; 50% and/or #1 did [sic].", `A quotation ends here."`, "",
			"O'Neill & Sons, see http://a.org/b_c",
		},
		"de": {"„Wie geht's?“, fragte sie für 5 € oder 40 %.", "Er sagte »ja« und Joe's ‚nein‘."},
		"fr": {"« L'eau d’été » : qu'est-ce ?"},
		"es": {"¿Vio al Sr. O'Neill? ¡Sí, «claro»!"},
	} {
		for _, text := range texts {
			got := Join(New(Options{Language: language}).Tokenize(text), language)
			if got != text {
				t.Errorf("%s: got %q, want %q", language, got, text)
			}
		}
	}
}

func TestJoinTakesOtherTokenisersMarks(t *testing.T) {
	for text, want := range map[string]string{
		"&quot; she &apos;d ski @-@ jump &quot;": `"she'd ski-jump"`,
		"we do n't":                              "we don't",
		"我们 喜欢 Go 语言 。":                          "我们喜欢 Go 语言。",
	} {
		got := Join(text, "en")
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
