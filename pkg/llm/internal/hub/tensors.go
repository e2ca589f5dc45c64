package hub

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
)

const weightsFile, indexFile = "model.safetensors", "model.safetensors.index.json"

// Tensors are a model's weights, in one file or several.
type Tensors struct {
	folder string
	shards []shard
}

type shard struct {
	path   string
	file   *mapped.File
	header *safetensors.File
}

// OpenTensors reads the headers of the weights' files, and leaves those open.
func (f Folder) OpenTensors() (*Tensors, error) {
	names, err := f.shardNames()
	if err != nil {
		return nil, err
	}
	t := &Tensors{folder: f.Path}
	for _, name := range names {
		s, err := f.openShard(name)
		if err != nil {
			t.Close()
			return nil, err
		}
		t.shards = append(t.shards, s)
	}
	return t, nil
}

func (f Folder) shardNames() ([]string, error) {
	if f.Has("adapter_config.json") {
		return nil, fmt.Errorf("%s: adapter_config.json is not supported; merge the adapter into its model", f.Path)
	}
	if f.Has(weightsFile) || !f.Has(indexFile) {
		return []string{weightsFile}, nil
	}
	names := map[string]bool{}
	err := f.ReadJSON(indexFile, func(parser *jsontext.Parser, index jsontext.Value) {
		index.Field("weight_map").EachField(func(tensor string, file jsontext.Value) {
			if !filepath.IsLocal(file.Text()) {
				parser.Failf(tensor, "%.80q is outside the model's folder; name the file alone", file.Text())
			}
			names[file.Text()] = true
		})
	})
	return slices.Sorted(maps.Keys(names)), err
}

func (f Folder) openShard(name string) (s shard, err error) {
	s.path, err = f.require(name)
	if err != nil {
		return s, err
	}
	s.header, s.file, err = mapped.OpenModel(s.path, func(data []byte) (*safetensors.File, error) {
		header, err := safetensors.Parse(data)
		if err != nil {
			return nil, fmt.Errorf("%w; fetch the file again (in a clone, with git lfs pull)", err)
		}
		return header, nil
	})
	return s, err
}

func (t *Tensors) find(name string) int {
	return slices.IndexFunc(t.shards, func(s shard) bool { return s.header.Has(name) })
}

// Has reports whether there is a tensor of that name.
func (t *Tensors) Has(name string) bool { return t.find(name) >= 0 }

// Floats returns a tensor, which must have that shape.
func (t *Tensors) Floats(name string, shape ...int) (safetensors.Floats, error) {
	const remedy = "use the weights that belong to config.json, not quantised"
	i := t.find(name)
	if i < 0 {
		return safetensors.Floats{}, fmt.Errorf("%s: the weights have no tensor %q; %s", t.folder, name, remedy)
	}
	s := t.shards[i]
	floats, err := s.header.Floats(s.file, name, shape...)
	if err != nil {
		return floats, fmt.Errorf("%s: %w; %s", s.path, err, remedy)
	}
	return floats, nil
}

// Close closes the files.
func (t *Tensors) Close() (err error) {
	for _, s := range t.shards {
		err = errors.Join(err, s.file.Close())
	}
	return err
}
