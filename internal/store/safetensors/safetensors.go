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

// ErrForeign means that the data is not a safetensors file at all.
var ErrForeign = errors.New("not a safetensors file")

var elementSizes = map[string]int{"U8": 1, "I32": 4, "F32": 4, "I64": 8, "F64": 8}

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
	return mapped.View[T](t.data), t.Shape, nil
}

// Write writes f with a checksum. The widest types go first, so that all are aligned.
func (f *File) Write(w io.Writer) error {
	names := slices.Sorted(maps.Keys(f.tensors))
	slices.SortStableFunc(names, func(a, b string) int {
		return cmp.Compare(elementSizes[f.tensors[b].Type], elementSizes[f.tensors[a].Type])
	})
	f.Metadata[checksumKey] = f.checksum()
	entries, offset := map[string]any{metadataKey: f.Metadata}, 0
	for _, name := range names {
		t := f.tensors[name]
		t.Offsets = [2]int{offset, offset + len(t.data)}
		entries[name], offset = t, t.Offsets[1]
	}
	header, err := json.Marshal(entries)
	if err != nil {
		return err
	}
	header = append(header, bytes.Repeat([]byte{' '}, -len(header)&7)...)
	if _, err := w.Write(append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...)); err != nil {
		return err
	}
	for _, name := range names {
		if _, err := w.Write(f.tensors[name].data); err != nil {
			return err
		}
	}
	return nil
}

// Parse reads the header of data, which the tensors go on sharing. Call
// [File.Verify] once the metadata has shown that the file is one of ours.
func Parse(data []byte) (*File, error) {
	if len(data) < 10 || data[8] != '{' || binary.LittleEndian.Uint64(data) > maxHeader {
		return nil, ErrForeign
	}
	length, data := int(binary.LittleEndian.Uint64(data)), data[8:]
	if length > len(data) {
		return nil, errors.New("it is cut off in its header")
	}
	var entries map[string]json.RawMessage
	if json.Unmarshal(data[:length], &entries) != nil {
		return nil, errors.New("its header is not JSON")
	}
	f := New(nil)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		var err error
		if name == metadataKey {
			err = json.Unmarshal(entries[name], &f.Metadata)
		} else {
			f.tensors[name], err = parseTensor(entries[name], data[length:], length)
		}
		if err != nil {
			return nil, fmt.Errorf("%q: %w", name, err)
		}
	}
	return f, nil
}

func parseTensor(entry, body []byte, bodyOffset int) (t tensor, err error) {
	if json.Unmarshal(entry, &t) != nil {
		return t, errors.New("its header entry is malformed")
	}
	from, to := t.Offsets[0], t.Offsets[1]
	if from < 0 || to < from || to > len(body) {
		return t, fmt.Errorf("it should lie at bytes %d to %d of %d; is the file cut off?", from, to, len(body))
	}
	size, known := elementSizes[t.Type]
	if !known {
		return t, nil // another program's file, as its metadata will show
	}
	length := float64(size) // cannot overflow, whatever the header claims
	for _, n := range t.Shape {
		length *= float64(n)
	}
	if length != float64(to-from) || (bodyOffset+from)%size != 0 || slices.ContainsFunc(t.Shape, func(n int) bool { return n < 0 }) {
		return t, fmt.Errorf("its shape %v does not fit its bytes", t.Shape)
	}
	t.data = body[from:to]
	return t, nil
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
