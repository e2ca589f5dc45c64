// Command tokenize splits raw text, or the text and source of records, into words.
package main

import (
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/tokenize/internal/split"
)

func main() {
	cmd := cli.New(cli.Help{
		Name:     "tokenize",
		Operands: "[FILE...]",
		Summary: `Split words from punctuation by Moses' rules, with no escapes. Plain text gives
plain text; records give records, with their text and their source split. --undo joins them again.`,
		Example: `tokenize --language es --lowercase corpus.es | ngram-train > es.arpa
nbest-read --source test.en test.es | tokenize --language es --source-language en | qe-features
tokenize --undo --language en --recase cased.model output.en`,
	})
	cmd.Run(split.New(cmd).Run)
}
