package clitest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/realdata"
)

// TestDocs runs the blocks of the README and of docs/ that open with
// "```console test". Those of one page run in order, in one empty directory.
//
// A line that starts with "$ " is a command, continued after a final | or \.
// The lines below it are what it prints, on either stream, with "..." for any
// text. It must succeed, unless the command after it is "echo $?". A plain
// "cat FILE" of a file that is not there yet makes the file as shown.
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(realdata.Root(), "docs", "*.md"))
	readme, _ := filepath.Glob(filepath.Join(realdata.Root(), "README.md"))
	runPages(t, append(pages, readme...))
}

func runPages(t *testing.T, pages []string) {
	path, total := programs(t), 0
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		examples := examplesIn(string(text))
		total += len(examples)
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for _, e := range examples {
				e.run(t, dir, path)
			}
		})
	}
	if total == 0 {
		t.Error("the pages have no examples to run")
	}
}

type example struct {
	line            int
	command, output string
}

func examplesIn(page string) []example {
	var examples []example
	var inside, continued bool
	number := 0
	for line := range strings.Lines(page) {
		number++
		command, isCommand := strings.CutPrefix(line, "$ ")
		last := len(examples) - 1
		switch {
		case strings.HasPrefix(line, "```"):
			inside = strings.TrimSpace(line) == "```console test"
		case !inside:
		case continued:
			examples[last].command += line
		case isCommand && command == "echo $?\n":
			examples[last].command += command
		case isCommand:
			examples = append(examples, example{line: number, command: command})
		default:
			examples[last].output += line
		}
		endsOpen := strings.HasSuffix(line, "|\n") || strings.HasSuffix(line, "\\\n")
		continued = inside && (isCommand || continued) && endsOpen
	}
	return examples
}

var showsFile = regexp.MustCompile(`^cat ([\w./-]+)\n$`)

func (e example) run(t *testing.T, dir, path string) {
	if shown := showsFile.FindStringSubmatch(e.command); shown != nil {
		file := filepath.Join(dir, shown[1])
		if _, err := os.Stat(file); err != nil {
			os.MkdirAll(filepath.Dir(file), 0o777)
			if err := os.WriteFile(file, []byte(e.output), 0o666); err != nil {
				t.Fatal(err)
			}
			return
		}
	}
	out, err := runShell(e.command, dir, path)
	// Dots stand for part of a line or, alone on one, for any number of lines.
	pattern := regexp.MustCompile(`(?m)^\\\.\\\.\\\.\n`).ReplaceAllString(regexp.QuoteMeta(e.output), `(?:.*\n)*`)
	pattern = strings.ReplaceAll(pattern, `\.\.\.`, `.*`)
	if err != nil || !regexp.MustCompile(`\A`+pattern+`\z`).MatchString(out) {
		t.Errorf("line %d: $ %sprinted (error: %v):\n%sbut the page shows:\n%s", e.line, e.command, err, out, e.output)
	}
}

// runShell returns what a command prints, on either stream.
func runShell(command, dir, path string) (string, error) {
	shell := exec.Command("bash", "-o", "pipefail", "-c", command)
	shell.Dir = dir
	shell.Env = append(os.Environ(), "PATH="+path, "ROOT="+realdata.Root())
	shell.Env = append(shell.Env, "RECIPES="+filepath.Join(realdata.Root(), "recipes"))
	out, err := shell.CombinedOutput()
	return string(out), err
}
