// Package split is the work of tokenize.
package split

import (
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/internal/text/tokenizer"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A Job holds tokenize's flags.
type Job struct {
	cmd                      *cli.Command
	loop                     *filter.Loop
	options                  tokenizer.Options
	rules                    string
	language, sourceLanguage string
	abbreviations            string
	keyed, undo              bool
	caseModel                string
}

// New adds tokenize's flags to cmd.
func New(cmd *cli.Command) *Job {
	j := &Job{cmd: cmd}
	flags := cmd.Flags
	flags.StringVar(&j.rules, "tokenize", "moses", "split words as `"+tokenizer.Choices+"`")
	flags.StringVarP(&j.language, "language", "l", "en",
		"the `CODE` of the text's language; with abbreviations: "+knownLanguages())
	flags.StringVar(&j.sourceLanguage, "source-language", "en", "the `CODE` of the language of records' sources")
	flags.BoolVar(&j.options.Lowercase, "lowercase", false, "also change the text to lower case")
	flags.BoolVar(&j.options.QuEst, "quest", false, "follow QuEst's rules, which also cut at hyphens")
	flags.StringVar(&j.abbreviations, "abbreviations", "",
		"read more abbreviations from `FILE`, one a line, as in Moses")
	flags.BoolVar(&j.keyed, "keys", false, "plain text has an utterance's key on each line; leave it as it is")
	flags.BoolVar(&j.undo, "undo", false, "join the words and punctuation of tokenised text, as people write")
	flags.StringVar(&j.caseModel, "recase", "",
		"with --undo, restore capitals by the n-gram model of cased text in `FILE`")
	j.loop = filter.New(cmd)
	return j
}

func knownLanguages() string { return strings.Join(tokenizer.Known(), ", ") }

// Run tokenises the command's input.
func (j *Job) Run() error {
	if j.undo {
		return j.join()
	}
	if j.caseModel != "" {
		return cli.Usagef("--recase needs --undo")
	}
	if err := j.cmd.OnlyWith("tokenize", []string{"moses"}, "quest", "abbreviations"); err != nil {
		return err
	}
	if j.abbreviations != "" {
		lines, err := textio.ReadLines(j.abbreviations)
		if err != nil {
			return err
		}
		j.options.Abbreviations = lines
	}
	text, source, err := j.tokenizers()
	if err != nil {
		return err
	}
	work := func(b *filter.Batch) error {
		if !b.PlainText {
			rewriteRecords(b, func(r *record.Record) string { return text(r.Text) }, source)
			return nil
		}
		rewriteLines(b, text, j.keyed)
		if b.Line(0) == 1 && j.loop.From == "" {
			return checkPlain(b, text, j.keyed)
		}
		return nil
	}
	j.loop.WritesRecords = true // plain text is never a live stream
	return j.loop.Run(func() filter.Stage { return filter.Stage{Work: work} })
}

// tokenizers returns those of the text and of the source.
func (j *Job) tokenizers() (text, source func(string) string, err error) {
	if j.rules == "moses" {
		text = j.mosesFor(j.language).Tokenize
		if j.sourceLanguage == j.language {
			return text, text, nil
		}
		return text, j.mosesFor(j.sourceLanguage).Tokenize, nil
	}
	preparer, err := tokenizer.NewPreparer(j.rules, "", j.options.Lowercase)
	if err != nil {
		return nil, nil, cli.Usagef("%w", err)
	}
	text = func(text string) string { return strings.Join(textio.AppendWords(nil, preparer.Prepare(text)), " ") }
	return text, text, nil
}

func (j *Job) mosesFor(code string) *tokenizer.Tokenizer {
	options := j.options
	options.Language = tokenizer.Language(code)
	if !slices.Contains(tokenizer.Known(), options.Language) && j.abbreviations == "" {
		j.cmd.Warnf("no abbreviations are known for %q, only for %s, so it has the English ones, as in Moses; "+
			"give its own with --abbreviations", code, knownLanguages())
	}
	return tokenizer.New(options)
}

func rewriteRecords(b *filter.Batch, text func(*record.Record) string, source func(string) string) {
	for i := range b.Records {
		r := &b.Records[i]
		words := text(r)
		if len(r.Extra) > 0 && r.DecoderText == "" && words != r.Text {
			r.DecoderText = r.Text // whose words the decoder's alignments count
		}
		r.SetText(words)
		if r.HasSource {
			r.SetSource(source(r.Source))
		}
		b.Out = r.AppendJSON(b.Out)
	}
}
