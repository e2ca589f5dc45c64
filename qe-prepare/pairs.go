package main

import (
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/qe"
)

// A side is one file of the parallel corpus.
type side struct {
	name        string
	lines, keys []string // no keys, or one for each line
}

func readSide(cmd *cli.Command, path string) (s side, err error) {
	s.name = textio.Name(path)
	if s.lines, err = textio.ReadSentences(path); err != nil {
		return s, err
	}
	place, err := cmd.Keys(s.name, signs.Of(s.lines))
	if place != signs.NoKeys {
		s.keys = make([]string, len(s.lines))
		for i, line := range s.lines {
			s.keys[i], s.lines[i] = place.Cut(line)
		}
	}
	return s, err
}

// readPairs checks each part by itself, since two errors could cancel out.
func readPairs(cmd *cli.Command, c *qe.Corpus, sources, targets []string) error {
	for i := range sources {
		source, err := readSide(cmd, sources[i])
		if err != nil {
			return err
		}
		target, err := readSide(cmd, targets[i])
		if err != nil {
			return err
		}
		pairs, err := countPairs(source, target)
		if err != nil {
			return err
		}
		c.Source, c.Target = append(c.Source, source.lines[:pairs]...), append(c.Target, target.lines[:pairs]...)
	}
	return nil
}

func countPairs(source, target side) (int, error) {
	pairs := max(textio.Filled(source.lines), textio.Filled(target.lines))
	if min(len(source.lines), len(target.lines)) < pairs {
		return 0, fmt.Errorf("%s has %d lines, but %s has %d; each line must translate the same line of the other",
			source.name, len(source.lines), target.name, len(target.lines))
	}
	for i := range min(len(source.keys), len(target.keys)) {
		if source.keys[i] != target.keys[i] {
			return 0, textio.LineErrorf(target.name, i+1, "the key is %.40q, but %s has %.40q; sort both by their keys",
				target.keys[i], source.name, source.keys[i])
		}
	}
	return pairs, nil
}
