package session

import (
	"io"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/store/atomicfile"
)

// An output is written late in a run, but must show at its start that it can be.
type output struct {
	path   string
	stream io.Writer // a pipe or the like, which is opened only once; else nil
}

func openOutput(path string) (*output, error) {
	if err := cli.Claim(path); err != nil {
		return nil, err
	}
	file, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	if atomicfile.IsStream(path) {
		return &output{path, file}, nil
	}
	file.Discard()
	return &output{path: path}, nil
}

// write replaces a file, and adds to a stream.
func (o *output) write(write func(io.Writer) error) error {
	if o.stream != nil {
		return write(o.stream)
	}
	return cli.WriteFile(o.path, write)
}
