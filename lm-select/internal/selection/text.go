package selection

import (
	"iter"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A Text is the lines of one file after another.
type Text []File

// A File may have utterance keys and sentence marks, whatever the others have.
type File struct {
	Name  string
	Lines Lines
}

// A line is written whole, and judged by its words alone.
type line struct {
	whole, key string
	words      string // between the marks, which stay only where one sentence follows another
}

// A batch is some lines of one file.
type batch struct {
	file  string
	first bool
	keys  signs.Keys
	lines []string
}

func (b batch) line(i int) line {
	key, words := b.keys.Cut(b.lines[i])
	return line{whole: b.lines[i], key: key, words: textio.TrimMarkers(words)}
}

// batches stops at the first error, which it stores in failure.
func (t Text) batches(failure *error) iter.Seq[batch] {
	return func(yield func(batch) bool) {
		for _, file := range t {
			b := batch{file: file.Name, first: true}
			for b.lines = range parallel.Batches(file.Lines, failure) {
				if b.first {
					b.keys = keysOf(b.lines)
				}
				if !yield(b) {
					return
				}
				b.first = false
			}
			if *failure != nil {
				return
			}
		}
	}
}

// keysOf needs no flag to confirm it: a word that is taken for a key is still written.
func keysOf(lines []string) signs.Keys {
	sample := signs.Of(lines)
	if len(sample) >= signs.Many {
		return sample.Keys()
	}
	return signs.NoKeys
}

// lines yields every line. An error comes last.
func (t Text) lines(yield func(line, error) bool) {
	var err error
	for b := range t.batches(&err) {
		for i := range b.lines {
			if !yield(b.line(i), nil) {
				return
			}
		}
	}
	if err != nil {
		yield(line{}, err)
	}
}
