package qe_test

import (
	"fmt"
	"log"

	"github.com/shortlist-mt/shortlist/pkg/qe"
)

func Example() {
	extractor, err := qe.NewExtractor(qe.TextOnly, nil)
	if err != nil {
		log.Fatal(err)
	}
	featuresOf := func(source, target string) []float64 {
		row, err := extractor.Append(nil, qe.Pair{Source: source, Target: target})
		if err != nil {
			log.Fatal(err)
		}
		return row
	}
	// Learn from one feature, the translation's length over the source's.
	const ratio = 3
	column := qe.Column{Name: extractor.Names()[ratio], Count: 1}
	examples := qe.Examples{Columns: []qe.Column{column}, Labels: []float64{1, 2, 4}}
	for _, target := range []string{"el", "el gato", "el gato come pescado"} {
		examples.Rows = append(examples.Rows, featuresOf("the cat eats fish", target)[ratio:ratio+1])
	}
	model, err := qe.Train(examples, qe.Options{Linear: true, Costs: []float64{10}, Epsilons: []float64{0}})
	if err != nil {
		log.Fatal(err)
	}
	row := featuresOf("the dog eats meat", "el perro come")
	fmt.Printf("%v %.2f\n", model.Columns(), model.Predict(row[ratio:ratio+1]))
	// Output: [TargetSourceRatio] 3.00
}
