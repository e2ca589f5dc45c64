//go:build bench

package main

import "fmt"

const multi30k = "$DATA/translation/multi30k-de-en"

func init() {
	suites["translate"] = func(s *session) {
		prepareTranslation(s)
		const (
			decode = "tuple-decode --threads $THREADS --model multi30k.model --lm multi30k.lm"
			// $MOSES_INI is a phrase-based system of the same text, with its tables filtered for the test set.
			moses = `moses -f "$MOSES_INI" -threads $THREADS -v 0 ` +
				`-search-algorithm 1 -cube-pruning-pop-limit 100 -stack 100`
			found = `type moses && test -e "$MOSES_INI"`
		)
		s.compare("translate multi30k's 1,000 test sentences",
			contender{name: "tuple-decode", command: decode + " multi30k.test"},
			contender{name: "Moses, pop limit 100", needs: found, command: moses + " < multi30k.test"})
		s.compare("the same, into lists of 1,000: ours are distinct, and Moses' mostly repeats",
			contender{name: "tuple-decode", command: decode + " --nbest 1000 multi30k.test"},
			contender{name: "Moses, pop limit 100", needs: found,
				command: moses + " -n-best-list - 1000 < multi30k.test"})
		s.compare("from starting the process to the first translation",
			contender{name: "tuple-decode", command: "head -1 multi30k.test | " + decode})
		s.compare("one line of many words",
			contender{name: "1,000 words", command: "xargs -n 1000 -d ' ' < multi30k.line | sed -n 1p | " + decode},
			contender{name: "10,000 words", command: "xargs -n 10000 -d ' ' < multi30k.line | sed -n 1p | " + decode})
	}
	longSuites["translate-large"] = true
	suites["translate-large"] = func(s *session) {
		prepareTranslation(s)
		// Each copy spells the words of over six bytes in its own way.
		for _, side := range []string{"src", "tgt"} {
			s.prepare("multi30k.large."+side, fmt.Sprintf(`for i in {0..9}; do
				LC_ALL=C sed -E "s/[^ ]{7,}/&$i/g" multi30k.%[1]s; done > multi30k.large.%[1]s`, side))
		}
		s.prepare("multi30k.large.links", "for i in {0..9}; do cat multi30k.links; done > multi30k.large.links")
		s.compare("train a translation model",
			contender{name: "28,997 pairs", command: trainTuples("multi30k")},
			contender{name: "ten times, with new words", command: trainTuples("multi30k.large")})
	}
}

func prepareTranslation(s *session) {
	for name, file := range map[string]string{"src": "train.src", "tgt": "train.tgt", "test": "test.src"} {
		s.prepare("multi30k."+name, fmt.Sprintf("zcat %s/%s.gz > multi30k.%s", multi30k, file, name))
	}
	s.prepare("multi30k.line", `tr '\n' ' ' < multi30k.test > multi30k.line`)
	s.prepare("multi30k.links", `align-train --source multi30k.src --target multi30k.tgt -o multi30k.align
		nbest-read --source multi30k.src multi30k.tgt |
			align-score --model multi30k.align --to links --threshold 0.1 > multi30k.links`)
	s.prepare("multi30k.lm", "ngram-train --to binary -o multi30k.lm multi30k.tgt")
	s.prepare("multi30k.model", trainTuples("multi30k"))
}

func trainTuples(name string) string {
	return fmt.Sprintf("tuple-train --threads $THREADS --source %[1]s.src --target %[1]s.tgt --links %[1]s.links "+
		"-o %[1]s.model", name)
}
