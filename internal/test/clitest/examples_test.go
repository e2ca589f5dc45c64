package clitest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/realdata"
)

// The files are what the linters check and the scripts run, so the page must show them as they are.
func TestManualShowsItsPythonFiles(t *testing.T) {
	docs := filepath.Join(realdata.Root(), "docs")
	page, err := os.ReadFile(filepath.Join(docs, "outside.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"masked_lm.py", "client.py"} {
		code, err := os.ReadFile(filepath.Join(docs, "examples", name))
		if err != nil || !strings.Contains(string(page), "```python\n"+string(code)+"```\n") {
			t.Errorf("outside.md does not show %s as it is (error: %v)", name, err)
		}
	}
}
