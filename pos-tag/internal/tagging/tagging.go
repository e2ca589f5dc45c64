// Package tagging is the work of pos-tag.
package tagging

import (
	"errors"
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/format/tagfield"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
	"github.com/shortlist-mt/shortlist/pkg/tagger"
)

// Options are the values of the flags of the same names.
type Options struct {
	Field, To, Separator string
	AsIs                 bool
}

// Run tags the loop's records.
func Run(cmd *cli.Command, loop *filter.Loop, model *tagger.Model, options Options) error {
	field := tagfield.Text
	if options.Field == "source" {
		field = tagfield.Source
	}
	inspector := newInspector(model, field)
	newStage := func() filter.Stage {
		w := &worker{Options: options, model: model, field: field}
		if options.AsIs {
			return filter.Stage{Work: w.work}
		}
		return filter.Stage{Work: w.work, Collect: inspector.inspect}
	}
	// Only records hold all of their input, and so may replace it.
	var err error
	if options.To == "jsonl" {
		loop.WritesRecords = true
		err = loop.Run(newStage)
	} else {
		err = loop.RunFiles(cmd.Inputs(), newStage)
	}
	if err != nil {
		return err
	}
	inspector.warnOfUnknownWords(cmd)
	return nil
}

// A worker has the scratch space of one goroutine.
type worker struct {
	Options
	model *tagger.Model
	field tagfield.Field

	sentence string // the last one, which a list's records repeat if it is their source
	words    []string
	tags     []int
	line     []byte
}

func (w *worker) work(b *filter.Batch) error {
	for i := range b.Records {
		if err := w.tag(b, &b.Records[i]); err != nil {
			return b.Errorf(i, "%w", err)
		}
	}
	return nil
}

func (w *worker) tag(b *filter.Batch, r *record.Record) error {
	if w.field == tagfield.Source && !r.HasSource {
		return errors.New("the record has no source; add it with nbest-read --source")
	}
	sentence, tags := w.field.Of(r)
	if sentence != w.sentence {
		w.sentence = sentence
		w.words = textio.AppendWords(w.words[:0], sentence)
		w.tags = w.model.Tag(w.tags[:0], w.words)
		w.line = w.appendLine(w.line[:0])
	}
	if w.To != "jsonl" {
		b.Out = append(append(b.Out, w.line...), '\n')
		return nil
	}
	if !w.field.Free(r) {
		return fmt.Errorf("the record's field %s holds something other than a tag for each word; "+
			"rename it, as with jq -c '.old_%[1]s = .%[1]s | del(.%[1]s)'", w.field)
	}
	*tags = record.Annotation{Text: string(w.line), Present: true}
	b.Out = r.AppendJSON(b.Out)
	return nil
}

func (w *worker) appendLine(dst []byte) []byte {
	names := w.model.Tags()
	withWords := w.To == "tagged"
	for i, tag := range w.tags {
		if i > 0 {
			dst = append(dst, ' ')
		}
		if withWords {
			dst = append(append(dst, w.words[i]...), w.Separator...)
		}
		dst = append(dst, names[tag]...)
	}
	return dst
}
