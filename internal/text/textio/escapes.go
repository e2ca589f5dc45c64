package textio

import "strings"

var (
	escaper = strings.NewReplacer("&", "&amp;", "|", "&#124;", "<", "&lt;", ">", "&gt;", "'", "&apos;", `"`, "&quot;",
		"[", "&#91;", "]", "&#93;")

	// Moses once wrote the last three.
	unescaper = strings.NewReplacer("&amp;", "&", "&#124;", "|", "&lt;", "<", "&gt;", ">", "&apos;", "'", "&quot;", `"`,
		"&#91;", "[", "&#93;", "]", "&bar;", "|", "&bra;", "[", "&ket;", "]")
)

// Escape writes the characters that Moses reserves as its tokeniser does.
func Escape(text string) string { return escaper.Replace(text) }

// Unescape undoes Moses' escapes.
func Unescape(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return unescaper.Replace(text)
}
