// Package scoring runs an alignment model over the input of align-score.
package scoring

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/shortlist-mt/shortlist/internal/app/bitext"
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/app/judge"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/align"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A Job is a model and the settings of one run.
type Job struct {
	Command *cli.Command
	Loop    *filter.Loop
	Model   *align.Model

	Method       align.Method
	Threshold    float64
	Name         string // of the forward feature
	ReplaceLinks bool
	AsIs         bool // refuse no text for being unlike the model's

	keptLinks atomic.Int64 // the records that had links already
}

// run gives each worker an aligner, and sees that the records have sources and suit the model.
func (j *Job) run(newStage func(*align.Aligner) filter.Stage) error {
	var opening *judge.Judge
	opening = judge.New(func(file string) error { return j.refusal(file, opening.Source, opening.Text) })
	err := j.Loop.RunFiles(j.Command.Inputs(), func() filter.Stage {
		aligner := j.Model.NewAligner()
		aligner.Method, aligner.Threshold = j.Method, j.Threshold
		stage := newStage(aligner)
		work := func(b *filter.Batch) error {
			if err := findSources(b); err != nil {
				return err
			}
			return stage.Work(b)
		}
		collect := func(b *filter.Batch) error {
			if err := opening.Observe(b); err != nil || stage.Collect == nil {
				return err
			}
			return stage.Collect(b)
		}
		return filter.Stage{Work: work, Collect: collect}
	})
	if err != nil {
		return err
	}
	j.warnOfUnknownWords(opening.Source, opening.Text)
	return nil
}

// findSources reads plain text as lines of "source ||| target".
func findSources(b *filter.Batch) error {
	for i := range b.Records {
		r := &b.Records[i]
		if r.HasSource {
			continue
		}
		if !b.PlainText || !strings.Contains(r.Text, "|||") && textio.Trim(r.Text) != "" {
			return b.Errorf(i, "the record has no source; add it with nbest-read --source, "+
				"or give lines of source ||| target with --from text")
		}
		source, target, err := bitext.Split(r.Text)
		if err != nil {
			return b.Errorf(i, "%w", err)
		}
		r.SetSource(textio.Trim(source))
		r.SetText(textio.Trim(target))
	}
	return nil
}

// WriteLinks writes a line of links for each record.
func (j *Job) WriteLinks() error {
	return j.run(func(aligner *align.Aligner) filter.Stage {
		return filter.Stage{Work: func(b *filter.Batch) error {
			for i := range b.Records {
				r := &b.Records[i]
				b.Out = align.AppendLinks(b.Out, aligner.Align(r.Source, r.Text).Links)
				b.Out = append(b.Out, '\n')
			}
			return nil
		}}
	})
}

// Annotate writes the records with their links and the two features.
func (j *Job) Annotate() error {
	j.Command.MayReplace(j.Command.Inputs()...) // unlike links alone, the records keep all that the input had
	j.Loop.WritesRecords = true
	names := [2]string{align.Forward: j.Name, align.Inverse: j.Name + "Inverse"}
	err := j.run(func(aligner *align.Aligner) filter.Stage {
		return filter.Stage{Work: func(b *filter.Batch) error {
			for i := range b.Records {
				r := &b.Records[i]
				alignment := aligner.Align(r.Source, r.Text)
				if err := addFeatures(r, names, alignment.LogProb); err != nil {
					return b.Errorf(i, "%w", err)
				}
				if err := j.setLinks(r, alignment.Links); err != nil {
					return b.Errorf(i, "%w", err)
				}
			}
			b.WriteRecords()
			return nil
		}}
	})
	if err == nil && j.keptLinks.Load() > 0 {
		j.Command.Notef("%d records keep the links that they had; see --replace-links", j.keptLinks.Load())
	}
	return err
}

func addFeatures(r *record.Record, names [2]string, logProbs [2]float64) error {
	for d, name := range names {
		if r.Feature(name) != nil {
			return fmt.Errorf("the feature %s is already there; choose another with --name", name)
		}
		r.AddFeature(name, record.Rounded(logProbs[d]))
	}
	return nil
}

// setLinks leaves links that are there already, such as a decoder's, whatever their shape.
func (j *Job) setLinks(r *record.Record, links []align.Link) error {
	hasLinks := r.Links.Present || r.OtherField("links") != nil
	if hasLinks && !j.ReplaceLinks {
		if j.Command.Flags.Changed("method") || j.Command.Flags.Changed("threshold") {
			return errors.New("the record has links already; to choose them anew, add --replace-links")
		}
		j.keptLinks.Add(1)
		return nil
	}
	r.Other = slices.DeleteFunc(r.Other, func(f record.Field) bool { return f.Name == "links" })
	r.Links = record.Annotation{Text: string(align.AppendLinks(nil, links)), Present: true}
	return nil
}
