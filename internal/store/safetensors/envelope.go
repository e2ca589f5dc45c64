package safetensors

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// An Envelope is what every model file has around its tensors: a format, a version and a checksum.
type Envelope struct {
	Format, Version string
	Earlier         []string          // the versions that are still read, though no longer written
	Foreign         string            // what to say of a file of another format
	Relatives       map[string]string // what to say instead, by that format
}

// New returns a file of this format, with no tensors.
func (e Envelope) New() *File {
	return New(map[string]string{"format": e.Format, "version": e.Version})
}

// Load checks the envelope of data, and has decode make a model of its tensors, which go on sharing data.
func Load[M any](e Envelope, data []byte, decode func(*File) (*M, error)) (*M, error) {
	f, err := Parse(data)
	switch {
	case errors.Is(err, ErrForeign):
		return nil, errors.New(e.Foreign)
	case err != nil:
		return nil, damaged(err)
	case f.Metadata["format"] != e.Format:
		return nil, errors.New(cmp.Or(e.Relatives[f.Metadata["format"]], e.Foreign))
	case f.Metadata["version"] != e.Version && !slices.Contains(e.Earlier, f.Metadata["version"]):
		return nil, fmt.Errorf("the model is in format %q, and this program reads format %s; use a newer Shortlist",
			f.Metadata["version"], e.Version)
	}
	if err := f.Verify(); err != nil {
		return nil, damaged(err)
	}
	model, err := decode(f)
	if err != nil {
		return nil, damaged(err)
	}
	return model, nil
}

func damaged(cause error) error {
	return fmt.Errorf("the model is damaged: %w; copy or train it again", cause)
}
