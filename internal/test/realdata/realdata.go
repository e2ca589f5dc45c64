// Package realdata finds the real lists and corpora that some tests and the
// benchmarks use. Their licences keep them out of the repository.
package realdata

import (
	"os"
	"path/filepath"
	"testing"
)

// Dir returns $SHORTLIST_DATA, or else ../shared/data from the repository's root.
func Dir() string {
	if dir := os.Getenv("SHORTLIST_DATA"); dir != "" {
		return dir
	}
	return filepath.Join(Root(), "..", "shared", "data")
}

// Root returns the root of the repository that holds the working directory.
func Root() string {
	dir, _ := os.Getwd()
	for dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// Path returns the path of a file under Dir, and skips the test if it is absent.
func Path(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Dir(), name)
	if _, err := os.Stat(path); err != nil {
		t.Skip("needs the data sets of docs/data.md in $SHORTLIST_DATA")
	}
	return path
}
