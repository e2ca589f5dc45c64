//go:build demo

// Command demo makes a small rescoring task in the working directory, from the
// comments of Go's standard library: restore the vowels of a sentence.
package main

import (
	"bytes"
	"compress/gzip"
	"log"
	"math/rand/v2"
	"os"
	"strings"
)

const heldOut, listSize = 500, 100

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: demo SOURCE-FOLDER")
	}
	sentences, err := readSentences(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	if len(sentences) < 10*heldOut {
		log.Fatalf("%s has only %d sentences in its comments; is it Go's source?", os.Args[1], len(sentences))
	}
	random := rand.New(rand.NewPCG(1, 1))
	random.Shuffle(len(sentences), func(i, j int) { sentences[i], sentences[j] = sentences[j], sentences[i] })
	dev := sentences[:heldOut]
	test := sentences[heldOut : 2*heldOut]
	valid := sentences[2*heldOut : 3*heldOut]
	train := sentences[3*heldOut:]

	var sources []string
	for _, sentence := range test {
		sources = append(sources, withoutVowels(sentence))
	}
	decoder := newDecoder(train)
	for name, data := range map[string][]byte{
		"lm.train":     lines(train),
		"lm.valid":     lines(valid),
		"dev.ref":      lines(dev),
		"ref":          lines(test),
		"source":       lines(sources),
		"dev.nbest.gz": compressed(decoder.lists(dev)),
		"nbest.gz":     compressed(decoder.lists(test)),
	} {
		if err := os.WriteFile(name, data, 0o666); err != nil {
			log.Fatal(err)
		}
	}
	log.Printf("%d sentences to train on; %d-best lists for %d to tune on and %d to test on",
		len(train), listSize, heldOut, heldOut)
}

func lines(sentences []string) []byte { return []byte(strings.Join(sentences, "\n") + "\n") }

func compressed(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	w.Write(data) // a buffer cannot fail
	w.Close()
	return out.Bytes()
}
