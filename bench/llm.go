//go:build bench

package main

import "fmt"

func init() { suites["llm"], longSuites["llm"] = benchTransformers, true }

func benchTransformers(s *session) {
	s.prepare("logdir", `tar -xf "$DATA/speech/librispeech/test_other/logdir.tar.xz"`)
	s.prepare("llm.jsonl", `nbest-read logdir | tokenize --tokenize none --lowercase | awk 'NR <= 3000' > llm.jsonl`)
	s.prepare("llm.text", `nbest-write --to lines llm.jsonl > llm.text`)
	for _, model := range []string{"openai-community/gpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"} {
		score := "llm-score --model " + model
		inCache := score + " <<< ''"
		onEachPath(func(path string) {
			timings := s.compare("the first 300 lists of test_other under "+model+", on "+path,
				contender{name: "float32", command: score + " llm.jsonl", needs: inCache},
				contender{name: "int8", command: score + " --precision int8 llm.jsonl", needs: inCache},
				contender{
					name:    "PyTorch",
					command: "torch-llm " + model + " < llm.text",
					needs:   inCache + "; type torch-llm",
				})
			if len(timings) == 3 {
				fmt.Printf("  PyTorch against int8: ratio %s\n", spread(ratios(timings[2], timings[1])))
			}
		})
	}
}
