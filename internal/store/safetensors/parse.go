package safetensors

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
)

// ErrForeign means that the data is not a safetensors file at all.
var ErrForeign = errors.New("not a safetensors file")

// Parse reads the header of data, which the tensors go on sharing. Call
// [File.Verify] once the metadata has shown that the file is one of ours.
func Parse(data []byte) (*File, error) {
	if len(data) < 10 || data[8] != '{' || binary.LittleEndian.Uint64(data) > maxHeader {
		return nil, ErrForeign
	}
	bodyStart := 8 + int(binary.LittleEndian.Uint64(data))
	if bodyStart > len(data) {
		return nil, errors.New("it is cut off in its header")
	}
	f, err := parseHeader(string(data[8:bodyStart]))
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(f.tensors)) {
		t := f.tensors[name]
		if err := t.locate(data, bodyStart); err != nil {
			return nil, fmt.Errorf("%q: %w", name, err)
		}
		f.tensors[name] = t
	}
	return f, nil
}

func parseHeader(text string) (*File, error) {
	var parser jsontext.Parser
	header := parser.Parse(text)
	if parser.Err() != nil {
		return nil, errors.New("its header is not JSON")
	}
	f := New(map[string]string{})
	header.Field(metadataKey).EachField(func(key string, value jsontext.Value) { f.Metadata[key] = value.Text() })
	header.EachField(func(name string, entry jsontext.Value) {
		if name == metadataKey {
			return
		}
		t := tensor{Type: entry.Field("dtype").Text(), Shape: jsontext.All(entry.Field("shape"), jsontext.Value.Count)}
		offsets := jsontext.All(entry.Field("data_offsets"), jsontext.Value.Count)
		if len(offsets) != len(t.Offsets) {
			parser.Failf(name, "%.80q has no two offsets", name)
		}
		copy(t.Offsets[:], offsets)
		f.tensors[name] = t
	})
	if err := parser.Err(); err != nil {
		return nil, fmt.Errorf("its header is malformed: %w", err)
	}
	return f, nil
}

// locate finds t's bytes in the file, whose tensors begin at bodyStart.
func (t *tensor) locate(file []byte, bodyStart int) error {
	body := file[bodyStart:]
	from, to := t.Offsets[0], t.Offsets[1]
	if to < from || to > len(body) {
		return fmt.Errorf("it should lie at bytes %d to %d of %d; is the file cut off?", from, to, len(body))
	}
	size, known := elementSizes[t.Type]
	if !known {
		return nil // another program's file, as its metadata will show
	}
	length := float64(size) // cannot overflow, whatever the header claims
	for _, n := range t.Shape {
		length *= float64(n)
	}
	if length != float64(to-from) {
		return fmt.Errorf("its shape %v does not fit its bytes", t.Shape)
	}
	t.data, t.start = body[from:to], bodyStart+from
	return nil
}
