package tokenizer

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// Options choose among the rules.
type Options struct {
	Language      string // an ISO 639 code
	Lowercase     bool
	QuEst         bool
	Abbreviations []string // lines of a Moses nonbreaking_prefix file, beside the language's own
}

// A Tokenizer follows Moses' tokenizer.perl, or the older rules of QuEst's.
// It may be used from several goroutines at once.
type Tokenizer struct {
	lowercase, quest bool
	apostrophe       cut
	joiner           rune
	abbreviations    map[string]abbreviation
}

// New returns a tokenizer. A language that is not Known has the English abbreviations, unless it is given some.
func New(options Options) *Tokenizer {
	rules := languages[options.Language]
	if rules.abbreviations == "" && options.Abbreviations == nil {
		rules.abbreviations, rules.beforeNumbers = languages["en"].abbreviations, languages["en"].beforeNumbers
	}
	if options.QuEst {
		rules.abbreviations, rules.beforeNumbers = quest.abbreviations, quest.beforeNumbers
		if options.Language == "es" {
			rules.apostrophe = cutAfter
		}
	}
	return &Tokenizer{
		lowercase:     options.Lowercase,
		quest:         options.QuEst,
		apostrophe:    rules.apostrophe,
		joiner:        rules.joiner,
		abbreviations: rules.abbreviationsWith(options.Abbreviations),
	}
}

var questQuotes = strings.NewReplacer("``", `"`, "''", `"`, "`'", `"`, "'`", `"`, "`", "'")

// Tokenize returns the words of text with one space between them.
func (t *Tokenizer) Tokenize(text string) string {
	if t.quest {
		text = questQuotes.Replace(text)
	}
	split := t.split
	if strings.ContainsAny(text, "&@'") {
		split = t.splitMarked
	}
	words := split(strings.Map(clean, text))
	out := make([]byte, 0, len(text)+len(words))
	for i, word := range words {
		next := ""
		if i+1 < len(words) {
			next = words[i+1]
		}
		stem, dotted := strings.CutSuffix(word, ".")
		if dotted && strings.Trim(stem, ".") != "" && !t.keepsPeriod(stem, next) {
			out = append(t.appendWord(out, strings.TrimRightFunc(stem, unicode.IsSpace)), ". "...)
		} else {
			out = t.appendWord(out, word)
		}
	}
	if t.lowercase {
		return casing.Lower(textio.Trim(string(out)))
	}
	return textio.Trim(string(out))
}

// clean drops control characters, and makes plain every space that may break.
func clean(r rune) rune {
	switch {
	case r == '\u00a0' || r == '\u2007' || r == '\u202f':
		return r
	case unicode.IsSpace(r):
		return ' '
	case r < ' ':
		return -1
	}
	return r
}

// A cut says on which sides of a character a word ends.
type cut int

const (
	cutAround cut = iota
	cutBefore
	cutAfter
	cutNowhere
)

// split cuts text everywhere but at hyphens and final periods.
func (t *Tokenizer) split(text string) []string {
	words := make([]string, 0, len(text)/4)
	start := 0
	previous := ' '
	endWord := func(end int) {
		// A no-break space joins two words, and beside punctuation it joins nothing.
		word := strings.TrimFunc(text[start:end], unicode.IsSpace)
		if word != "" {
			words = append(words, word)
		}
		start = end
	}
	for i, r := range text {
		if !inWord(r) {
			end := i + utf8.RuneLen(r)
			where := t.cutAt(previous, r, firstRune(text[end:]))
			if where == cutAround || where == cutBefore {
				endWord(i)
			}
			if where == cutAround || where == cutAfter {
				endWord(end)
			}
		}
		previous = r
	}
	endWord(len(text))
	return words
}

func (t *Tokenizer) cutAt(previous, r, next rune) cut {
	switch r {
	case t.joiner:
		if unicode.IsLower(next) && (r != '\'' || isLetter(previous)) {
			return cutNowhere
		}
	case '.':
		return cutAtPeriod(previous, next)
	case ',':
		if unicode.IsNumber(previous) && unicode.IsNumber(next) {
			return cutNowhere
		}
	case '\'':
		return t.cutAtApostrophe(previous, next)
	}
	return cutAround
}

// cutAtPeriod makes a run of periods a word.
func cutAtPeriod(previous, next rune) cut {
	switch {
	case previous != '.' && next == '.':
		return cutBefore
	case previous == '.' && next != '.':
		return cutAfter
	}
	return cutNowhere
}

func (t *Tokenizer) cutAtApostrophe(previous, next rune) cut {
	afterNumber := t.apostrophe == cutBefore && unicode.IsNumber(previous)
	switch {
	case !isLetter(next):
		return cutAround
	case isLetter(previous), afterNumber && next == 's':
		return t.apostrophe
	case afterNumber:
		return cutNowhere
	}
	return cutAround
}

// keepsPeriod reports whether the period after stem marks an abbreviation.
func (t *Tokenizer) keepsPeriod(stem, next string) bool {
	if next == "" && !t.quest {
		return false
	}
	kind := t.abbreviations[stem]
	following := firstRune(next)
	return kind == always ||
		kind == beforeNumber && '0' <= following && following <= '9' ||
		unicode.IsLower(following) ||
		strings.Contains(stem, ".") && strings.ContainsFunc(stem, isLetter)
}

// appendWord appends word and a space, and applies QuEst's hyphen rules.
func (t *Tokenizer) appendWord(out []byte, word string) []byte {
	if !t.quest {
		return append(append(out, word...), ' ')
	}
	previous := ' '
	for i, r := range word {
		if r == '-' && isLetter(previous) {
			next := firstRune(word[i+1:])
			if next == '-' || 'A' <= next && next <= 'Z' {
				out = append(out, ' ')
			}
		} else if previous == '-' && isLetter(r) {
			out = append(out, ' ')
		}
		out = utf8.AppendRune(out, r)
		previous = r
	}
	return append(out, ' ')
}

// inWord reports whether r never ends a word. That holds for no-break spaces
// and for invisible joiners.
func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' || r == '-' || r == '`'
	}
	return isLetter(r) || unicode.In(r, unicode.Nd, unicode.Nl, unicode.Zs, unicode.Cf)
}

// isLetter counts accents and vowel signs as letters.
func isLetter(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsMark(r)
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}
