package models

import (
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/text/tokenizer"
	"github.com/shortlist-mt/shortlist/pkg/lm"
)

// ReadingFlags are those by which a trainer is told how its model is to take text.
type ReadingFlags struct {
	cmd     *cli.Command
	reading lm.Reading
}

// NewReadingFlags adds --tokenize, --language, --lowercase and --reverse to cmd.
func NewReadingFlags(cmd *cli.Command) *ReadingFlags {
	f := &ReadingFlags{cmd: cmd}
	cmd.Flags.StringVar(&f.reading.Tokenize, "tokenize", "none",
		"split words as `"+tokenizer.Choices+"`, now and whenever the model scores")
	cmd.Flags.StringVar(&f.reading.Language, "language", "en", "the `CODE` of the language, for --tokenize moses")
	cmd.Flags.BoolVar(&f.reading.Lowercase, "lowercase", false, "read text in lower case, now and whenever the model scores")
	cmd.Flags.BoolVar(&f.reading.Reverse, "reverse", false, "read each sentence from right to left")
	return f
}

// Given reports whether any of the flags is on the command line.
func (f *ReadingFlags) Given() bool {
	return slices.ContainsFunc([]string{"tokenize", "language", "lowercase", "reverse"}, f.cmd.Flags.Changed)
}

// Reading checks the flags, and returns what they say.
func (f *ReadingFlags) Reading() (lm.Reading, error) {
	reader, err := lm.NewReader(f.reading)
	if err != nil {
		return lm.Reading{}, cli.Usagef("%w", err)
	}
	reading := reader.Reading()
	if f.cmd.Flags.Changed("language") && !f.cmd.Flags.Changed("tokenize") {
		return lm.Reading{}, cli.Usagef("--language needs --tokenize moses")
	}
	if reading.Language != "" && !slices.Contains(tokenizer.Known(), reading.Language) {
		f.cmd.Warnf("no abbreviations are known for %q, only for %s, so it has the English ones, as in Moses",
			reading.Language, strings.Join(tokenizer.Known(), ", "))
	}
	return reading, nil
}
