package cli

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/store/atomicfile"
)

// A Path is a file on the command line, with what messages call it, such as "--log".
type Path struct{ Role, Name string }

// InputPaths returns the files that Inputs names.
func (c *Command) InputPaths() (paths []Path) {
	for _, name := range c.Flags.Args() {
		if name != "-" {
			paths = append(paths, Path{"the input", name})
		}
	}
	return paths
}

// FlagPaths returns the files that string flags name.
func (c *Command) FlagPaths(flags ...string) (paths []Path) {
	for _, flag := range flags {
		role := "--" + flag
		if flag == "output" {
			role = "-o"
		}
		name := c.Flags.Lookup(flag).Value.String()
		if name != "" {
			paths = append(paths, Path{role, name})
		}
	}
	return paths
}

// Distinct returns an error if an output would replace another, or one of the files to keep.
func Distinct(outputs []Path, keep ...Path) error {
	for i, output := range outputs {
		for _, other := range slices.Concat(outputs[i+1:], keep) {
			if sameFile(output.Name, other.Name) {
				return Usagef("%s and %s must name different files, but both are %s",
					output.Role, other.Role, output.Name)
			}
		}
	}
	return nil
}

// sameFile sees through links and spellings. A device, such as /dev/null, may be shared.
func sameFile(a, b string) bool {
	if info, err := os.Stat(a); err == nil {
		return info.Mode().IsRegular() && isFile(b, info)
	}
	a, b = atomicfile.Target(a), atomicfile.Target(b)
	folder, err := os.Stat(filepath.Dir(a))
	return err == nil && filepath.Base(a) == filepath.Base(b) && isFile(filepath.Dir(b), folder)
}

func isFile(path string, info os.FileInfo) bool {
	other, err := os.Stat(path)
	return err == nil && os.SameFile(info, other)
}
