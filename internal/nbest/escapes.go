package nbest

import "strings"

// The escapes of Moses' tokeniser, and three that it once wrote.
var unescaper = strings.NewReplacer("&amp;", "&", "&#124;", "|", "&lt;", "<", "&gt;", ">", "&apos;", "'", "&quot;", `"`,
	"&#91;", "[", "&#93;", "]", "&bar;", "|", "&bra;", "[", "&ket;", "]")

// Unescape undoes Moses' escapes.
func Unescape(text string) string { return unescaper.Replace(text) }
