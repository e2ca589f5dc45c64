//go:build bench

package main

import (
	"bufio"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
)

func init() {
	suites["metrics"] = benchMetrics
	suites["tuning"] = benchTuning
	suites["tuning-large"], longSuites["tuning-large"] = benchLargeTuning, true
}

func benchMetrics(s *session) {
	// Every hypothesis of the 100-best lists, beside its reference.
	s.prepare("lines.ref", `nbest-read "$DATA/ted-zh-en/test.nbest.gz" | nbest-write --to moses |
		awk -F ' [|][|][|] ' 'NR == FNR { ref[FNR-1] = $0; next }
			{ print $2 > "lines.txt"; print ref[$1] > "lines.ref" }' "$DATA/ted-zh-en/test.ref" -`)
	for _, name := range []string{"bleu", "chrf"} {
		s.compare(name+" of 40,044 lines",
			contender{name: "bleu", command: "bleu --ref lines.ref --metrics " + name + " lines.txt"},
			contender{
				name:    "sacreBLEU",
				command: "sacrebleu lines.ref -i lines.txt -tok none --force -m " + name,
				needs:   "type sacrebleu",
			})
	}
}

func benchTuning(s *session) {
	const task = `"$DATA/news-en-sw"`
	s.prepare("tuning.nbest", "ngram-train --order 4 "+task+"/lm.train.gz > tuning.arpa\n"+
		"ngram-score --model tuning.arpa "+task+"/dev.nbest.gz | nbest-write --to moses > tuning.nbest")
	// Moses' start, and the ranges of its random starts, for the 14 features and the n-gram model's.
	s.prepare("tuning.init", "(grep = "+task+`/moses.ini | grep -v Unknown | cut -d= -f2 | tr -d '\n'; echo ' 0'
		echo `+strings.Repeat("0 ", 15)+"; echo "+strings.Repeat("1 ", 15)+") > tuning.init")

	var contenders []contender
	for _, method := range []string{"smooth", "simplex", "mert"} {
		contenders = append(contenders, contender{
			name:    "tune --method " + method,
			command: "tune --starts 20 --method " + method + " --ref " + task + "/dev.ref tuning.nbest",
		})
	}
	const files = " --sctype BLEU --scconfig case:true --scfile tuning.scores --ffile tuning.features"
	s.compare("tune news-en-sw dev from 20 starts (ours also cross-validates)", append(contenders, contender{
		name: "extractor and mert",
		command: "extractor" + files + " -r " + task + "/dev.ref -n tuning.nbest\n" +
			"mert" + files + " -d 15 --ifile tuning.init -n 19 -r 1 --threads $THREADS",
		needs: "type extractor mert",
	})...)
}

func benchLargeTuning(s *session) {
	if _, err := os.Stat("large.ref"); err != nil {
		if err := writeLargeTask("large.nbest", "large.ref"); err != nil {
			log.Fatal(err)
		}
	}
	for _, method := range []string{"smooth", "simplex", "mert"} {
		tune := "tune --method " + method
		s.compare("tune 2,000 lists of 1,000 hypotheses with 20 features",
			contender{name: tune, command: tune + " --ref large.ref large.nbest"})
	}
}

// writeLargeTask makes hypotheses by spoiling words of random references. Each
// feature is the number of spoilt words, negated, plus noise of its own size.
func writeLargeTask(listPath, referencePath string) error {
	const sentences, hypotheses, features, length, vocabulary = 2000, 1000, 20, 25, 10_000
	file, err := os.Create(listPath)
	if err != nil {
		return err
	}
	defer file.Close()
	out := bufio.NewWriter(file)
	random := rand.New(rand.NewPCG(1, 1))
	var references strings.Builder
	for id := range sentences {
		words := make([]string, length)
		for i := range words {
			words[i] = "w" + strconv.Itoa(random.IntN(vocabulary))
		}
		fmt.Fprintln(&references, strings.Join(words, " "))
		for range hypotheses {
			line := fmt.Appendf(out.AvailableBuffer(), "%d |||", id)
			errors := 0.0
			for _, word := range words {
				if random.IntN(3) == 0 {
					word = "wrong"
					errors++
				}
				line = append(append(line, ' '), word...)
			}
			line = append(line, " ||| F="...)
			for f := range features {
				line = strconv.AppendFloat(append(line, ' '), float64(5+3*f)*random.NormFloat64()-errors, 'f', 2, 64)
			}
			out.Write(fmt.Appendf(line, " ||| %.2f\n", 10*random.NormFloat64()-errors))
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return os.WriteFile(referencePath, []byte(references.String()), 0o666)
}
