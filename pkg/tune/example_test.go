package tune_test

import (
	"fmt"
	"log"

	"github.com/shortlist-mt/shortlist/pkg/metric"
	"github.com/shortlist-mt/shortlist/pkg/record"
	"github.com/shortlist-mt/shortlist/pkg/tune"
)

func Example() {
	// The decoder prefers the first hypothesis, and a language model the second.
	texts := []string{"wreck a nice beach", "recognise nice speech"}
	list := []record.Record{
		{Text: texts[0], Score: record.NewNumber(-1)},
		{Text: texts[1], Score: record.NewNumber(-2)},
	}
	list[0].AddFeature("LM", record.NewNumber(-30))
	list[1].AddFeature("LM", record.NewNumber(-20))

	wer, _ := metric.New("wer", metric.Options{})
	problem, _ := tune.NewProblem(wer, tune.Options{Method: "mert"}) // one list is too few for the default
	if err := problem.Add(list, wer.Stats([]string{"recognise speech"}, texts)); err != nil {
		log.Fatal(err)
	}
	result, err := problem.Tune()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Before, result.After)
	// Output: 200 50
}
