// Package layers holds the imports to the picture in docs/architecture.md.
package layers

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/realdata"
)

const module = "github.com/shortlist-mt/shortlist/"

// layers are listed from the bottom up, and each holds the packages under its folders.
// Those in no layer are programs, which stand on top.
var layers = [][]string{
	{"internal/compute"},
	{"internal/text"},
	{"pkg/record", "internal/store"},
	{"internal/format"},
	{"pkg"},
	{"internal/app"},
}

func within(path, folder string) bool { return strings.HasPrefix(path+"/", folder+"/") }

func layerOf(path string) int {
	for i, folders := range layers {
		if slices.ContainsFunc(folders, func(folder string) bool { return within(path, folder) }) {
			return i
		}
	}
	return len(layers)
}

// imports returns the product's packages, each with those of this module that it imports.
func imports(t *testing.T) map[string][]string {
	list := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	list.Dir = realdata.Root()
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	graph := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		var ours []string
		for path := range strings.FieldsSeq(line) {
			if path, found := strings.CutPrefix(path, module); found {
				ours = append(ours, path)
			}
		}
		if !within(ours[0], "internal/test") && !within(ours[0], "bench") {
			graph[ours[0]] = ours[1:]
		}
	}
	if len(graph["combine"]) == 0 {
		t.Fatalf("go list found no imports:\n%s", out)
	}
	return graph
}

func TestImportsRunDownwards(t *testing.T) {
	for path, imported := range imports(t) {
		if within(path, "internal") && layerOf(path) == len(layers) {
			t.Errorf("%s is in none of the groups under internal", path)
		}
		for _, other := range imported {
			if layerOf(other) > layerOf(path) {
				t.Errorf("%s imports %s, which is above it", path, other)
			}
		}
	}
}

// A program or a library package is one user, whatever parts it has.
func TestSharedPackagesHaveSeveralUsers(t *testing.T) {
	graph := imports(t)
	var addUsers func(path string, users map[string]bool)
	addUsers = func(path string, users map[string]bool) {
		for user, imported := range graph {
			owner, _, _ := strings.Cut(user, "/internal/")
			if !slices.Contains(imported, path) || users[owner] {
				continue
			}
			if within(user, "internal") {
				addUsers(user, users)
			} else {
				users[owner] = true
			}
		}
	}
	for path := range graph {
		users := map[string]bool{}
		addUsers(path, users)
		if within(path, "internal") && len(users) < 2 {
			t.Errorf("%s has only the users %v; move it under them", path, users)
		}
	}
}
