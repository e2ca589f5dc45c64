//go:build summary

// Command summary runs go test with its arguments, and ends by saying which tests were skipped, and why.
// Most of those are the comparisons with peers, whose data is not in the repository.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
)

// An event is a line of go test -json.
type event struct{ Action, Package, Test, Output string }

func main() {
	test := exec.Command("go", append([]string{"test", "-json"}, os.Args[1:]...)...)
	test.Stderr = os.Stderr
	events, err := test.StdoutPipe()
	if err == nil {
		err = test.Start()
	}
	if err != nil {
		log.Fatal(err)
	}
	printSkipped(follow(events))
	if err := test.Wait(); err != nil {
		log.Fatalf("the tests failed: %v", err)
	}
}

// follow prints what go test would, and returns the skipped tests by their reasons.
func follow(events io.Reader) map[string][]string {
	skipped, outputs := map[string][]string{}, map[string]string{}
	for decoder := json.NewDecoder(events); decoder.More(); {
		var e event
		if err := decoder.Decode(&e); err != nil {
			log.Fatal(err)
		}
		name := path.Base(e.Package) + "." + e.Test
		switch {
		case e.Test == "" && e.Action == "fail": // a timeout or a crash leaves its tests without an end
			for _, unfinished := range slices.Sorted(maps.Keys(outputs)) {
				if strings.HasPrefix(unfinished, name) {
					fmt.Print(outputs[unfinished])
				}
			}
		case e.Test == "":
			if e.Output != "PASS\n" && !strings.Contains(e.Output, "[no test files]") {
				fmt.Print(e.Output)
			}
		case e.Action == "output":
			outputs[name] += e.Output
		case e.Action == "skip":
			reason := reasonIn(outputs[name])
			skipped[reason] = append(skipped[reason], name)
			delete(outputs, name)
		case e.Action == "pass":
			delete(outputs, name)
		}
	}
	return skipped
}

// skipping matches the line of a script that skips, or what a Go test logs.
var skipping = regexp.MustCompile(`(?m)^\s+> .*skip '(.+)'$|^\s+\w+_test\.go:\d+: (.+)$`)

func reasonIn(output string) string {
	lines := skipping.FindAllStringSubmatch(output, -1)
	if lines == nil {
		return "no reason given"
	}
	last := lines[len(lines)-1]
	return last[1] + last[2]
}

func printSkipped(skipped map[string][]string) {
	if len(skipped) == 0 {
		fmt.Println("No test was skipped: every comparison with a peer ran.")
	}
	for _, reason := range slices.Sorted(maps.Keys(skipped)) {
		slices.Sort(skipped[reason])
		fmt.Printf("Skipped (%s):\n    %s\n", reason, strings.Join(skipped[reason], "\n    "))
	}
}
