// Command tokenize splits raw text, or the text and source of records, into words.
package main

import (
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/internal/text/tokenizer"
)

func main() {
	cmd := cli.New(cli.Help{
		Name:     "tokenize",
		Operands: "[FILE...]",
		Summary: `Split words from punctuation by Moses' rules, with no escapes. Plain text gives
plain text; records give records, with their text and their source split.`,
		Example: `tokenize --language es --lowercase corpus.es | ngram-train > es.arpa
nbest-read --source test.en test.es | tokenize --language es --source-language en | qe-features`,
	})
	var options tokenizer.Options
	known := strings.Join(tokenizer.Known(), ", ")
	language := cmd.Flags.StringP("language", "l", "en", "the `CODE` of the text's language; with abbreviations: "+known)
	sourceLanguage := cmd.Flags.String("source-language", "en", "the `CODE` of the language of records' sources")
	cmd.Flags.BoolVar(&options.Lowercase, "lowercase", false, "also change the text to lower case")
	cmd.Flags.BoolVar(&options.QuEst, "quest", false, "follow QuEst's rules, which also cut at hyphens")
	abbreviations := cmd.Flags.String("abbreviations", "", "read more abbreviations from `FILE`, one a line, as in Moses")
	keyed := cmd.Flags.Bool("keys", false, "plain text has an utterance's key on each line; leave it as it is")
	loop := filter.New(cmd)

	forLanguage := func(code string) *tokenizer.Tokenizer {
		// A region, as in pt-BR or en_GB, changes no rule.
		options.Language, _, _ = strings.Cut(strings.ReplaceAll(strings.ToLower(code), "_", "-"), "-")
		if !slices.Contains(tokenizer.Known(), options.Language) && *abbreviations == "" {
			cmd.Warnf("no abbreviations are known for %q, only for %s, so it has the English ones, as in Moses; "+
				"give its own with --abbreviations", code, known)
		}
		return tokenizer.New(options)
	}
	cmd.Run(func() (err error) {
		if *abbreviations != "" {
			if options.Abbreviations, err = textio.ReadLines(*abbreviations); err != nil {
				return err
			}
		}
		text := forLanguage(*language)
		source := text
		if *sourceLanguage != *language {
			source = forLanguage(*sourceLanguage)
		}
		return loop.Run(func() filter.Stage {
			return filter.Stage{Work: func(b *filter.Batch) error {
				if !b.PlainText {
					tokenizeRecords(b, text, source)
					return nil
				}
				tokenizeLines(b, text, *keyed)
				if b.Line(0) == 1 && loop.From == "" {
					return checkPlain(b, text, *keyed)
				}
				return nil
			}}
		})
	})
}

func tokenizeRecords(b *filter.Batch, text, source *tokenizer.Tokenizer) {
	for i := range b.Records {
		r := &b.Records[i]
		words := text.Tokenize(r.Text)
		if len(r.Extra) > 0 && r.DecoderText == "" && words != r.Text {
			r.DecoderText = r.Text // whose words the decoder's alignments count
		}
		r.SetText(words)
		if r.HasSource {
			r.SetSource(source.Tokenize(r.Source))
		}
		b.Out = r.AppendJSON(b.Out)
	}
}
