package bitext

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

const separator = "|||"

// ReadJoined is Read for files whose lines are "source ||| target", as fast_align's are.
func ReadJoined(paths []string) (sources, targets []string, err error) {
	for _, path := range paths {
		lines, err := textio.ReadSentences(path)
		if err != nil {
			return nil, nil, err
		}
		for i, line := range lines[:textio.Filled(lines)] {
			source, target, err := Split(line)
			if err != nil && i == 0 {
				err = fmt.Errorf("%w, or name two files with --source and --target", err)
			}
			if err != nil {
				return nil, nil, textio.LineErrorf(textio.Name(path), i+1, "%w", err)
			}
			sources = append(sources, source)
			targets = append(targets, target)
		}
	}
	return sources, targets, nil
}

// Split returns the two sides of "source ||| target". A blank line is an empty pair.
func Split(line string) (source, target string, err error) {
	source, target, found := strings.Cut(line, separator)
	switch {
	case !found && textio.Trim(line) != "":
		return "", "", errors.New("the line has no separator; write each pair as: source ||| target")
	case !strings.HasPrefix(target, "|") && !strings.Contains(target, separator):
		return source, target, nil
	}
	// Words may hold bars too, so long as only one ||| stands alone.
	words := textio.AppendWords(nil, line)
	at := slices.Index(words, separator)
	if at < 0 || slices.Contains(words[at+1:], separator) {
		return "", "", errors.New("the separator ||| is in more than one place; write each pair as: source ||| target")
	}
	return strings.Join(words[:at], " "), strings.Join(words[at+1:], " "), nil
}
