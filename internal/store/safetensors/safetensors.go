// Package safetensors reads and writes the safetensors format: the length of a
// JSON header, the header, and then each tensor's little-endian bytes.
package safetensors

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
)

const (
	metadataKey = "__metadata__"
	checksumKey = "crc32c"
	maxHeader   = 16 << 20
)

var elementSizes = map[string]int{"U8": 1, "F16": 2, "BF16": 2, "I32": 4, "F32": 4, "I64": 8, "F64": 8}

// A File is a set of named tensors, with some strings about them.
type File struct {
	Metadata map[string]string
	tensors  map[string]tensor
}

type tensor struct {
	Type    string `json:"dtype"`
	Shape   []int  `json:"shape"`
	Offsets [2]int `json:"data_offsets"`
	data    []byte
	start   int // of data in a parsed file
}

// An Element is a type that a tensor can hold.
type Element interface {
	uint8 | int32 | float32 | int64 | float64
}

func typeName[T Element]() string {
	switch any(T(0)).(type) {
	case uint8:
		return "U8"
	case int32:
		return "I32"
	case float32:
		return "F32"
	case int64:
		return "I64"
	}
	return "F64"
}

// New returns a file with no tensors.
func New(metadata map[string]string) *File {
	return &File{Metadata: metadata, tensors: map[string]tensor{}}
}

// Put adds values, without copying them. With no shape they are a vector.
func Put[T Element](f *File, name string, values []T, shape ...int) {
	if shape == nil {
		shape = []int{len(values)}
	}
	f.tensors[name] = tensor{Type: typeName[T](), Shape: shape, data: mapped.Bytes(values)}
}

// Has reports whether there is a tensor of that name.
func (f *File) Has(name string) bool { return f.tensors[name].Type != "" }

// Get returns a tensor that has so many dimensions, without copying it.
func Get[T Element](f *File, name string, dimensions int) (values []T, shape []int, err error) {
	t := f.tensors[name]
	if t.Type != typeName[T]() || len(t.Shape) != dimensions {
		return nil, nil, fmt.Errorf("it has no %d-dimensional %s tensor %q", dimensions, typeName[T](), name)
	}
	if t.start%elementSizes[t.Type] != 0 {
		return nil, nil, fmt.Errorf("%q is not aligned", name)
	}
	return mapped.View[T](t.data), t.Shape, nil
}

// Write writes f with a checksum. The widest types go first, so that all are aligned.
func (f *File) Write(w io.Writer) error {
	names := slices.Sorted(maps.Keys(f.tensors))
	slices.SortStableFunc(names, func(a, b string) int {
		return cmp.Compare(elementSizes[f.tensors[b].Type], elementSizes[f.tensors[a].Type])
	})
	f.Metadata[checksumKey] = f.checksum()
	entries := map[string]any{metadataKey: f.Metadata}
	offset := 0
	for _, name := range names {
		t := f.tensors[name]
		t.Offsets = [2]int{offset, offset + len(t.data)}
		entries[name] = t
		offset += len(t.data)
	}
	header, err := json.Marshal(entries)
	if err != nil {
		return err
	}
	header = append(header, bytes.Repeat([]byte{' '}, -len(header)&7)...)
	length := binary.LittleEndian.AppendUint64(nil, uint64(len(header)))
	if _, err := w.Write(append(length, header...)); err != nil {
		return err
	}
	for _, name := range names {
		if _, err := w.Write(f.tensors[name].data); err != nil {
			return err
		}
	}
	return nil
}

// Verify reports an error if f is not as it was written.
func (f *File) Verify() error {
	if f.Metadata[checksumKey] != f.checksum() {
		return errors.New("its checksum does not match")
	}
	return nil
}

func (f *File) checksum() string {
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	for _, key := range slices.Sorted(maps.Keys(f.Metadata)) {
		if key != checksumKey {
			fmt.Fprintln(sum, key, f.Metadata[key])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.tensors)) {
		fmt.Fprintln(sum, name, f.tensors[name].Shape)
		sum.Write(f.tensors[name].data)
	}
	return fmt.Sprintf("%08x", sum.Sum32())
}
