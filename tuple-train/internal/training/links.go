package training

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/align"
	"github.com/shortlist-mt/shortlist/pkg/tuple"
)

// linkFiles are read one after another, as the parts of the text are.
type linkFiles []linkFile

type linkFile struct {
	name  string
	lines int
}

// readLinks gives each pair of the corpus its links.
func readLinks(paths []string, c *tuple.Corpus) (files linkFiles, err error) {
	var names []string
	for _, path := range paths {
		lines, err := textio.ReadLines(path)
		if err != nil {
			return nil, err
		}
		file := linkFile{textio.Name(path), len(lines)}
		for i, line := range lines {
			links, err := align.ParseLinks(line)
			if err != nil {
				return nil, textio.LineErrorf(file.name, i+1, "%w", err)
			}
			c.Links = append(c.Links, links)
		}
		files = append(files, file)
		names = append(names, file.name)
	}
	pairs, lines := len(c.Source), len(c.Links)
	hasLinks := func(links []align.Link) bool { return len(links) > 0 }
	if lines < pairs || slices.ContainsFunc(c.Links[pairs:], hasLinks) {
		return nil, fmt.Errorf("%s has %d lines of links, but the text has %d pairs; align this very text",
			strings.Join(names, ", "), lines, pairs)
	}
	c.Links = c.Links[:pairs]
	return files, nil
}

// locate gives a fault the file and line of its links.
func (files linkFiles) locate(fault *tuple.PairError) error {
	line := fault.Index + 1
	for len(files) > 1 && line > files[0].lines {
		line -= files[0].lines
		files = files[1:]
	}
	return textio.LineErrorf(files[0].name, line, "%w", fault.Err)
}
