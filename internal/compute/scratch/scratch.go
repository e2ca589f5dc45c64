// Package scratch makes temporary files that go however the program ends.
package scratch

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// A File is only appended to, and can be read anywhere once it is flushed.
// A write that fails makes all later ones fail, so Flush's error is enough.
type File struct {
	*bufio.Writer
	file *os.File
	size int64 // that has reached the file
}

// BufferBytes is the memory of a File, and of each of its readers.
const BufferBytes = 256 << 10

// New returns an empty file in $TMPDIR.
func New() (*File, error) {
	file, err := os.CreateTemp("", "shortlist")
	if err != nil {
		return nil, explained(err)
	}
	os.Remove(file.Name())
	f := &File{file: file}
	f.Writer = bufio.NewWriterSize(appender{f}, BufferBytes)
	return f, nil
}

type appender struct{ *File }

func (a appender) Write(p []byte) (int, error) {
	n, err := a.file.Write(p)
	a.size += int64(n)
	return n, explained(err)
}

// Size returns how many bytes have been written.
func (f *File) Size() int64 { return f.size + int64(f.Buffered()) }

// ReadAt implements [io.ReaderAt].
func (f *File) ReadAt(p []byte, offset int64) (int, error) { return f.file.ReadAt(p, offset) }

// Rewind flushes the file, and returns a reader of all that it has so far.
func (f *File) Rewind() (*bufio.Reader, error) {
	err := f.Flush()
	return bufio.NewReaderSize(io.NewSectionReader(f, 0, f.size), BufferBytes), err
}

// Close frees the file's space. It does nothing to a nil file.
func (f *File) Close() error {
	if f == nil {
		return nil
	}
	defer os.Remove(f.file.Name()) // Windows removes no file that is open
	return f.file.Close()
}

func explained(err error) error {
	if err == nil {
		return nil
	}
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		err = fault.Err
	}
	return fmt.Errorf("a temporary file in %s: %w; set TMPDIR to a directory with room for it", os.TempDir(), err)
}
