//go:build bench

package main

import (
	"fmt"
	"runtime"
	"time"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
)

// The peers need models in their own formats, so each is reached through a
// wrapper on PATH; docs/performance.md says what the wrappers do.
const (
	validation    = `"$DATA/ted-zh-en/lm.valid" `
	trainStandard = `nnlm-train --order 4 --shortlist 10000 --projection 256 --hidden 200 --valid ` + validation
	trainTorch    = `torch-nnlm train nnlm.train ` + validation
)

func init() {
	suites["nnlm-score"] = benchScoring
	suites["nnlm-peak"] = benchOutputLayer
	suites["nnlm-scale"] = benchScale
}

func prepareNetwork(s *session) {
	s.prepare("nnlm.train", `gzip -dc "$DATA/ted-zh-en/lm.train.gz" > nnlm.train`)
	s.prepare("nnlm.deep", `gzip -dc "$DATA/ted-zh-en/deep.nbest.gz" > nnlm.deep`)
	s.prepare("nnlm.test", `gzip -dc "$DATA/ted-zh-en/test.nbest.gz" > nnlm.test`)
	s.prepare("nnlm.text", `nbest-write --to lines nnlm.deep > nnlm.text`)
	s.prepare("nnlm.model", trainStandard+"nnlm.train")
	s.prepare("nnlm.self", trainStandard+"--self-normalize --epochs 1 -o nnlm.self nnlm.train")
}

func scoringPeers(list string) []contender {
	return []contender{
		{
			name:    "PyTorch",
			command: "torch-nnlm score nnlm.pt < " + list,
			needs:   "test -e nnlm.pt || " + trainTorch + "nnlm.pt --epochs 0; type torch-nnlm",
		},
		{name: "CSLM", command: "cslm-standard " + list, needs: "type cslm-standard"},
	}
}

func benchScoring(s *session) {
	prepareNetwork(s)
	ours := []contender{
		{name: "exact", command: "nnlm-score nnlm.deep"},
		{name: "int8", command: "nnlm-score --normalizer int8 nnlm.deep"},
		{name: "none", command: "nnlm-score --model nnlm.self --normalizer none nnlm.deep"},
		{name: "exact, one thread", command: "nnlm-score --threads 1 nnlm.deep"},
	}
	onEachPath(func(path string) {
		timings := s.compare("the deep list, on "+path, append(ours, scoringPeers("nnlm.deep")...)...)
		for _, peer := range timings[len(ours):] {
			fmt.Printf("  %s against int8: ratio %s; against none: ratio %s\n",
				peer.name, spread(ratios(peer, timings[1])), spread(ratios(peer, timings[2])))
		}
	})
	exact := []contender{{name: "exact", command: "nnlm-score nnlm.test"}}
	s.compare("the 100-best test list", append(exact, scoringPeers("nnlm.test")...)...)
	s.compare("the deep list's text, not normalised, one thread",
		contender{name: "none", command: "nnlm-score --model nnlm.self --normalizer none --threads 1 nnlm.text"},
		contender{name: "NPLM", command: "nplm-standard nnlm.text", needs: "type nplm-standard"})
}

// tenCopies renumbers the deep list's ids, and in each copy but the first swaps
// every word for one nearby in the order of first appearance, so that the contexts are new.
const tenCopies = `awk -F ' [|][|][|] ' -v OFS=' ||| ' '
	FNR == 1 { pass++ }
	{ n = split($2, w, " ") }
	pass == 1 {
		for (i = 1; i <= n; i++) if (!(w[i] in id)) { id[w[i]] = words; word[words++] = w[i] }
		lists = $1 + 1
		next
	}
	{
		$2 = ""
		for (i = 1; i <= n; i++) $2 = $2 word[(id[w[i]] + pass - 2) % words] " "
		$1 += (pass - 2) * lists
		print
	}
	' $(for i in $(seq 11); do echo nnlm.deep; done) > nnlm.ten`

func benchScale(s *session) {
	prepareNetwork(s)
	s.prepare("nnlm.ten", tenCopies)
	s.compare("ten copies of the deep list, each with its vocabulary permuted",
		contender{name: "one copy", command: "nnlm-score nnlm.deep"},
		contender{name: "ten copies", command: "nnlm-score nnlm.ten"})
	s.compare("from starting the process to one sentence's score",
		contender{name: "exact", command: "nnlm-score <<< 'this is one sentence .'"},
		contender{name: "int8", command: "nnlm-score --normalizer int8 <<< 'this is one sentence .'"})
}

// benchOutputLayer times the standard output layer, exponentials and all, in
// turn with a loop of nothing but multiply-adds.
func benchOutputLayer(s *session) {
	const rows, hidden, outputs = 480, 200, 10002
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(s.threads))
	if kernel.Spin(1) == 0 {
		fmt.Printf("the %s path has no measure of the peak\n", kernel.Name())
		return
	}
	contexts := kernel.Dense(rows, hidden)
	weights := kernel.Dense(outputs, hidden)
	bias := make([]float32, outputs)
	for _, m := range []kernel.Matrix{contexts, weights} {
		for i := range m.Data {
			m.Data[i] = float32(i%31-15) / 50
		}
	}
	packed := kernel.PackTransposed(weights)
	var peaks, layers, shares []float64
	for range 5 * s.rounds {
		peak := gigaflops(s.threads, func() float64 { return kernel.Spin(1e7) })
		layer := gigaflops(s.threads, func() float64 {
			kernel.LogSumExp(make([]float32, rows), contexts, packed, bias)
			return 2 * rows * hidden * outputs
		})
		peaks = append(peaks, peak)
		layers = append(layers, layer)
		shares = append(shares, 100*layer/peak)
	}
	fmt.Printf("GFLOP/s on %s\n  peak %s, output layer %s: %s %%\n",
		kernel.Name(), spread(peaks), spread(layers), spread(shares))
}

func gigaflops(threads int, work func() (operations float64)) float64 {
	operations := make([]float64, 8*threads)
	started := time.Now()
	parallel.For(len(operations), func(i int) { operations[i] = work() })
	return operations[0] * float64(len(operations)) / time.Since(started).Seconds() / 1e9
}
