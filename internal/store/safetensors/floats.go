package safetensors

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
)

// Floats is a tensor of another program's file, which need not be aligned, and is read in parts as float32.
type Floats struct {
	file io.ReaderAt
	tensor
}

// Floats returns a tensor of that shape. It will be read from file, which holds what f was parsed from.
func (f *File) Floats(file io.ReaderAt, name string, shape ...int) (Floats, error) {
	t := f.tensors[name]
	switch {
	case !f.Has(name):
		return Floats{}, fmt.Errorf("there is no tensor %q", name)
	case t.Type != "F32" && t.Type != "F16" && t.Type != "BF16":
		return Floats{}, fmt.Errorf("%q is of type %.20s, not F32, F16 or BF16", name, t.Type)
	case !slices.Equal(t.Shape, shape):
		return Floats{}, fmt.Errorf("%q has the shape %v, not %v", name, t.Shape, shape)
	}
	return Floats{file, t}, nil
}

// Read fills dst with the values from first on.
func (t Floats) Read(dst []float32, first int) error {
	size := elementSizes[t.Type]
	// Narrow values go to the end of dst, where widening reaches each only after it has been read.
	raw := mapped.Bytes(dst)[(4-size)*len(dst):]
	if _, err := t.file.ReadAt(raw, int64(t.start+first*size)); err != nil {
		return err
	}
	switch t.Type {
	case "BF16":
		for i := range dst {
			dst[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(raw[2*i:])) << 16)
		}
	case "F16":
		for i := range dst {
			dst[i] = widen(binary.LittleEndian.Uint16(raw[2*i:]))
		}
	}
	return nil
}

// widen converts an IEEE half, which has 5 bits of exponent and 10 of fraction.
func widen(half uint16) float32 {
	sign, rest := uint32(half>>15)<<31, uint32(half&0x7fff)
	switch rest >> 10 {
	case 0:
		return math.Float32frombits(sign | math.Float32bits(float32(rest)*0x1p-24))
	case 31:
		return math.Float32frombits(sign | 0xff<<23 | rest<<13)
	}
	return math.Float32frombits(sign | (rest<<13 + (127-15)<<23))
}
