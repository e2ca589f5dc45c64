// Package bitext reads parallel text, in which each source sentence has its translation.
package bitext

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// Read returns the sentences of files that translate each other line by line: the first source file and the first
// target file, and so on. There must be as many of each. A blank line is a sentence, unless both files end in it.
func Read(cmd *cli.Command, sourcePaths, targetPaths []string) (sources, targets []string, err error) {
	for i := range sourcePaths {
		source, err := readSide(cmd, sourcePaths[i])
		if err != nil {
			return nil, nil, err
		}
		target, err := readSide(cmd, targetPaths[i])
		if err != nil {
			return nil, nil, err
		}
		// Each part is checked by itself, since two errors could cancel out.
		pairs, err := countPairs(source, target)
		if err != nil {
			return nil, nil, err
		}
		sources = append(sources, source.lines[:pairs]...)
		targets = append(targets, target.lines[:pairs]...)
	}
	return sources, targets, nil
}

// A side is one file of a pair.
type side struct {
	name        string
	lines, keys []string // no keys, or one for each line
}

func readSide(cmd *cli.Command, path string) (side, error) {
	lines, err := textio.ReadSentences(path)
	if err != nil {
		return side{}, err
	}
	s := side{name: textio.Name(path), lines: lines}
	sample := signs.Of(lines)
	if len(sample) > 1 && !slices.ContainsFunc(sample, lacksSeparator) {
		return side{}, fmt.Errorf("%s: the lines hold both sides, with ||| between; give a file for each side", s.name)
	}
	place, err := cmd.Keys(s.name, sample)
	if place != signs.NoKeys {
		s.keys = make([]string, len(lines))
		for i, line := range lines {
			s.keys[i], lines[i] = place.Cut(line)
		}
	}
	return s, err
}

func lacksSeparator(line string) bool { return !strings.Contains(line, " "+separator+" ") }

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
