package bitext

import (
	"fmt"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// Links are the word alignments of parallel text.
type Links struct {
	Lines []string // one for each pair
	files []linkFile
}

type linkFile struct {
	name  string
	lines int
}

// ReadLinks reads the links of so many pairs from files that follow one another, as the parts of the text do.
func ReadLinks(paths []string, pairs int) (*Links, error) {
	links := &Links{}
	var names []string
	for _, path := range paths {
		lines, err := textio.ReadLines(path)
		if err != nil {
			return nil, err
		}
		links.Lines = append(links.Lines, lines...)
		links.files = append(links.files, linkFile{textio.Name(path), len(lines)})
		names = append(names, textio.Name(path))
	}
	if len(links.Lines) < pairs || textio.Filled(links.Lines) > pairs {
		return nil, fmt.Errorf("%s has %d lines of links, but the text has %d pairs; align this very text",
			strings.Join(names, ", "), len(links.Lines), pairs)
	}
	links.Lines = links.Lines[:pairs]
	return links, nil
}

// Locate gives a fault the file and line of a pair's links.
func (l *Links) Locate(pair int, fault error) error {
	files, line := l.files, pair+1
	for len(files) > 1 && line > files[0].lines {
		line -= files[0].lines
		files = files[1:]
	}
	return textio.LineErrorf(files[0].name, line, "%w", fault)
}
