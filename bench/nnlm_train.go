//go:build bench

package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
)

func init() {
	suites["nnlm-train"], longSuites["nnlm-train"] = benchTraining, true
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
