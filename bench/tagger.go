//go:build bench

package main

import "fmt"

func init() { suites["tagger"] = benchTagger }

const treebanks = "$DATA/tagging/"

func benchTagger(s *session) {
	s.compare("learn UPOS tags from the 204,577 words of en-ewt",
		contender{name: "pos-train", command: "pos-train -o en-ewt.pos " + treebanks + "en-ewt/train.conllu.gz"})
	for _, name := range []string{"es-ancora", "de-gsd"} {
		show(fmt.Sprintf("pos-train -o %[1]s.pos %[2]s%[1]s/train.conllu.gz", name, treebanks))
	}
	for _, name := range []string{"en-ewt", "es-ancora", "de-gsd"} {
		fmt.Println("the test set of", name)
		show(fmt.Sprintf("pos-tag --format text --model %[1]s.pos --gold %[2]s%[1]s/test.conllu.gz", name, treebanks))
	}

	s.prepare("hansards.en", "zcat "+hansards+"/train.tgt.gz > hansards.en")
	fmt.Println("words on the English side of the Hansards")
	show("wc -w < hansards.en")
	s.compare("induce 50 classes from them",
		contender{name: "pos-train", command: "pos-train --threads $THREADS --classes 50 -o classes.pos hansards.en"},
		contender{name: "mkcls", command: "mkcls -c50 -n2 -phansards.en -Vclasses.mkcls opt", needs: "type mkcls"})
	s.compare("tag them",
		contender{name: "UPOS, one thread", command: "pos-tag --threads 1 --model en-ewt.pos hansards.en"},
		contender{name: "UPOS", command: "pos-tag --threads $THREADS --model en-ewt.pos hansards.en"},
		contender{name: "classes, one thread", command: "pos-tag --threads 1 --model classes.pos hansards.en"})
}
