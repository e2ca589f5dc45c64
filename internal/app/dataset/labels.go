package dataset

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/testset"
	"github.com/shortlist-mt/shortlist/internal/format/table"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// LabelFlags lists the kinds of label, for messages.
const LabelFlags = "--labels, --label-column, --word-labels, --post-edits or --ref"

// Labelled reports whether the command line names any kind of label.
func (in *Input) Labelled() bool { return in.labelKinds() > 0 }

func (in *Input) labelKinds() (kinds int) {
	for _, flag := range []string{"labels", "label-column", "word-labels", "post-edits", "ref"} {
		if in.cmd.Flags.Changed(flag) {
			kinds++
		}
	}
	return kinds
}

func (in *Input) openLabels() (err error) {
	given := in.cmd.Flags.Changed
	switch {
	case in.labelKinds() > 1:
		return cli.Usagef("give only one of %s", LabelFlags)
	case in.Words && in.Labelled() && !given("word-labels") && !given("post-edits"):
		return cli.Usagef("a model of words takes its labels from --word-labels or --post-edits")
	case given("word-labels") && !in.Words:
		return cli.Usagef("the model is one of sentences; train one of words with qe-train --word-labels")
	case given("labels"):
		in.labels, err = table.ReadNumbers(in.labelPath, in.Options)
	case given("word-labels"):
		in.wordLabels, err = readWordLabels(in.wordLabelPath)
	case given("ref"):
		in.metric = "meteor"
		err = in.references.Open(in.metric)
	case given("post-edits"):
		in.references.Role = "post-edits"
		in.metric = "ter"
		if in.Words {
			in.metric = "wer"
		}
		err = cmp.Or(in.cmd.Flags.Lookup("ref").Value.Set(in.postEdited), in.references.Open(in.metric))
	}
	return err
}

// label gives a row the label that stands in a file or in its record.
func (in *Input) label(row *Row) (err error) {
	switch {
	case in.labels != nil:
		row.Label = in.labels.Values[row.Number]
	case in.wordLabels != nil:
		row.Bad, err = in.wordLabels.of(*row)
	case in.cmd.Flags.Changed("label-column"):
		row.Label, err = labelOf(row.Record, in.labelColumn)
	}
	return err
}

func labelOf(r *record.Record, name string) (float64, error) {
	var names []string
	for _, label := range r.Labels {
		names = append(names, label.Name)
	}
	if at := slices.Index(names, name); at >= 0 {
		return r.Labels[at].Value.Float(), nil
	}
	if names == nil {
		return 0, fmt.Errorf("the record has no labels, and so no %s; read them with nbest-read --from mlqe", name)
	}
	return 0, fmt.Errorf("the record has no label %s, only %.200s", name, strings.Join(names, ", "))
}

// eachMeasured labels the records with the metric. As in the shared tasks, HTER stops at 1.
func (in *Input) eachMeasured(visit func(Row) error) error {
	in.references.Aligning = in.Words
	return in.references.Read(in.cmd.Inputs(), math.MaxInt, func(list *testset.List) (err error) {
		m := in.references.Metrics[0]
		for i := range list.Records {
			score := m.SentenceScore(list.Stats[0][i*m.Size():][:m.Size()])
			row := Row{Record: &list.Records[i], Label: min(score/100, 1), StartList: i == 0}
			if in.Words {
				row.Bad, err = editedWords(m, in.references.References(list.Sentence), row.Record.Text)
			}
			if err == nil {
				err = visit(row)
			}
			if err != nil {
				return list.Errorf(i, "%w", err)
			}
		}
		return nil
	})
}
