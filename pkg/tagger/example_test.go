package tagger_test

import (
	"fmt"
	"log"

	"github.com/shortlist-mt/shortlist/pkg/tagger"
)

func Example() {
	model, err := tagger.Open("testdata/v1-linear.model")
	if err != nil {
		log.Fatal(err)
	}
	defer model.Close()
	words := []string{"We", "can", "fish", "."}
	for i, tag := range model.Tag(nil, words) {
		fmt.Println(words[i], model.Tags()[tag])
	}
	// Output:
	// We PRON
	// can AUX
	// fish VERB
	// . PUNCT
}
