//go:build bench

package main

import (
	"fmt"
	"log"
	"os"
)

func init() { suites["formats"] = formats }

// formats measures the plumbing, which must never be the slow stage of a pipe.
func formats(s *session) {
	// The deep list pools runs with different weights, so its unprinted penalty cannot be recovered.
	const weights = `<(grep -v UnknownWordPenalty "$DATA/ted-zh-en/moses.ini")`
	const deep = `"$DATA/ted-zh-en/deep.nbest.gz"`
	s.prepare("deep.nbest", "gzip -dc "+deep+" > deep.nbest")
	s.prepare("deep.jsonl", "nbest-read -o deep.jsonl deep.nbest")

	fmt.Println("the deep list through one stage, in MB of uncompressed input a second")
	for _, stage := range []struct{ name, command, input string }{
		{"nbest-read", "nbest-read --threads $THREADS", "deep.nbest"},
		{"combine", "combine --quiet --threads $THREADS --weights " + weights, "deep.jsonl"},
		{"nbest-write", "nbest-write --threads $THREADS", "deep.jsonl"},
	} {
		input, err := os.Stat(stage.input)
		if err != nil {
			log.Fatal(err)
		}
		t := s.measure(contender{name: stage.name, command: stage.command + " " + stage.input})[0]
		t.print()
		fmt.Printf("  %.0f MB/s\n", float64(input.Size())/1e6/median(t.seconds))
	}

	s.compare("the deep list, from gzip to its best text",
		contender{name: "zcat alone", command: "gzip -dc " + deep},
		contender{name: "read, combine, write", command: "nbest-read --threads $THREADS " + deep + ` |
			combine --quiet --threads $THREADS --top 1 --weights ` + weights + ` | nbest-write --to text`})
}
