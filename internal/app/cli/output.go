package cli

import (
	"cmp"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"

	"github.com/shortlist-mt/shortlist/internal/store/atomicfile"
	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// WriteFile makes a file, whole or not at all, from what write writes. If its
// name ends in .gz, it is compressed. The writer is not buffered.
func WriteFile(path string, write func(io.Writer) error) error {
	extension := textio.Compression(path)
	if extension != "" && extension != ".gz" {
		return Usagef("%s: Shortlist compresses only to .gz; for %s, pass the output through the compressor",
			path, extension)
	}
	if err := Claim(path); err != nil {
		return err
	}
	file, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	if extension == "" {
		err = write(checked{file})
	} else {
		compressed := gzip.NewWriter(checked{file})
		err = write(compressed)
		if err == nil {
			err = compressed.Close()
		}
	}
	if err := cmp.Or(mapped.Changed(), err); err != nil {
		return err
	}
	return file.Commit()
}

// checked passes on nothing that may have come from a model that has changed.
type checked struct{ io.Writer }

func (c checked) Write(p []byte) (int, error) {
	if err := mapped.Changed(); err != nil {
		return 0, err
	}
	return c.Writer.Write(p)
}

// standardOutput names itself in errors.
type standardOutput struct{}

func (standardOutput) Write(p []byte) (int, error) {
	n, err := checked{os.Stdout}.Write(p)
	if err != nil {
		err = textio.FileError("standard output", err)
	}
	return n, err
}

// Uncompressed returns an error if the name of a file that must stay as written promises compression.
func Uncompressed(what, path string) error {
	extension := textio.Compression(path)
	if extension != "" {
		return Usagef("%s: %s cannot be compressed; take %s off its name", path, what, extension)
	}
	return nil
}
