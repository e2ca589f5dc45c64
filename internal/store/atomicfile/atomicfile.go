// Package atomicfile writes files that appear whole or not at all. It writes through
// links, and straight into pipes, devices and open descriptors.
package atomicfile

import (
	"bufio"
	"errors"
	"io"
	"os"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A File is written under a temporary name until Commit.
type File struct {
	file         *os.File
	path, target string // target is empty for a stream
}

// Create starts a file that will replace path.
func Create(path string) (f *File, err error) {
	f = &File{path: path}
	if IsStream(path) {
		f.file, err = openStream(path)
	} else {
		f.target = Target(path)
		f.file, err = createTemporary(f.target)
	}
	if err != nil {
		return nil, textio.FileError(path, err)
	}
	return f, nil
}

func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	if err != nil {
		err = textio.FileError(f.path, err)
	}
	return n, err
}

// Commit puts the file on disk, and then gives it its name.
func (f *File) Commit() (err error) {
	defer f.Discard()
	if f.target == "" {
		err = f.file.Close()
	} else {
		err = publish(f.file, f.target)
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	if err != nil {
		return textio.FileError(f.path, err)
	}
	return nil
}

// Discard drops what was written. After Commit it does nothing.
func (f *File) Discard() { discard(f.file) }

// Write makes the file at path from what write writes.
func Write(path string, write func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	buffered := bufio.NewWriter(f)
	if err := write(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return f.Commit()
}
