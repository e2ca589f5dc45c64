//go:build bench

package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A session runs shell commands in build/bench, with bin/ on PATH and with
// $ROOT, $DATA and $THREADS set. Their standard output is dropped.
type session struct{ rounds, threads int }

// A contender is one way of doing some work.
type contender struct {
	name, command string
	needs         string // a command that succeeds where this one can run, such as "type lmplz"
}

// A timing is a contender's results.
type timing struct {
	contender
	seconds   []float64 // wall-clock, one for each round
	megabytes float64   // peak resident memory of the largest process
}

// prepare runs command, which makes file, unless the file is there.
func (s *session) prepare(file, command string) {
	if _, err := os.Stat(file); err == nil {
		return
	}
	if _, _, err := run(command); err != nil {
		os.Remove(file)
		log.Fatal(err)
	}
}

// compare runs the contenders in turn, round after round, so that a machine that
// drifts slows them alike. It prints how many times as long each takes as the first.
func (s *session) compare(work string, contenders ...contender) []timing {
	fmt.Println(work)
	timings := s.measure(contenders...)
	for i, t := range timings {
		t.print()
		if i > 0 {
			fmt.Printf("  ratio %s", spread(ratios(t, timings[0])))
		}
		fmt.Println()
	}
	return timings
}

// measure is compare without the report. It leaves out contenders that cannot run.
func (s *session) measure(contenders ...contender) []timing {
	var timings []timing
	for _, c := range contenders {
		if c.available() {
			timings = append(timings, timing{contender: c})
		} else {
			fmt.Printf("  %-28s not found\n", c.name)
		}
	}
	for range s.rounds {
		for i := range timings {
			seconds, megabytes, err := run(timings[i].command)
			if err != nil {
				log.Fatal(err)
			}
			timings[i].seconds = append(timings[i].seconds, seconds)
			timings[i].megabytes = max(timings[i].megabytes, megabytes)
		}
	}
	return timings
}

func (c contender) available() bool {
	_, _, err := run(c.needs)
	return err == nil
}

func (t timing) print() {
	fmt.Printf("  %-28s %-26s %5.0f MB", t.name, spread(t.seconds)+" s", t.megabytes)
}

func run(command string) (seconds, megabytes float64, err error) {
	shell := exec.Command("bash", "-e", "-o", "pipefail", "-c", command)
	var messages bytes.Buffer
	shell.Stderr = &messages
	started := time.Now()
	if err := shell.Run(); err != nil {
		return 0, 0, fmt.Errorf("%s: %w\n%s", command, err, &messages)
	}
	megabytes = float64(shell.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1e6
	if runtime.GOOS != "darwin" { // which alone counts in bytes
		megabytes *= 1024
	}
	return time.Since(started).Seconds(), megabytes, nil
}

// ratios divides a's time by b's, round by round.
func ratios(a, b timing) []float64 {
	quotients := make([]float64, len(a.seconds))
	for i := range quotients {
		quotients[i] = a.seconds[i] / b.seconds[i]
	}
	return quotients
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

// spread shows the median and the range.
func spread(values []float64) string {
	return fmt.Sprintf("%.3g (%.3g-%.3g)", median(values), slices.Min(values), slices.Max(values))
}
