package cli

import (
	"fmt"
	"iter"

	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// KeysFlag adds --keys, with which Lines drops utterance keys. Without it, Lines then refuses them.
func (c *Command) KeysFlag() {
	c.Flags.Bool("keys", false, "leave out each line's utterance key; --keys=false takes keys for words")
}

// Keys returns where the lines of a file have keys that are not to be read as words.
func (c *Command) Keys(file string, sample signs.Sample) (signs.Keys, error) {
	given, err := c.Flags.GetBool("keys")
	switch {
	case err != nil: // the program has no such flag
	case given && !sample.RepeatsFirstWords():
		return sample.KeyPlace(), nil
	case given:
		return sample.Keys(), nil
	case !c.Flags.Changed("keys") && len(sample) >= signs.Many && sample.Keys() != signs.NoKeys:
		key, _ := sample.Keys().Cut(sample[0])
		return signs.NoKeys, fmt.Errorf("%s: the lines have utterance keys, such as %.40q; "+
			"leave them out with --keys, or take them for words with --keys=false", file, key)
	}
	return signs.NoKeys, nil
}

// Lines yields the lines of a corpus, one file after another, with a progress
// bar. An error comes last.
func (c *Command) Lines(paths ...string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for _, path := range paths {
			more, err := c.fileLines(path, yield)
			if err != nil {
				yield("", err)
			}
			if !more {
				return
			}
		}
	}
}

func (c *Command) fileLines(path string, yield func(string, error) bool) (more bool, err error) {
	in, err := textio.Open(path)
	if err != nil {
		return false, err
	}
	defer in.Close()
	progress := c.Progress("reading "+in.Name, in.Size)
	defer progress.Close()
	block := in.Block()
	for next := block; next != nil && len(block) < signs.SampleSize; {
		next = in.Block()
		block = append(block, next...)
	}
	if err := textio.CheckPlain(in.Name, block); err != nil {
		return false, err
	}
	keys, err := c.Keys(in.Name, signs.Of(block))
	if err != nil {
		return false, err
	}
	for ; block != nil; block = in.Block() {
		for _, line := range block {
			if keys != signs.NoKeys {
				_, line = keys.Cut(line)
			}
			if !yield(line, nil) {
				return false, nil
			}
		}
		progress.Set(in.Offset())
	}
	return in.Err() == nil, in.Err()
}
