//go:build bench

// Command bench times Shortlist beside each peer that it finds on PATH.
// "make bench" runs it; docs/performance.md explains the method.
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/shortlist-mt/shortlist/internal/test/realdata"
)

// suites is filled by each file's init function.
var suites = map[string]func(*session){}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	var s session
	pflag.IntVar(&s.rounds, "rounds", 3, "run each command `N` times")
	pflag.IntVar(&s.threads, "threads", 2, "give every program `N` threads")
	long := pflag.Bool("long", false, "also run the suites that take many minutes")
	pflag.Parse()

	names := pflag.Args()
	if len(names) == 0 {
		leftOut := func(name string) bool { return longSuites[name] && !*long }
		names = slices.DeleteFunc(slices.Sorted(maps.Keys(suites)), leftOut)
	}
	if s.rounds < 1 {
		log.Fatal("--rounds must be at least 1")
	}
	if err := enterWorkDir(s.threads); err != nil {
		log.Fatal(err)
	}
	for _, name := range names {
		if suites[name] == nil {
			log.Fatalf("no suite %q; there are %v", name, slices.Sorted(maps.Keys(suites)))
		}
		fmt.Printf("\n== %s\n", name)
		suites[name](&s)
	}
}

// longSuites run only by name or under --long.
var longSuites = map[string]bool{}

// enterWorkDir moves to build/bench, and sets the variables that commands use.
func enterWorkDir(threads int) error {
	root := realdata.Root()
	data, err := filepath.Abs(realdata.Dir())
	if err != nil {
		return err
	}
	if _, err := os.Stat(data); err != nil {
		return fmt.Errorf("%w; name the folder of real lists in SHORTLIST_DATA", err)
	}
	count := strconv.Itoa(threads)
	for name, value := range map[string]string{
		"ROOT": root, "DATA": data, "THREADS": count, "GOMAXPROCS": count, "OMP_NUM_THREADS": count,
		"PATH": filepath.Join(root, "bin") + string(os.PathListSeparator) + os.Getenv("PATH"),
	} {
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	dir := filepath.Join(root, "build", "bench")
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return os.Chdir(dir)
}
