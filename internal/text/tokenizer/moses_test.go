package tokenizer

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestRules(t *testing.T) {
	en, quest := Options{Language: "en"}, Options{Language: "en", QuEst: true}
	for _, c := range []struct {
		options    Options
		text, want string
	}{
		// As tokenizer.perl -no-escape gives them.
		{en, `He said: "it's $5,300.50, (really)!"`, `He said : " it 's $ 5,300.50 , ( really ) ! "`},
		{en, "a,b,c 1,a the 1990's 5'o dogs' bowls", "a , b , c 1 , a the 1990 's 5'o dogs ' bowls"},
		{en, "Mr. J. Li left the U.S. Then... etc. and No. 5. No. Really",
			"Mr. J. Li left the U.S. Then ... etc. and No. 5 . No . Really"},
		{en, "a ski-lift in the U.S.", "a ski-lift in the U.S ."},
		{en, " a\tb\x01c\u2009d <&> ", "a bc d < & >"},
		{Options{Language: "fr"}, "l'eau d'été", "l' eau d' été"},
		{Options{Language: "es"}, "¿Vio al Sr. O'Neill?", "¿ Vio al Sr. O ' Neill ?"},
		{Options{Language: "hi"}, "हिन्दी है।", "हिन्दी है ।"},
		{Options{Language: "fi"}, "EU:n laki: 20:een 7:30 A:B", "EU:n laki : 20:een 7 : 30 A : B"},
		{Options{Language: "sv"}, "EU:s lag", "EU:s lag"},
		{Options{Language: "ca"}, "l'escola col·labora A·B", "l' escola col·labora A · B"},
		{Options{Language: "ga"}, "d'fhág sé", "d' fhág sé"},
		{Options{Language: "so"}, "su'aal 'haa' A'B", "su'aal ' haa ' A'B"},
		{Options{Language: "tdt"}, "ha'u 'sin' A'B", "ha'u ' sin ' A ' B"},
		{Options{Language: "sw"}, "Dr. Mwangi na Prof. Otieno", "Dr. Mwangi na Prof. Otieno"},
		// QuEst's rules.
		{quest, "ski-lift EKO-KOM so--so 3-4 -x", "ski- lift EKO - KOM so -- so 3-4 - x"},
		{quest, "``it`s'' the U.S.", `" it 's " the U.S.`},
		{Options{Language: "es", QuEst: true}, "d'Or y Sra. Paz", "d' Or y Sra . Paz"},
		// Our own.
		{en, "she &apos;d say &quot; l&apos; eau &quot; &apos;", `she 'd say " l' eau " '`},
		{en, "&quot;It&apos;s AT&amp;T,&quot; a@b", `" It 's AT & T , " a @ b`},
		{en, "it 's rock 'n roll , I 'LL say 'all'", "it 's rock ' n roll , I 'LL say ' all '"},
		{Options{Language: "fr"}, "l' eau 'pure' d'", "l' eau ' pure ' d'"},
		{en, "well @-@ kn@@ own.", "well @-@ kn@@ own ."},
		{en, "10\u00a0000 «\u00a0oui\u00a0» \u00a0", "10\u00a0000 « oui »"},
		{Options{Lowercase: true}, "ÉL. Vino", "él . vino"},
		{Options{Abbreviations: []string{"# note", "", "Ks.", "Hs #NUMERIC_ONLY#"}},
			"Ks. A Hs. 1 Hs. A", "Ks. A Hs. 1 Hs . A"},
	} {
		got := New(c.options).Tokenize(c.text)
		if got != c.want {
			t.Errorf("%+v: %q gives %q, want %q", c.options, c.text, got, c.want)
		}
	}
}

// Tokenising moves spaces and, escapes apart, nothing else.
func FuzzTokenize(f *testing.F) {
	for _, seed := range []string{"", ".", "a\u00a0. B", "'.'..,-", "Mr. X-Ray's 1,5...", "\ufffd"} {
		f.Add(seed)
	}
	visible := func(r rune) rune {
		if r < ' ' || unicode.IsSpace(r) {
			return -1
		}
		return r
	}
	tokenizer := New(Options{Language: "en"})
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.Contains(text, "&") {
			t.Skip()
		}
		got := tokenizer.Tokenize(text)
		spareSpace := got != "" && strings.Contains(" "+got+" ", "  ")
		if spareSpace || strings.Map(visible, got) != strings.Map(visible, text) {
			t.Errorf("%q gives %q", text, got)
		}
	})
}
