// Package treebank reads tagged sentences, in CoNLL-U or as word_TAG text.
package treebank

import (
	"fmt"
	"iter"
	"regexp"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/tagger"
)

// A Sentence has both of CoNLL-U's columns of tags, in which a missing tag is empty.
// In word_TAG text they are the same.
type Sentence struct {
	Words, UPOS, XPOS []string
	Contractions      []tagger.Contraction
}

// Columns are the values of --column.
var Columns = []string{"upos", "xpos"}

// Tags returns one of the Columns.
func (s Sentence) Tags(column string) []string {
	if column == "xpos" {
		return s.XPOS
	}
	return s.UPOS
}

// Options say how a treebank is read.
type Options struct {
	Column    string // empty unless it was chosen
	Separator string
}

// Flags adds --column and --separator to cmd.
func Flags(cmd *cli.Command, defaultColumn string) *Options {
	var o Options
	cmd.Flags.StringVar(&o.Column, "column", "", "take CoNLL-U's `upos|xpos` tags (default: "+defaultColumn+")")
	cmd.Flags.StringVar(&o.Separator, "separator", "_", "in word_TAG text, `TEXT` stands between a word and its tag")
	return &o
}

// Validate returns an error of usage, if there is one.
func (o Options) Validate() error {
	if o.Column != "" && o.Column != "upos" && o.Column != "xpos" {
		return cli.Usagef("--column must be upos or xpos, not %q", o.Column)
	}
	word, _ := textio.NextWord(o.Separator)
	if word == "" || word != o.Separator {
		return cli.Usagef("--separator must be one or more characters, with no space")
	}
	return nil
}

// Read yields the sentences of a file, which must have one at least. An error comes last.
func (o Options) Read(path string) iter.Seq2[Sentence, error] {
	return func(yield func(Sentence, error) bool) {
		in, err := textio.Open(path)
		if err == nil {
			defer in.Close()
			err = o.read(in, func(s Sentence) bool { return yield(s, nil) })
		}
		if err != nil {
			yield(Sentence{}, err)
		}
	}
}

// A parser takes the lines of a treebank. It returns a sentence when a line completes one, and otherwise no words.
type parser interface {
	parse(line string) (Sentence, error)
}

func (o Options) read(in *textio.Reader, yield func(Sentence) bool) error {
	var p parser
	sentences := 0
	for line := range linesAndBlank(in) {
		if p == nil && textio.Trim(line) == "" {
			continue
		}
		if p == nil {
			p = o.parserFor(line)
		}
		s, err := p.parse(line)
		if err != nil {
			return in.Errorf("%w", err)
		}
		if len(s.Words) == 0 {
			continue
		}
		sentences++
		if !yield(s) {
			return nil
		}
	}
	if in.Err() == nil && sentences == 0 {
		return fmt.Errorf("%s: the treebank has no sentences", in.Name)
	}
	return in.Err()
}

// linesAndBlank ends the last sentence of a file that was read whole.
func linesAndBlank(in *textio.Reader) iter.Seq[string] {
	return func(yield func(string) bool) {
		for in.Scan() {
			if !yield(in.Text()) {
				return
			}
		}
		if in.Err() == nil {
			yield("")
		}
	}
}

// conlluStart matches a comment, or an ID with columns after it, even if their tabs have become spaces.
var conlluStart = regexp.MustCompile(`^\s*(#\s|#\w+\s*=|\d+([-.]\d+)?(\t|\s.*\t|\s.*\s_(\s|$)))`)

// parserFor tells the syntax from the first line. Tagged words may well begin with "#_SYM".
func (o Options) parserFor(line string) parser {
	tagged := taggedParser{o.Separator}
	_, err := tagged.parse(line)
	if conlluStart.MatchString(line) || err != nil && strings.HasPrefix(line, "#") {
		return &conlluParser{}
	}
	return tagged
}

// A taggedParser reads a sentence on each line. The last separator of a token is the one before its tag.
type taggedParser struct{ separator string }

func (p taggedParser) parse(line string) (s Sentence, err error) {
	for _, token := range textio.AppendWords(nil, line) {
		at := strings.LastIndex(token, p.separator)
		if at <= 0 || at+len(p.separator) == len(token) {
			return s, fmt.Errorf("%.40q is not word%sTAG, and the file is not CoNLL-U; "+
				"name another separator with --separator, or give plain text to pos-train --classes 50",
				token, p.separator)
		}
		s.Words = append(s.Words, token[:at])
		s.UPOS = append(s.UPOS, token[at+len(p.separator):])
	}
	s.XPOS = s.UPOS
	return s, nil
}
