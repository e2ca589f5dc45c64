package record_test

import (
	"fmt"
	"log"

	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A feature is added, and all else passes through as it was written.
func Example() {
	var parser record.Parser
	var r record.Record
	if err := parser.Parse(`{"id":0,"text":"the cat","features":{"LM0":-3.50},"note":[1, 2]}`, &r); err != nil {
		log.Fatal(err)
	}
	r.AddFeature("Bytes", record.NewNumber(float64(len(r.Text))))
	fmt.Print(string(r.AppendJSON(nil)))
	// Output: {"id":0,"text":"the cat","features":{"LM0":-3.50,"Bytes":7},"note":[1,2]}
}
