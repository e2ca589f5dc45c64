package nbest

import (
	"strings"

	"github.com/shortlist-mt/shortlist/internal/format/moses"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// readOpenNMT reads what OpenNMT-py's translation writes.
func readOpenNMT(r *reading) error {
	return readCounted(r, "text [||| alignment] [tab score]", func(line string) (c countedLine) {
		c.text, c.score, _ = strings.Cut(line, "\t")
		c.scored = textio.Trim(c.score) != ""
		c.text, c.extra, c.hasExtra = strings.Cut(c.text, moses.Separator)
		c.foreign = !moses.IsAlignment(c.extra)
		return c
	})
}
