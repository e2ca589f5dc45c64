package clitest

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
)

// released holds what the last release's programs wrote, and what its manual showed. An entry may
// change or go only with an upgrade step in CHANGELOG.md.
const released = "testdata/released"

func releasedText(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join(released, name))
	if err != nil || len(text) == 0 {
		t.Fatalf("%s is missing or empty: %v", name, err)
	}
	return string(text)
}

func TestReleasedFlagsAreStillThere(t *testing.T) {
	path := programs(t)
	for line := range strings.Lines(releasedText(t, "flags")) {
		program, flags, _ := strings.Cut(line, " ")
		help, err := runShell(program+" --help", t.TempDir(), path)
		_, options, _ := strings.Cut(help, "\nOptions:")
		for flag := range strings.FieldsSeq(flags) {
			if err != nil || !regexp.MustCompile(`(?m)^  (-\w, |    )?`+flag+`[ ,\[]`).MatchString(options) {
				t.Errorf("%s has lost %s (error: %v)", program, flag, err)
			}
		}
	}
}

// A program reads all its flags and their values before it gets to --help.
func TestReleasedCommandLinesStillParse(t *testing.T) {
	path, dir := programs(t), t.TempDir()
	for line := range strings.Lines(releasedText(t, "commands")) {
		if out, err := runShell(strings.TrimSpace(line)+" --help", dir, path); err != nil {
			t.Errorf("%s%s", line, out)
		}
	}
}

func TestReleasedExamplesStillRun(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(released, "examples", "*.md"))
	runPages(t, pages)
}

var number = regexp.MustCompile(`-?\d+(\.\d+)?(e[-+]?\d+)?`)

func numbersIn(text string) (numbers []float64) {
	for _, spelling := range number.FindAllString(text, -1) {
		value, _ := strconv.ParseFloat(spelling, 64)
		numbers = append(numbers, value)
	}
	return numbers
}

// Vector paths may differ by 1e-4 a word.
func TestStoredFilesGiveTheSameNumbers(t *testing.T) {
	path, dir := programs(t), t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(released, "stored"))); err != nil {
		t.Fatal(err)
	}
	for _, e := range examplesIn(releasedText(t, "stored.md")) {
		got, err := runShell(e.command, dir, path)
		sameWords := number.ReplaceAllString(got, "0") == number.ReplaceAllString(e.output, "0")
		if err != nil || !sameWords || !approx.EqualSlices(numbersIn(got), numbersIn(e.output), 1e-3) {
			t.Errorf("$ %sprinted (error: %v):\n%sbut the release printed:\n%s", e.command, err, got, e.output)
		}
	}
}
