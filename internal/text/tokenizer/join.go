package tokenizer

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// Join undoes Moses' tokenisation of a text in a language, as far as its words tell how. It changes
// spaces, escapes and hyphen marks, and nothing else.
func Join(text, language string) string {
	j := joiner{language: Language(language), words: textio.AppendWords(nil, textio.Unescape(text))}
	var out strings.Builder
	out.Grow(len(text))
	previous := tiedRight
	for i, word := range j.words {
		tie := j.tieOf(i)
		if previous&tiedRight == 0 && tie&tiedLeft == 0 && !areUnspaced(j.word(i-1), word) {
			out.WriteByte(' ')
		}
		if word == HyphenMark {
			word = "-"
		}
		out.WriteString(word)
		previous = tie
	}
	return out.String()
}

// A tie says on which sides of a word there is no space.
type tie int

const (
	tiedLeft tie = 1 << iota
	tiedRight
	tiedBoth = tiedLeft | tiedRight
	loose    = tie(0)
)

type joiner struct {
	language string
	words    []string
	quotes   []rune // those that are open
}

// word is empty beyond the text.
func (j *joiner) word(i int) string {
	if i < 0 || i >= len(j.words) {
		return ""
	}
	return j.words[i]
}

func (j *joiner) tieOf(i int) tie {
	before, word, after := j.word(i-1), j.words[i], j.word(i+1)
	mark, size := utf8.DecodeRuneInString(word)
	switch {
	case word == HyphenMark:
		return tiedBoth
	case strings.Trim(word, ".") == "":
		return tiedLeft
	case size < len(word):
		return j.tieOfClitic(before, word, after)
	case j.isApostrophe(before, mark, after):
		return tiedBoth
	case unicode.Is(unicode.Quotation_Mark, mark):
		return j.tieOfQuote(i, mark)
	}
	return j.tieOfMark(before, mark, after)
}

// tieOfClitic joins 's and n't to the word before, and l' to the word after.
func (j *joiner) tieOfClitic(before, word, after string) tie {
	switch languages[j.language].apostrophe {
	case cutBefore:
		if isAlphanumeric(lastRune(before)) && (word[0] == '\'' && isLetter(firstRune(word[1:])) || word == "n't") {
			return tiedLeft
		}
	case cutAfter:
		if strings.HasSuffix(word, "'") && isLetter(firstRune(after)) {
			return tiedRight
		}
	}
	return loose
}

// These stand after an apostrophe in English or German, and before one in the Romance languages and in names.
var (
	clitics  = strings.Fields("s t d m n re ve ll")
	elisions = strings.Fields("c d j l m n o s t qu jusqu lorsqu puisqu quelqu aujourd un all dall dell nell sull quest")
)

// isApostrophe tells one inside a word from a quotation mark.
func (j *joiner) isApostrophe(before string, mark rune, after string) bool {
	if mark != '\'' && mark != '’' || !isAlphanumeric(lastRune(before)) || !isLetter(firstRune(after)) {
		return false
	}
	before = strings.ToLower(before)
	elides := before == "o" || j.language != "en" && slices.Contains(elisions, before)
	return elides || slices.Contains(clitics, strings.ToLower(after))
}

// closers lists the marks that can close each kind of quotation.
var closers = map[rune]string{
	'"': `"”`, '“': `”"“`, '„': `“”"`, '”': `”`, '\'': `'’`, '‘': `’'`, '‚': `‘’'`, '«': "»", '»': "«»", '‹': "›", '›': "‹",
	'「': "」", '『': "』",
}

func (j *joiner) tieOfQuote(i int, mark rune) tie {
	const deepest = 8
	innermost := len(j.quotes) - 1
	closes := innermost >= 0 && strings.ContainsRune(closers[j.quotes[innermost]], mark)
	if closes {
		j.quotes = j.quotes[:innermost]
	}
	opens := !closes && j.opens(i, mark)
	if opens && len(j.quotes) < deepest {
		j.quotes = append(j.quotes, mark)
	}
	switch {
	case j.language == "fr" && (mark == '«' || mark == '»'):
		return loose
	case opens:
		return tiedRight
	}
	return tiedLeft
}

// opens judges a quotation mark that closes nothing in this line.
func (j *joiner) opens(i int, mark rune) bool {
	before, after := j.word(i-1), j.word(i+1)
	switch {
	case before == "":
		return true
	case after == "" || after == "," || after == "." || closers[mark] == "":
		return false
	case mark == '\'': // the dogs' bowls, and 4' wide
		return !strings.HasSuffix(before, "s") && !unicode.IsDigit(lastRune(before))
	case mark == '“':
		return j.language != "de"
	case mark == '”':
		return j.language == "sv" || j.language == "fi"
	}
	return true
}

func (j *joiner) tieOfMark(before string, mark rune, after string) tie {
	afterDigit, beforeDigit := unicode.IsDigit(lastRune(before)), unicode.IsDigit(firstRune(after))
	switch {
	case mark == ':' && afterDigit && beforeDigit && len(before) <= 2 && len(after) == 2: // 7:30
		return tiedBoth
	case mark == ':' && after == "/", mark == '/', mark == '_':
		return tiedBoth
	case j.language == "fr" && strings.ContainsRune("?!:;%", mark), j.language == "de" && mark == '%':
		return loose
	case strings.ContainsRune(",?!:;%…°®™،؛؟।", mark), unicode.Is(unicode.Pe, mark):
		return tiedLeft
	case mark == '¿', mark == '¡', mark == '#', unicode.Is(unicode.Ps, mark):
		return tiedRight
	case unicode.Is(unicode.Sc, mark) && beforeDigit && (j.language == "en" || !afterDigit):
		return tiedRight
	}
	return loose
}

// areUnspaced reports whether two words meet in Chinese or Japanese.
func areUnspaced(before, word string) bool {
	isWide := func(r rune) bool {
		return 0x3000 <= r && r <= 0x30ff || 0xff00 <= r && r <= 0xff9f || r > 0x3000 && unicode.Is(unicode.Han, r)
	}
	return isWide(lastRune(before)) && isWide(firstRune(word))
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}
