package split

import (
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/app/models"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/internal/text/tokenizer"
	"github.com/shortlist-mt/shortlist/pkg/record"
	"github.com/shortlist-mt/shortlist/tokenize/internal/recase"
)

// join is the work of --undo.
func (j *Job) join() error {
	if slices.ContainsFunc([]string{"tokenize", "lowercase", "quest", "abbreviations"}, j.cmd.Flags.Changed) {
		return cli.Usagef("--undo joins words, so it takes none of the flags for splitting them, nor --lowercase")
	}
	restore, err := j.recaser()
	if err != nil {
		return err
	}
	line := func(text string) string { return tokenizer.Join(restore(text, ""), j.language) }
	text := func(r *record.Record) string { return tokenizer.Join(restore(r.Text, r.Source), j.language) }
	source := func(text string) string { return tokenizer.Join(text, j.sourceLanguage) }
	work := func(b *filter.Batch) error {
		if b.PlainText {
			rewriteLines(b, line, j.keyed)
		} else {
			rewriteRecords(b, text, source)
		}
		return nil
	}
	j.loop.WritesRecords = true
	return j.loop.Run(func() filter.Stage { return filter.Stage{Work: work} })
}

// recaser returns what --recase does to a text.
func (j *Job) recaser() (func(text, source string) string, error) {
	if j.caseModel == "" {
		return func(text, _ string) string { return text }, nil
	}
	model, err := models.OpenNGram(j.cmd, j.caseModel)
	if err != nil {
		return nil, err
	}
	recaser, err := recase.New(model)
	if err != nil {
		return nil, textio.FileError(j.caseModel, err)
	}
	return recaser.Restore, nil
}
