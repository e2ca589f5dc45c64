// Package mapped gives access to model files without parsing them. The files
// are little-endian, as is every processor that we support.
package mapped

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
	"unsafe"

	"github.com/edsrzf/mmap-go"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A File is the read-only contents of a file.
type File struct {
	Data    []byte
	mapping mmap.MMap
	file    *os.File // kept open, to see whether it changes
	opened  os.FileInfo
}

// Open maps a file into memory. A pipe cannot be mapped, and is read instead.
func Open(path string) (*File, error) {
	data, found := peeked.LoadAndDelete(path)
	if found {
		return &File{Data: data.([]byte)}, nil
	}
	file, err := textio.OpenFile(path)
	if err != nil {
		return nil, err
	}
	f := &File{file: file}
	if err := f.load(); err != nil {
		file.Close()
		return nil, textio.FileError(textio.Name(path), err)
	}
	if f.mapping == nil {
		return f, file.Close()
	}
	watch(f)
	return f, nil
}

// peeked holds what Peek has read from each pipe, by its path.
var peeked sync.Map

// Peek is Open, but leaves a pipe's contents for the next Open too.
func Peek(path string) (*File, error) {
	f, err := Open(path)
	if err == nil && textio.IsPipe(path) {
		peeked.Store(path, slices.Clone(f.Data))
	}
	return f, err
}

func (f *File) load() (err error) {
	f.opened, err = f.file.Stat()
	switch {
	case err != nil:
	case f.opened.Mode().IsRegular() && f.opened.Size() > 0:
		f.mapping, err = mmap.Map(f.file, mmap.RDONLY, 0)
		f.Data = f.mapping
	case f.opened.Mode()&os.ModeDevice != 0:
		err = errors.New("is a device, not a file") // which may never end
	default:
		f.Data, err = io.ReadAll(f.file)
	}
	return err
}

// ReadAt copies a part of the file. Unlike a read of Data, that adds nothing to the memory of the process.
func (f *File) ReadAt(p []byte, offset int64) (int, error) {
	if f.mapping == nil {
		return bytes.NewReader(f.Data).ReadAt(p, offset)
	}
	return f.file.ReadAt(p, offset)
}

// Close unmaps the file. Data, and every view of it, must not be used afterwards.
func (f *File) Close() error {
	if f == nil || f.mapping == nil {
		return nil
	}
	unwatch(f)
	return errors.Join(f.mapping.Unmap(), f.file.Close())
}

// View returns data as values of a type that holds no pointers, without copying.
func View[T any](data []byte) []T {
	var value T
	if len(data) < int(unsafe.Sizeof(value)) {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&data[0])), uintptr(len(data))/unsafe.Sizeof(value))
}

// Bytes is the inverse of View.
func Bytes[T any](values []T) []byte {
	if len(values) == 0 {
		return nil
	}
	return unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), uintptr(len(values))*unsafe.Sizeof(values[0]))
}
