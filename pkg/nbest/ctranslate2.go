package nbest

import (
	"strings"

	"github.com/shortlist-mt/shortlist/internal/format/moses"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// readCTranslate2 reads what its translation and its scoring of files write.
func readCTranslate2(r *reading) error {
	return readCounted(r, "[score |||] text [||| token scores]", func(line string) (c countedLine) {
		c.score, c.text, c.scored = strings.Cut(line, moses.Separator)
		if !c.scored {
			return countedLine{text: line, foreign: endsInScore(line)}
		}
		c.text, c.extra, c.hasExtra = strings.Cut(c.text, moses.Separator)
		c.text = textio.TrimMarkers(c.text) // scoring writes the end mark that it scored
		return c
	})
}

// endsInScore recognises OpenNMT's lines.
func endsInScore(line string) bool {
	_, last, tabbed := strings.Cut(line, "\t")
	if !tabbed {
		return false
	}
	_, err := record.ParseNumber(textio.Trim(last))
	return err == nil
}
