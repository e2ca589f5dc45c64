// Command ngram-train estimates a back-off n-gram model from text.
package main

import (
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/ngram-train/internal/building"
)

func main() {
	cmd := cli.New(cli.Help{
		Name:     "ngram-train",
		Operands: "[FILE...]",
		Summary:  "Estimate an n-gram model from text with one sentence a line; or convert, mix or prune models.",
		Example: `
ngram-train --order 4 lm.train.gz > lm.arpa
ngram-train --tokenize moses --language en --lowercase --order 5 --prune 0,0,1 -o ngram.model raw.en
ngram-train --convert lm.arpa.gz -o ngram.model
ngram-train --mix a.arpa,b.arpa --valid lm.valid --prune-to 5000000 -o mixed.arpa`,
	})
	cmd.Run(building.New(cmd).Run)
}
