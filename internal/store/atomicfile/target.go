package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
)

var descriptorName = regexp.MustCompile(`^/(?:dev|proc/\d+(?:/task/\d+)?)/fd/(\d+)$`)

// Target follows links to the file that writing to path makes, which need not exist.
// It stops at the name of an open descriptor.
func Target(path string) string {
	const maxLinks = 64
	for range maxLinks {
		folder, name := filepath.Split(path) // Dir would take link/.. for .
		resolved, err := filepath.EvalSymlinks(folder)
		if err == nil {
			folder = resolved
			path = filepath.Join(folder, name)
		}
		next, err := os.Readlink(path)
		if err != nil || descriptorName.MatchString(path) {
			break
		}
		path = next
		if !filepath.IsAbs(next) {
			path = folder + string(filepath.Separator) + next
		}
	}
	return path
}

// IsStream reports whether path leads to something that must not be replaced, such as
// a pipe, a device or an open descriptor.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return true // a loop of links, say; opening it gives the error
	}
	return err == nil && !info.Mode().IsRegular() || descriptorName.MatchString(Target(path))
}

func openStream(path string) (*os.File, error) {
	match := descriptorName.FindStringSubmatch(Target(path))
	if match == nil {
		return os.OpenFile(path, os.O_WRONLY, 0)
	}
	number, _ := strconv.Atoi(match[1])
	return openDescriptor(path, number)
}
