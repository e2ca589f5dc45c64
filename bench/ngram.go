//go:build bench

package main

func init() {
	suites["ngram"] = benchNgram
	suites["raw"] = benchRawText
	suites["ngram-large"], longSuites["ngram-large"] = benchLargeNgram, true
	suites["ngram-unseen"], longSuites["ngram-unseen"] = benchUnseenText, true
	suites["ngram-disk"], longSuites["ngram-disk"] = benchNgramOnDisk, true
}

func prepareTED(s *session) {
	s.prepare("ted.txt", `gunzip -c "$DATA/ted-zh-en/lm.train.gz" > ted.txt`)
	s.prepare("deep-text.txt", `gunzip -c "$DATA/ted-zh-en/deep.nbest.gz" |
		awk -F ' [|][|][|] ' '{ print $2 }' > deep-text.txt`)
	s.prepare("ted-kn4.model", `ngram-train -o ted-kn4.model ted.txt`)
}

func benchNgram(s *session) {
	prepareTED(s)
	s.compare("a 4-gram model of ted-zh-en",
		contender{name: "ngram-train", command: `ngram-train --threads $THREADS ted.txt`},
		contender{name: "ngram-train, binary", command: `ngram-train --threads $THREADS --to binary ted.txt`},
		contender{name: "lmplz", command: `lmplz -o 4 -S 500M -T . < ted.txt`, needs: "type lmplz"})

	s.prepare("ted-kn4.arpa", `ngram-train -o ted-kn4.arpa ted.txt`)
	s.prepare("ted-kn4.kenlm", `if type build_binary; then build_binary ted-kn4.arpa ted-kn4.kenlm; fi`)
	const (
		score    = `ngram-score --model ted-kn4.model deep-text.txt `
		fromARPA = `ngram-score --model ted-kn4.arpa deep-text.txt `
		hasQuery = "type query build_binary"
	)
	s.compare("the deep list's text under that model: a score for each line (query has one thread)",
		contender{name: "ngram-score, one thread", command: score + `--threads 1`},
		contender{name: "ngram-score", command: score + `--threads $THREADS`},
		contender{name: "query", command: `query -v sentence ted-kn4.kenlm < deep-text.txt`, needs: hasQuery})
	s.compare("its perplexity",
		contender{name: "ngram-score, one thread", command: score + `--threads 1 --perplexity`},
		contender{name: "query", command: `query -v summary ted-kn4.kenlm < deep-text.txt`, needs: hasQuery})
	s.compare("a score for each line, from ARPA",
		contender{name: "ngram-score", command: fromARPA + `--threads $THREADS`},
		contender{name: "query", command: `query -v sentence ted-kn4.arpa < deep-text.txt`, needs: hasQuery})
}

// benchRawText uses the quickest scorer, where preparing the text weighs most.
func benchRawText(s *session) {
	prepareTED(s)
	s.prepare("deep-raw.txt", `tokenize --undo deep-text.txt |
		LC_ALL=C awk '{ print toupper(substr($0, 1, 1)) substr($0, 2) }' > deep-raw.txt`)
	for _, rules := range []string{"moses", "spoken"} {
		flags := " --lowercase --tokenize " + rules
		text, model, plainModel := "deep-"+rules+".txt", "ted-"+rules+".model", "ted-"+rules+"-plain.model"
		s.prepare(text, "tokenize deep-raw.txt -o "+text+flags)
		s.prepare(model, "ngram-train ted.txt -o "+model+flags)
		s.prepare(plainModel, "tokenize ted.txt"+flags+" | ngram-train -o "+plainModel)
		const score = "ngram-score --threads $THREADS --model "
		s.compare("the deep list's text under a 4-gram model, with"+flags,
			contender{name: "prepared beforehand", command: score + plainModel + " " + text},
			contender{name: "raw", command: score + model + " deep-raw.txt"})
	}
}

const synthesize = `go run -C "$ROOT" -tags bench ./bench/synthetic-text `

func benchLargeNgram(s *session) {
	s.prepare("synthetic.txt", synthesize+"> synthetic.txt")
	s.compare("a 5-gram model of 37M synthetic words",
		contender{name: "ngram-train", command: `ngram-train --threads $THREADS --order 5 synthetic.txt`},
		contender{
			name:    "lmplz",
			command: `lmplz -o 5 -S 3G -T . --discount_fallback < synthetic.txt`,
			needs:   "type lmplz",
		})
}

func benchUnseenText(s *session) {
	s.prepare("synthetic.txt", synthesize+"> synthetic.txt")
	s.prepare("unseen.txt", synthesize+"--seed 2 --words 10000000 > unseen.txt")
	s.prepare("synthetic.model", "ngram-train --order 5 -o synthetic.model synthetic.txt")
	s.prepare("synthetic.kenlm", `if type build_binary; then
		ngram-train --order 5 -o synthetic.arpa synthetic.txt; build_binary synthetic.arpa synthetic.kenlm; rm synthetic.arpa; fi`)
	s.compare("the perplexity of 10M more such words, whose lines share nothing, on one thread",
		contender{name: "ngram-score", command: "ngram-score --threads 1 --perplexity --model synthetic.model unseen.txt"},
		contender{name: "query", command: "query -v summary synthetic.kenlm < unseen.txt", needs: "type query build_binary"})
}

func benchNgramOnDisk(s *session) {
	s.prepare("long.txt", synthesize+"--words 110000000 > long.txt")
	s.compare("a 5-gram model of 110M synthetic words, in 500 MB",
		contender{name: "ngram-train", command: "TMPDIR=. ngram-train --threads $THREADS --order 5 --memory 500M long.txt"},
		contender{name: "lmplz", command: "lmplz -o 5 -S 500M -T . --discount_fallback < long.txt", needs: "type lmplz"})
}
