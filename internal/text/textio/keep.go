package textio

import (
	"fmt"
	"io"
	"os"
	"sync"
)

// kept holds the copy of each pipe that Keep has read, by its path.
var kept sync.Map

// Keep lets Open read each of the paths more than once, by copying the pipes among them to disk.
func Keep(paths ...string) error {
	for _, path := range paths {
		_, done := kept.Load(path)
		if done || !IsPipe(path) {
			continue
		}
		if err := keep(path); err != nil {
			return err
		}
	}
	return nil
}

func keep(path string) error {
	pipe, err := OpenFile(path)
	if err != nil {
		return err
	}
	defer pipe.Close()
	var size int64
	file, err := os.CreateTemp("", "shortlist")
	if err == nil {
		os.Remove(file.Name()) // without a name, it goes however the program ends
		size, err = io.Copy(file, pipe)
	}
	if err != nil {
		return fmt.Errorf("keeping a copy of %w; name a file, or set TMPDIR to a folder with room",
			FileError(Name(path), err))
	}
	kept.Store(path, io.NewSectionReader(file, 0, size))
	return nil
}

// reopen returns a reader of the copy that Keep made, or nil.
func reopen(path string) *Reader {
	value, found := kept.Load(path)
	if !found {
		return nil
	}
	whole := value.(*io.SectionReader)
	r := NewReader(io.NewSectionReader(whole.Outer()), Name(path))
	r.Size = whole.Size()
	return r
}
