package tokenizer

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// spoken keeps what can be heard: words in lower case, without punctuation or Whisper's marks.
func spoken(text string) string {
	text = casing.Lower(dropWhisperMarks(text))
	out := make([]byte, 0, len(text))
	for word, rest := textio.NextWord(text); word != ""; word, rest = textio.NextWord(rest) {
		if isTag(word) {
			out = append(out, word...)
		} else {
			out = appendHeard(out, word)
		}
		out = endWord(out)
	}
	return textio.Trim(string(out))
}

// dropWhisperMarks puts a space for each of <|en|>, <|0.00|> and the like.
func dropWhisperMarks(text string) string {
	if !strings.Contains(text, "<|") {
		return text
	}
	pieces := strings.Split(text, "<|")
	for i := 1; i < len(pieces); i++ {
		mark, rest, closed := strings.Cut(pieces[i], "|>")
		if closed && textio.IsWord(mark) {
			pieces[i] = rest
		}
	}
	return strings.Join(pieces, " ")
}

// isTag recognises <unk> and <noise>, which must not pass for the words in them.
func isTag(word string) bool {
	return len(word) > 2 && word[0] == '<' && strings.IndexByte(word, '>') == len(word)-1
}

// appendHeard ends a word at any punctuation but that of "o'clock", "3.5", "1,000" and "7:30".
func appendHeard(out []byte, word string) []byte {
	previous := ' '
	for i, r := range word {
		_, size := utf8.DecodeRuneInString(word[i:])
		next := firstRune(word[i+size:])
		switch {
		case r == '\'' || r == '’' || r == 'ʼ':
			if isAlphanumeric(previous) && isLetter(next) {
				out = append(out, '\'')
			} else {
				out = endWord(out)
			}
		case isAlphanumeric(r) || isReadAloud(r):
			out = utf8.AppendRune(out, r)
		case strings.ContainsRune(".,:", r) && unicode.IsDigit(previous) && unicode.IsDigit(next):
			out = append(out, byte(r))
		case unicode.Is(unicode.Cf, r): // a soft hyphen or a joiner is inside a word
			continue
		default:
			out = endWord(out)
		}
		previous = r
	}
	return out
}

func isAlphanumeric(r rune) bool { return isLetter(r) || unicode.IsNumber(r) }

func isReadAloud(r rune) bool { return strings.ContainsRune("%&+@°", r) || unicode.Is(unicode.Sc, r) }

func endWord(out []byte) []byte {
	if len(out) == 0 || out[len(out)-1] == ' ' {
		return out
	}
	return append(out, ' ')
}
