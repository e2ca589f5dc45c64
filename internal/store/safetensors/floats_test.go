package safetensors

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"testing"
)

// The header's length is odd, as GPT-2's is, so nothing is aligned.
func TestFloatsOfEachType(t *testing.T) {
	const header = `{"h":{"dtype":"F16","shape":[2,3],"data_offsets":[0,12]},` +
		`"b":{"dtype":"BF16","shape":[2],"data_offsets":[12,16]},"f":{"dtype":"F32","shape":[1],"data_offsets":[16,20]}} `
	data := append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...)
	data, _ = binary.Append(data, binary.LittleEndian,
		[]uint16{0x3c00, 0xc000, 0x7bff, 0x8001, 0x0400, 0x7c00, 0x3f80, 0xc049, 0, 0x3fc0})
	f, err := Parse(data)
	if err != nil || len(header)%2 == 0 {
		t.Fatal(err, len(header))
	}
	for _, c := range []struct {
		name  string
		shape []int
		first int
		want  []float32
	}{
		{"h", []int{2, 3}, 1, []float32{-2, 65504, -0x1p-24, 0x1p-14, float32(math.Inf(1))}},
		{"b", []int{2}, 0, []float32{1, -3.140625}},
		{"f", []int{1}, 0, []float32{1.5}},
	} {
		got := make([]float32, len(c.want))
		tensor, err := f.Floats(bytes.NewReader(data), c.name, c.shape...)
		if err != nil || tensor.Read(got, c.first) != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v (error: %v), want %v", c.name, got, err, c.want)
		}
	}
	if _, _, err := Get[float32](f, "f", 1); err == nil {
		t.Error("Get gave a view that is not aligned")
	}
}
