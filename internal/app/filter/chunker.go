package filter

import (
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/shortlist-mt/shortlist/internal/format/form"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

const (
	// Chunks start small, so that a short input is still shared among the
	// workers, and grow to a size whose records stay in the cache.
	firstChunkBytes = 16 << 10
	maxChunkBytes   = 256 << 10

	// lineCost counts a line's record into its size, which bounds a chunk of empty sentences.
	lineCost = 32

	// After this long without input, the lists that are complete go ahead.
	patience = 100 * time.Millisecond

	// A list may have so many bytes for each hypothesis that it may have.
	bytesPerHypothesis = 1000

	// A list of this size may be why the memory ran out.
	largeListBytes = 4 << 20
)

// A chunk is the lines of some whole lists, on their way to a worker.
type chunk struct {
	lines         []string // one for each record
	numbers       []int    // of those lines in the file
	file          string
	syntax        form.Syntax
	recordsBefore int   // in all files, to number plain text
	offset        int64 // bytes read so far, in all files
	err           error // what stopped the reading after these lines
	last          bool
	awaited       bool // a blank line of a live stream follows these

	turn, done chan struct{} // closed when the chunk before, and this one, are written
}

// A chunker cuts the input between lists, looking at as few lines as it can.
type chunker struct {
	*run
	liveness
	file    *form.File // the one being read
	next    chunk      // gathers lines
	size    int        // of next
	target  int        // how much it grows before the next cut
	cutAt   int        // the size at which that comes
	largest int        // the size of the largest list so far

	// These are kept only for BatchLists.
	lists  int // begun in next
	lastID record.ID

	json   record.Parser
	record record.Record
}

func (r *run) read(paths []string, given form.Syntax) {
	defer close(r.chunks)
	c := chunker{run: r, target: firstChunkBytes, cutAt: firstChunkBytes}
	c.next.turn = make(chan struct{})
	close(c.next.turn)
	var err error
	for i := 0; i < len(paths) && err == nil; i++ {
		err = c.readFile(paths[i], given)
	}
	c.next.err = err
	c.next.last = true
	c.send(len(c.next.lines))
}

func (c *chunker) readFile(path string, given form.Syntax) error {
	in, err := textio.Open(path)
	if err != nil {
		return err
	}
	c.file = form.NewFile(in.Name, given, c.add)
	c.next.file = in.Name
	c.liveness = liveness{isPipe: in.Size == 0}
	earlierFiles := c.next.offset
	blocks := c.readAhead(in)
	for b := c.await(blocks); b.lines != nil; b = c.await(blocks) {
		// Progress spreads a block's bytes over its lines, which slow work takes one by one.
		c.next.offset = earlierFiles + b.start
		lineBytes := (b.end - b.start) / int64(len(b.lines))
		for _, line := range b.lines {
			c.next.offset += lineBytes
			if err := c.file.Add(line); err != nil {
				c.next.lines = nil // parsing a list that is too long would only take memory
				return err
			}
			c.noteLine(line)
		}
	}
	if in.Err() != nil {
		return in.Err()
	}
	c.next.offset = earlierFiles + in.Offset()
	if err := c.file.End(); err != nil {
		return err
	}
	c.send(len(c.next.lines))
	return nil
}

// await returns the next block, which has no lines at the end.
func (c *chunker) await(blocks <-chan block) block {
	select {
	case b := <-blocks:
		return b
	case <-time.After(patience):
		c.notePause()
		return <-blocks
	}
}

// add takes a record's line.
func (c *chunker) add(line string, number int) error {
	c.next.syntax = c.file.Syntax
	c.next.lines = append(c.next.lines, line)
	c.next.numbers = append(c.next.numbers, number)
	c.size += len(line) + lineCost
	if c.BatchLists > 0 {
		c.cutByLists()
	}
	if c.size < c.cutAt {
		return nil
	}
	c.send(c.lastBoundary())
	c.target = min(c.target+c.target/4, maxChunkBytes)
	c.cutAt = c.size + c.target
	if err := c.checkOpenList(); err != nil {
		return textio.LineErrorf(c.next.file, number, "%w", err)
	}
	return nil
}

// checkOpenList bounds what is left after a cut, which is a single list.
func (c *chunker) checkOpenList() error {
	if len(c.next.lines) > c.MaxListSize {
		return form.TooLong(c.MaxListSize)
	}
	allowed := max(c.MaxListSize, form.DefaultMaxListSize)
	if c.size/bytesPerHypothesis > allowed {
		return fmt.Errorf("the list is larger than %d MB; if its ids are right, raise --max-list-size",
			allowed*bytesPerHypothesis/1e6)
	}
	if c.size > max(c.largest, largeListBytes) {
		c.largest = c.size
		c.cmd.IfOutOfMemory("the list that starts at %s:%d has %d MB or more; shorten it",
			c.next.file, c.next.numbers[0], c.size/1e6)
	}
	return nil
}

// cutByLists sends BatchLists lists as soon as they are whole: a line of plain text at
// once, and any other list when the next begins.
func (c *chunker) cutByLists() {
	count := len(c.next.lines)
	if c.next.syntax.Form == form.Text {
		if count >= c.BatchLists {
			c.send(count)
		}
		return
	}
	id, ok := c.idAt(count - 1)
	if count == 1 || !ok || id != c.lastID {
		c.lists++
	}
	c.lastID = id
	if c.lists > c.BatchLists {
		c.send(count - 1)
	}
}

// lastBoundary returns the index of the line that starts the last list so far.
func (c *chunker) lastBoundary() int {
	count := len(c.next.lines)
	if c.next.syntax.Form == form.Text || count == 0 {
		return count
	}
	// Lines of one list lie together, so the start of the last can be bisected.
	// If they do not, or one is malformed, any cut will do: a worker finds the fault.
	lastID, ok := c.idAt(count - 1)
	if !ok {
		return count
	}
	inLast := func(i int) bool {
		id, ok := c.idAt(i)
		return ok && id == lastID
	}
	if inLast(0) {
		return 0
	}
	return sort.Search(count-1, inLast)
}

func (c *chunker) idAt(i int) (record.ID, bool) {
	err := c.next.syntax.Parse(&c.json, c.next.lines[i], 0, &c.record)
	return c.record.ID, err == nil
}

// send passes the first count lines to a worker and keeps the rest.
func (c *chunker) send(count int) {
	if count == 0 && !c.next.last && !c.next.awaited {
		return
	}
	sent := c.next
	sent.lines, c.next.lines = split(sent.lines, count)
	sent.numbers, c.next.numbers = split(sent.numbers, count)
	sent.done = make(chan struct{})
	c.next.turn = sent.done
	c.next.recordsBefore += count
	c.lists = min(1, len(c.next.lines))
	for _, line := range sent.lines {
		c.size -= len(line) + lineCost
	}
	select {
	case c.chunks <- sent:
	case <-c.stopped:
	}
}

// split copies the tail to where it has room to grow as long as s was.
func split[T any](s []T, count int) (head, tail []T) {
	return s[:count], append(slices.Grow([]T(nil), len(s)), s[count:]...)
}
