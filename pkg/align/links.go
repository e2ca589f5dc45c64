// Package align links the words of sentences to those of their translations.
package align

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A Link joins a source word to a target word. Both are positions, from 0.
type Link struct{ Source, Target int }

// ParseLinks reads links in Pharaoh's form, "0-0 2-1", and keeps their order.
func ParseLinks(text string) ([]Link, error) {
	words := textio.AppendWords(nil, text)
	links := make([]Link, len(words))
	for i, word := range words {
		link, ok := parseLink(word, "-")
		if !ok {
			return nil, fmt.Errorf("%.40q is not a link; write a source and a target position from 0, as in 2-1", word)
		}
		links[i] = link
	}
	return links, nil
}

func parseLink(word, separator string) (link Link, ok bool) {
	before, after, _ := strings.Cut(word, separator)
	source, sourceErr := strconv.ParseUint(before, 10, 31)
	target, targetErr := strconv.ParseUint(after, 10, 31)
	return Link{int(source), int(target)}, sourceErr == nil && targetErr == nil
}

// AppendLinks appends links in Pharaoh's form, with no end of line.
func AppendLinks(dst []byte, links []Link) []byte {
	for i, link := range links {
		if i > 0 {
			dst = append(dst, ' ')
		}
		dst = strconv.AppendInt(dst, int64(link.Source), 10)
		dst = append(dst, '-')
		dst = strconv.AppendInt(dst, int64(link.Target), 10)
	}
	return dst
}
