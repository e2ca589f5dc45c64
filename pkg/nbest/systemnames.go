package nbest

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

var pathPart = regexp.MustCompile(`[./]?[^./]*`)

// systemNames returns what tells the files apart, so that a system has one name in the files of two test sets:
// dev.A.hyp and dev.B.hyp give A and B, and so do A/test.txt and B/test.txt.
func systemNames(inputs []input) ([]string, error) {
	bases, paths := make([]string, len(inputs)), make([]string, len(inputs))
	for i, in := range inputs {
		bases[i] = textio.PlainName(in.name())
		paths[i] = filepath.ToSlash(filepath.Join(filepath.Dir(in.name()), bases[i]))
	}
	names := withoutCommonEnds(bases)
	if firstRepeat(names) >= 0 {
		names = withoutCommonEnds(paths)
	}
	taken := firstRepeat(append([]string{"", rankFeature}, names...)) - 2
	if taken >= 0 {
		return nil, textio.FileError(inputs[taken].name(), fmt.Errorf("its system would be called %q, "+
			"and that name is taken; name each file once, or rename this one", names[taken]))
	}
	return names, nil
}

// withoutCommonEnds drops the parts, between dots and slashes, with which all the paths end or start.
func withoutCommonEnds(paths []string) []string {
	split := make([][]string, len(paths))
	for i, path := range paths {
		split[i] = pathPart.FindAllString(path, -1)
	}
	for range 2 {
		for allEndAlike(split) {
			for i, parts := range split {
				split[i] = parts[:len(parts)-1]
			}
		}
		for _, parts := range split {
			slices.Reverse(parts)
		}
	}
	names := make([]string, len(paths))
	for i, parts := range split {
		names[i] = strings.TrimLeft(strings.Join(parts, ""), "./")
	}
	return names
}

// allEndAlike reports whether the paths have the same last part, and more than that.
func allEndAlike(split [][]string) bool {
	for _, parts := range split {
		if len(parts) < 2 || parts[len(parts)-1] != split[0][len(split[0])-1] {
			return false
		}
	}
	return true
}

// firstRepeat returns the index of the first name that has come before, or -1.
func firstRepeat(names []string) int {
	seen := map[string]bool{}
	for i, name := range names {
		if seen[name] {
			return i
		}
		seen[name] = true
	}
	return -1
}
