package selection

import (
	"io"
	"iter"

	"github.com/shortlist-mt/shortlist/internal/compute/scratch"
)

// Lines is a text that can be ranged over more than once. An error comes last.
type Lines = iter.Seq2[string, error]

// Replay makes Lines of a text that can be read only once, such as a pipe, by
// copying it to a temporary file during the first pass, which must be complete.
func Replay(once iter.Seq2[string, error]) (Lines, io.Closer, error) {
	copied, err := scratch.New()
	if err != nil {
		return nil, nil, err
	}
	started := false
	record := func(yield func(string, error) bool) {
		for line, err := range once {
			copied.WriteString(line)
			copied.WriteByte('\n')
			if !yield(line, err) {
				return
			}
		}
	}
	return func(yield func(string, error) bool) {
		if started {
			replay(copied, yield)
		} else {
			started = true
			record(yield)
		}
	}, copied, nil
}

func replay(copied *scratch.File, yield func(string, error) bool) {
	in, err := copied.Rewind()
	for err == nil {
		var line string
		line, err = in.ReadString('\n')
		if err == nil && !yield(line[:len(line)-1], nil) {
			return
		}
	}
	if err != io.EOF {
		yield("", err)
	}
}
