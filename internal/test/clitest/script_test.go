// Package clitest tests the programs as a user runs them. Each file in
// testdata is a script: see github.com/rogpeppe/go-internal/testscript.
package clitest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/shortlist-mt/shortlist/internal/test/realdata"
)

var build = sync.OnceValues(exec.Command("make", "--silent", "-C", realdata.Root()).CombinedOutput)

// programs builds them, and returns a PATH that finds them first.
func programs(t *testing.T) string {
	if out, err := build(); err != nil {
		t.Fatalf("building the programs: %v\n%s", err, out)
	}
	return filepath.Join(realdata.Root(), "bin") + string(os.PathListSeparator) + os.Getenv("PATH")
}

// Scripts find the repository in $ROOT. Those that read $DATA begin with
// "[!data] skip". Pipes and exit codes go through a real shell: exec sh -c '...'.
func TestScripts(t *testing.T) {
	path := programs(t)
	// Scripts have no home, so one that builds must be told where Go's caches are.
	caches, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	builds, modules, _ := strings.Cut(strings.TrimSpace(string(caches)), "\n")
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", path)
			env.Setenv("ROOT", realdata.Root())
			env.Setenv("GOCACHE", builds)
			env.Setenv("GOMODCACHE", modules)
			env.Setenv("DATA", realdata.Dir())
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "data" {
				return false, os.ErrInvalid
			}
			_, err := os.Stat(realdata.Dir())
			return err == nil, nil
		},
	})
}
