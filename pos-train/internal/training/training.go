// Package training is the work of pos-train.
package training

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/treebank"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/tagger"
)

// Tagger trains on the command's inputs, and writes the model.
func Tagger(cmd *cli.Command, reading treebank.Options, options tagger.Options) error {
	progress := cmd.Progress("epochs", int64(options.Epochs))
	options.Progress = func(epochs int) { progress.Set(int64(epochs)) }
	model, err := tagger.Train(sentencesOf(cmd.Inputs(), reading), options)
	progress.Close()
	if err != nil {
		return err
	}
	return model.Write(cmd.Out)
}

func sentencesOf(paths []string, reading treebank.Options) iter.Seq2[tagger.Sentence, error] {
	column := cmp.Or(reading.Column, "upos")
	return func(yield func(tagger.Sentence, error) bool) {
		for _, path := range paths {
			tagged := false
			for s, err := range reading.Read(path) {
				tags := s.Tags(column)
				tagged = tagged || cmp.Or(tags...) != ""
				sentence := tagger.Sentence{Words: s.Words, Tags: tags, Contractions: s.Contractions}
				if !yield(sentence, err) || err != nil {
					return
				}
			}
			if !tagged {
				err := fmt.Errorf("no word has a tag in the %s column; take the other with --column", column)
				yield(tagger.Sentence{}, textio.FileError(textio.Name(path), err))
				return
			}
		}
	}
}

// Classes induces so many classes from the command's inputs, and writes the model.
func Classes(cmd *cli.Command, classes int) error {
	model, err := tagger.InduceClasses(plainLines(cmd), classes)
	if err != nil {
		return err
	}
	if len(model.Tags()) < classes {
		cmd.Notef("the text has only %d different words, so there are as many classes, not %d",
			len(model.Tags()), classes)
	}
	return model.Write(cmd.Out)
}

// plainLines refuses CoNLL-U, whose columns would pass for words.
func plainLines(cmd *cli.Command) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for _, path := range cmd.Inputs() {
			var check treebank.PlainCheck
			for line, err := range cmd.Lines(path) {
				if check.Fails(line) {
					err = fmt.Errorf("%s: this is CoNLL-U, not plain text; to learn its tags, leave out --classes",
						textio.Name(path))
				}
				if !yield(line, err) || err != nil {
					return
				}
			}
		}
	}
}
