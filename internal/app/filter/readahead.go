package filter

import "github.com/shortlist-mt/shortlist/internal/text/textio"

// A block is the lines that one read gave, and where they lie in the file on disk.
type block struct {
	lines      []string
	start, end int64
}

// readAhead reads and decompresses beside the rest of the work.
func (r *run) readAhead(in *textio.Reader) <-chan block {
	ahead := 8
	if r.BatchLists > 0 {
		ahead = 0
	}
	blocks := make(chan block, ahead)
	go func() {
		defer close(blocks)
		defer in.Close()
		var b block
		for lines := in.Block(); lines != nil; lines = in.Block() {
			b = block{lines: lines, start: b.end, end: in.Offset()}
			select {
			case blocks <- b:
			case <-r.stopped:
				return
			}
		}
	}()
	return blocks
}
