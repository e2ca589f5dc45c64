package align_test

import (
	"fmt"
	"log"

	"github.com/shortlist-mt/shortlist/pkg/align"
)

func Example() {
	source := []string{"das haus", "das buch", "ein buch"}
	target := []string{"the house", "the book", "a book"}
	model, _, err := align.Train(source, target, align.Options{})
	if err != nil {
		log.Fatal(err)
	}
	alignment := model.NewAligner().Align("ein haus", "a house")
	fmt.Printf("%s\n", align.AppendLinks(nil, alignment.Links))
	// Output: 0-0 1-1
}
