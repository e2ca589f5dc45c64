package nbest

import (
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// readCTranslate2 reads what its translation and its scoring of files write.
func readCTranslate2(r *reading) error {
	return readCounted(r, "[score |||] text [||| token scores]", func(line string) (c countedLine) {
		if c.score, c.text, c.scored = strings.Cut(line, Separator); !c.scored {
			_, last, _ := strings.Cut(line, "\t")
			return countedLine{text: line, foreign: last != "" && isNumber(textio.Trim(last))}
		}
		c.text, c.extra, c.hasExtra = strings.Cut(c.text, Separator)
		c.text = textio.TrimMarkers(c.text) // scoring writes the end mark that it scored
		return c
	})
}
