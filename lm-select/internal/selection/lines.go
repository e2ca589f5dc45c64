package selection

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"os"
)

// Lines is a text that can be ranged over more than once. An error comes last.
type Lines = iter.Seq2[string, error]

// Replay makes Lines of a text that can be read only once, such as a pipe, by
// copying it to a temporary file during the first pass, which must be complete.
func Replay(once iter.Seq2[string, error]) (Lines, io.Closer, error) {
	copied, err := newSpool()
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
			copied.lines(yield)
		} else {
			started = true
			record(yield)
		}
	}, copied, nil
}

// A spool is a temporary file. Errors in writing show when it is rewound.
type spool struct {
	*bufio.Writer
	file *os.File
}

func newSpool() (*spool, error) {
	file, err := os.CreateTemp("", "lm-select")
	if err != nil {
		return nil, spoolError(err)
	}
	os.Remove(file.Name()) // without a name, it goes however the program ends
	return &spool{bufio.NewWriter(file), file}, nil
}

func (s *spool) Close() error {
	defer os.Remove(s.file.Name()) // Windows removes no file that is open
	return s.file.Close()
}

func (s *spool) rewind() (*bufio.Reader, error) {
	if err := s.Flush(); err != nil {
		return nil, spoolError(err)
	}
	_, err := s.file.Seek(0, io.SeekStart)
	return bufio.NewReader(s.file), err
}

func (s *spool) lines(yield func(string, error) bool) {
	in, err := s.rewind()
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

func spoolError(err error) error {
	return fmt.Errorf("%w; set TMPDIR to a directory with room for a temporary file", err)
}
