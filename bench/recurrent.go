//go:build bench

package main

import "fmt"

func init() {
	suites["rnn-score"], longSuites["rnn-score"] = benchRecurrentScoring, true
	suites["rnn-train"], longSuites["rnn-train"] = benchRecurrentTraining, true
}

// benchRecurrentScoring hardly trains the networks, since the weights do not change the time.
func benchRecurrentScoring(s *session) {
	s.prepare("nnlm.train", `gzip -dc "$DATA/ted-zh-en/lm.train.gz" > nnlm.train`)
	s.prepare("nnlm.deep", `gzip -dc "$DATA/ted-zh-en/deep.nbest.gz" > nnlm.deep`)
	s.prepare("rnn.model", "nnlm-train --recurrent 256 --epochs 1 --valid "+validation+"-o rnn.model nnlm.train")
	once := session{rounds: 1, threads: s.threads}
	onEachPath(func(path string) {
		timings := once.compare("the deep list under an LSTM of 256 cells, on "+path,
			contender{name: "exact", command: "nnlm-score --model rnn.model nnlm.deep"},
			contender{name: "int8", command: "nnlm-score --model rnn.model --normalizer int8 nnlm.deep"},
			contender{
				name:    "PyTorch",
				command: "torch-lstm score rnn.pt < nnlm.deep",
				needs:   "test -e rnn.pt || torch-lstm train nnlm.train " + validation + "rnn.pt --epochs 0; type torch-lstm",
			})
		for _, peer := range timings[2:] {
			fmt.Printf("  %s against int8: ratio %s\n", peer.name, spread(ratios(peer, timings[1])))
		}
	})
}

func benchRecurrentTraining(s *session) {
	const valid = `"$DATA/news-en-sw/lm.valid" `
	s.prepare("rnn.train", `gzip -dc "$DATA/news-en-sw/lm.train.gz" > rnn.train`)
	once := session{rounds: 1, threads: s.threads}
	onEachPath(func(path string) {
		timings := once.compare("an LSTM of 256 cells on news-en-sw, on "+path,
			contender{name: "ours", command: "nnlm-train --recurrent 256 --valid " + valid + "-o news.model rnn.train 2> ours.log"},
			contender{
				name:    "PyTorch",
				command: "torch-lstm train rnn.train " + valid + "news.pt > PyTorch.log",
				needs:   "type torch-lstm",
			})
		for _, t := range timings {
			printEpochs(t.name + ".log")
		}
	})
}
