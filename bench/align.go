//go:build bench

package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
)

const hansards = "$DATA/translation/hansards-fr-en"

func init() {
	suites["align"] = func(s *session) {
		prepareHansards(s)
		s.compare("learn both directions from 50,000 pairs of the Hansards, and align those and 447 more",
			contender{name: "align-train, align-score", command: trainAndAlign("hansards.train")},
			contender{name: "fast_align, twice", needs: "type fast_align", command: `
				fast_align -d -o -v -i hansards.all > hansards.forward
				fast_align -d -o -v -r -i hansards.all > hansards.inverse`})
		fmt.Println("the default links of the 447 test pairs")
		show("align-score --model hansards.model --from text --format text hansards.test --gold " +
			hansards + "/test.gold")
	}
	longSuites["align-large"] = true
	suites["align-large"] = func(s *session) {
		prepareHansards(s)
		s.prepare("hansards.repeated", "for i in {0..9}; do cat hansards.train; done > hansards.repeated")
		// Each copy spells the words of over six bytes in its own way: more new words than real text would bring.
		s.prepare("hansards.large", `for i in {0..9}; do
			LC_ALL=C sed -E "s/[^ ]{7,}/&$i/g" hansards.train; done > hansards.large`)
		s.compare("the same with ten times the pairs",
			contender{name: "50,000 pairs", command: trainAndAlign("hansards.train")},
			contender{name: "those ten times over", command: trainAndAlign("hansards.repeated")},
			contender{name: "with new words in each copy", command: trainAndAlign("hansards.large")})
	}
}

func prepareHansards(s *session) {
	for _, set := range []string{"train", "test"} {
		s.prepare("hansards."+set, fmt.Sprintf(
			`paste <(zcat %[1]s/%[2]s.src.gz) <(zcat %[1]s/%[2]s.tgt.gz) | sed 's/\t/ ||| /' > hansards.%[2]s`,
			hansards, set))
	}
	// fast_align aligns only what it is trained on.
	s.prepare("hansards.all", "cat hansards.train hansards.test > hansards.all")
}

func trainAndAlign(file string) string {
	return "align-train --threads $THREADS -o hansards.model " + file + `
		align-score --threads $THREADS --model hansards.model --from text --to links ` + file + " hansards.test"
}

// show runs a command for what it prints.
func show(command string) {
	shell := exec.Command("bash", "-e", "-c", command)
	shell.Stdout, shell.Stderr = os.Stdout, os.Stderr
	if err := shell.Run(); err != nil {
		log.Fatal(err)
	}
}
