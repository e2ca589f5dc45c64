package clitest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/realdata"
)

// A block of Go opens with the name of its file.
var goBlock = regexp.MustCompile("(?m)^```go\n// (\\w+\\.go)$")

// TestLibraryPage follows docs/library.md as a reader would: it saves the
// programs in a module of their own, and runs the commands as TestDocs does.
func TestLibraryPage(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile(filepath.Join(realdata.Root(), "docs", "library.md"))
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(text), "```console\n", "```console test\n")
	files := goBlock.FindAllStringSubmatch(page, -1)
	if len(files) == 0 || len(files) != strings.Count(page, "```go\n") {
		t.Fatal("each block of Go must open with the name of its file")
	}
	for _, file := range files {
		if !strings.Contains(page, "$ go run "+file[1]) && !strings.Contains(page, "$ go build "+file[1]) {
			t.Errorf("the page does not compile %s", file[1])
		}
	}
	dir, path := t.TempDir(), programs(t)
	for _, e := range examplesIn(goBlock.ReplaceAllString(page, "```console test\n$$ cat $1")) {
		e.run(t, dir, path)
	}
}
