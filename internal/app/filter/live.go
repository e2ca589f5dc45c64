package filter

import (
	"github.com/shortlist-mt/shortlist/internal/format/form"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A pipe that pauses after a blank line is live: its writer is waiting for an answer. From then on, every blank
// line ends a list at once. Stored data does not pause, so its blank lines mean nothing, wherever they stand.
type liveness struct {
	isPipe     bool
	afterBlank bool // the latest line was blank, and lay between records
	live       bool
}

// noteLine follows each line of the input.
func (c *chunker) noteLine(line string) {
	ofRecords := c.file.Form == form.JSONL || c.file.Form == form.Moses
	c.afterBlank = c.isPipe && ofRecords && textio.Trim(line) == ""
	if c.afterBlank && c.live {
		c.endLists(len(c.next.lines))
	}
}

// notePause sends the lists that are complete.
func (c *chunker) notePause() {
	if c.live || !c.afterBlank {
		c.send(c.lastBoundary())
		return
	}
	c.live = true
	for i := 1; i < len(c.next.lines); i++ {
		followsBlank := c.next.numbers[i] > c.next.numbers[i-1]+1
		if followsBlank {
			c.endLists(i)
			i = 0
		}
	}
	c.endLists(len(c.next.lines))
}

// endLists sends the first count lines, which a blank line followed.
func (c *chunker) endLists(count int) {
	c.next.awaited = true
	c.send(count)
	c.next.awaited = false
}
