//go:build bench

package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
)

func init() {
	suites["nnlm-train"], longSuites["nnlm-train"] = benchTraining, true
	suites["nnlm-deep"], longSuites["nnlm-deep"] = benchDeepTraining, true
	suites["nnlm-large"], longSuites["nnlm-large"] = benchLargeTraining, true
}

// benchTraining takes so long that it runs one round, and one of the peer's epochs, which are all alike.
func benchTraining(s *session) {
	s.prepare("nnlm.train", `gzip -dc "$DATA/ted-zh-en/lm.train.gz" > nnlm.train`)
	const (
		ours       = trainStandard + "-o trained.model nnlm.train "
		quick      = "--epochs 3 --rate 0.004 --dropout 0.1 --decay 0.2 "
		peerEpochs = 5
	)
	once := session{rounds: 1, threads: s.threads}
	onEachPath(func(path string) {
		timings := once.compare("the standard network, on "+path,
			contender{name: "default", command: ours + "2> default.log"},
			contender{name: "quick", command: ours + quick + "2> quick.log"},
			contender{name: "PyTorch, no epoch", command: trainTorch + "trained.pt --epochs 0", needs: "type torch-nnlm"},
			contender{name: "PyTorch, one epoch", command: trainTorch + "trained.pt --epochs 1", needs: "type torch-nnlm"})
		printEpochs("default.log", "quick.log")
		if len(timings) == 4 {
			start := timings[2].seconds[0]
			peer := start + peerEpochs*(timings[3].seconds[0]-start)
			fmt.Printf("  PyTorch's %d epochs, %.0f s: ratio %.3g against default, %.3g against quick\n",
				peerEpochs, peer, peer/timings[0].seconds[0], peer/timings[1].seconds[0])
		}
	})
}

// benchDeepTraining would take the peer an hour on each path. Its steps are all alike, so it is timed
// on a text that has each word once, and so the same shortlist.
func benchDeepTraining(s *session) {
	const (
		corpus = `"$DATA"/qe/corpus/`
		shape  = "--projection 320 --shortlist 32000 --rate 0.001 --dropout 0.1 "
		ours   = "nnlm-train " + shape + "--hidden 1024,1024,1024 --min-count 1 --samples 1024 --valid deep.valid -o deep.model "
		peer   = "torch-nnlm train deep.words <(echo the) deep.pt " + shape + "--hidden 1024 1024 1024 "
		epochs = 2
	)
	s.prepare("deep.train", "{ gzip -dcf "+corpus+"*.en* | tokenize; gzip -dc "+corpus+"mono/*.en.gz; } > deep.train")
	s.prepare("deep.valid", "tokenize "+corpus+"dev/newstest2013.en > deep.valid")
	s.prepare("deep.words", `awk '{ for (i = 1; i <= NF; i++) if (!seen[$i]++) printf "%s%s", $i, ++n % 25 ? " " : "\n" }' `+
		"deep.train > deep.words")
	once := session{rounds: 1, threads: s.threads}
	onEachPath(func(path string) {
		timings := once.compare("Shah's network, on "+path,
			contender{name: "nnlm-train", command: fmt.Sprint(ours, "--epochs ", epochs, " deep.train 2> deep.log")},
			contender{name: "PyTorch, no epoch", command: peer + "--epochs 0", needs: "type torch-nnlm"},
			contender{name: "PyTorch, each word once", command: peer + "--epochs 1", needs: "type torch-nnlm"})
		printEpochs("deep.log")
		if len(timings) == 3 {
			start := timings[1].seconds[0]
			whole := start + epochs*tokens("deep.train")/tokens("deep.words")*(timings[2].seconds[0]-start)
			fmt.Printf("  PyTorch's %d epochs, %.0f s: ratio %.3g\n", epochs, whole, whole/timings[0].seconds[0])
		}
	})
}

// tokens counts the words of a file, and the ends of its sentences.
func tokens(path string) float64 {
	text, err := os.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	return float64(len(strings.Fields(string(text))) + strings.Count(string(text), "\n"))
}

// benchLargeTraining has the mean projection of Khalilov's ensemble.
func benchLargeTraining(s *session) {
	s.prepare("synthetic.txt", synthesize+"> synthetic.txt")
	once := session{rounds: 1, threads: s.threads}
	once.compare("an epoch of 37M synthetic words",
		contender{name: "nnlm-train", command: "nnlm-train --projection 192 --epochs 1 -o large.model synthetic.txt"})
}

func printEpochs(logs ...string) {
	grep := exec.Command("grep", append([]string{"-H", "epoch"}, logs...)...)
	grep.Stdout = os.Stdout
	if err := grep.Run(); err != nil {
		log.Fatal(err)
	}
}
