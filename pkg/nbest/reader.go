package nbest

import (
	"cmp"
	"errors"
	"io"
	"iter"

	"github.com/shortlist-mt/shortlist/internal/format/form"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A Reader yields one list after another, as a bufio.Scanner yields lines. Its input may be compressed with
// gzip, zstd, bzip2 or xz. It holds one list at a time, except of fairseq, Kaldi, systems and transcripts, whose
// files it reads whole, and of ESPnet, of which it holds one job.
type Reader struct {
	reading reading
	next    func() (*List, bool)
	stop    func()
	list    *List
	err     error
}

// Open returns a reader of the files, one after another; "-" is standard input, and ESPnet's or SRILM's lists
// are named by their folder. Its error is about the options: each file is opened in its turn, by Scan.
func Open(options ReadOptions, paths ...string) (*Reader, error) {
	inputs := make([]input, len(paths))
	for i, path := range paths {
		inputs[i].path = path
	}
	return newReader(options, inputs)
}

// NewReader returns a reader of src, which messages call name. An SRILM list takes its id from that.
func NewReader(options ReadOptions, src io.Reader, name string) (*Reader, error) {
	return newReader(options, []input{{path: name, stream: src}})
}

func newReader(options ReadOptions, inputs []input) (*Reader, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	options.MaxListSize = cmp.Or(options.MaxListSize, form.DefaultMaxListSize)
	if options.Warn == nil {
		options.Warn = func(error) {}
	}
	f, found := formats[options.Format]
	if !found {
		f = format{read: readRecordLines}
	}
	return &Reader{reading: reading{format: f, ReadOptions: options, inputs: inputs}}, nil
}

// Scan advances to the next list. When it returns false, check Err.
func (r *Reader) Scan() (found bool) {
	if r.next == nil {
		r.next, r.stop = iter.Pull(r.lists)
	}
	r.list, found = r.next()
	return found
}

// List returns the list that Scan reached, which is never empty. The caller may change it, but the next Scan
// uses its memory again: keep a [List.Clone].
func (r *Reader) List() *List { return r.list }

// Err returns what stopped the reading, or nil at a clean end. A fault in a file is an [*Error].
func (r *Reader) Err() error { return r.err }

// Close releases the open file, if Scan has not reached the end.
func (r *Reader) Close() {
	if r.stop != nil {
		r.stop()
	}
}

var errClosed = errors.New("the reader is closed")

// lists runs the format's reader, which pushes its lists, for Scan to pull.
func (r *Reader) lists(yield func(*List) bool) {
	r.reading.emit = func(l *List) error {
		if !yield(l) {
			return errClosed
		}
		return nil
	}
	err := r.reading.read(&r.reading)
	if inFile, ok := err.(*textio.Error); ok {
		err = (*Error)(inFile)
	}
	if err != errClosed {
		r.err = err
	}
}
