package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/format/stamp"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/qe"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A job is one pass over the records.
type job struct {
	cmd       *cli.Command
	set       qe.FeatureSet
	table     bool
	unchecked bool // take text that is unlike the corpus
	resources *qe.Resources
	names     []string

	tags    []*textio.Reader // none, or the source's and the text's
	workers []*worker

	sources, targets signs.Sample // one of each for a list
}

type worker struct {
	*job
	extractor *qe.Extractor
	values    []float64
}

func (j *job) openResources() error {
	path, err := j.cmd.File("resources", "qe-prepare")
	if err == nil {
		j.resources, err = qe.OpenResources(path)
	}
	return err
}

func (j *job) openTags(paths ...string) error {
	for _, path := range paths {
		in, err := textio.Open(path)
		if err != nil {
			return err
		}
		j.tags = append(j.tags, in)
	}
	return nil
}

func (j *job) run(loop *filter.Loop) error {
	extractor, err := qe.NewExtractor(j.set, j.resources)
	if err != nil {
		return err
	}
	if j.names = extractor.Names(); j.table {
		if _, err := io.WriteString(j.cmd.Out, strings.Join(j.names, "\t")+"\n"); err != nil {
			return err
		}
	}
	if err := loop.Run(j.newStage); err != nil {
		return err
	}
	j.warnOfUnknownWords()
	return j.checkTagsEnded()
}

func (j *job) newStage() filter.Stage {
	w := &worker{job: j}
	w.extractor, _ = qe.NewExtractor(j.set, j.resources) // run has checked these
	if j.workers = append(j.workers, w); j.tags != nil {
		// The tags must be read in order.
		return filter.Stage{Collect: func(b *filter.Batch) error { return cmp.Or(j.checkText(b), w.extract(b)) }}
	}
	return filter.Stage{Work: w.extract, Collect: j.checkText}
}

// checkText compares the first sentences with the corpus.
func (j *job) checkText(b *filter.Batch) error {
	if j.resources == nil || j.unchecked || len(j.targets) == signs.SampleSize {
		return nil
	}
	for _, list := range b.Lists() {
		j.sources.Add(list[0].Source)
		j.targets.Add(list[0].Text)
	}
	if err := j.resources.CheckText(j.sources, j.targets); err != nil {
		return fmt.Errorf("%s: %w, or give --allow-unlike", b.File, err)
	}
	return nil
}

func (w *worker) extract(b *filter.Batch) error {
	for i := range b.Records {
		r := &b.Records[i]
		pair, err := w.pairOf(r)
		if err == nil {
			w.values, err = w.extractor.Append(w.values[:0], pair)
		}
		if err == nil {
			b.Out, err = w.appendOutput(b.Out, r)
		}
		if err != nil {
			return b.Errorf(i, "%w", err)
		}
	}
	return nil
}

func (j *job) pairOf(r *record.Record) (qe.Pair, error) {
	pair := qe.Pair{Source: r.Source, Target: r.Text}
	if !r.HasSource {
		return pair, errors.New("the record has no source; add it with nbest-read --source")
	}
	for _, in := range j.tags {
		if !in.Scan() {
			return pair, cmp.Or(in.Err(), fmt.Errorf("%s ends after %d lines; "+
				"it needs a line of tags for each record", in.Name, in.Line()))
		}
	}
	if j.tags != nil {
		pair.SourceTags, pair.TargetTags = j.tags[0].Text(), j.tags[1].Text()
	}
	return pair, nil
}

func (w *worker) appendOutput(out []byte, r *record.Record) ([]byte, error) {
	if w.table {
		for _, value := range w.values {
			out = append(rounded(value).Append(out), '\t')
		}
		return append(out[:len(out)-1], '\n'), nil
	}
	for k, name := range w.names {
		r.AddFeature(name, rounded(w.values[k]))
	}
	if name, found := r.RepeatedFeature(); found {
		return nil, fmt.Errorf("the feature %s is already there; "+
			"start from records that have not been through qe-features, or use --to table", name)
	}
	if w.resources != nil {
		stamp.Stamp{
			Resources:      w.resources.ID(),
			SourceInCorpus: w.resources.InCorpus(r.Source),
			TextInCorpus:   w.resources.InCorpus(r.Text),
		}.Put(r)
	}
	return r.AppendJSON(out), nil
}

func rounded(value float64) record.Number { return record.NewNumber(math.Round(value*1e6) / 1e6) }

func (j *job) checkTagsEnded() error {
	for _, in := range j.tags {
		for records := in.Line(); in.Scan(); {
			if textio.Trim(in.Text()) != "" {
				return in.Errorf("the tags go on after the last of the %d records; "+
					"check that the files belong together", records)
			}
		}
		if in.Err() != nil {
			return in.Err()
		}
	}
	return nil
}

func (j *job) warnOfUnknownWords() {
	words, unknown := 0, 0
	for _, w := range j.workers {
		tally := w.extractor.Tally()
		words, unknown = words+tally.Words, unknown+tally.Unknown
	}
	if unknown*5 > words {
		j.cmd.Warnf("%d%% of the words are unknown to the resources; a corpus nearer to this text would serve better",
			100*unknown/words)
	}
}
