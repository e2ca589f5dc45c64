// Package extraction is the work of qe-features.
package extraction

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/format/tagfield"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/pkg/qe"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// Options are the choices of the command line.
type Options struct {
	Set                    qe.FeatureSet
	GlassBox               *bool  // nil leaves it to the records: whether they have the decoder's scores
	Table                  bool   // write no records
	AllowUnlike            bool   // take text that is unlike the corpus
	SourceTags, TargetTags string // paths, if any
}

// A job is one pass over the records.
type job struct {
	Options
	cmd                    *cli.Command
	resources              *qe.Resources // nil if the set needs none
	sourceTags, targetTags *tagFile      // either may be nil
	workers                []*worker

	first                  selection    // that of the first record, and so of all
	sources, targets, tags signs.Sample // one of each for a list
}

// Run adds the features to the loop's records.
func Run(cmd *cli.Command, loop *filter.Loop, options Options) error {
	j := &job{Options: options, cmd: cmd}
	if err := j.open(); err != nil {
		return err
	}
	loop.WritesRecords = !j.Table
	if err := loop.Run(j.newStage); err != nil {
		return err
	}
	if j.first.set == "" {
		// A table without rows has its header all the same.
		if err := j.begin(j.selectionFor(&record.Record{})); err != nil {
			return err
		}
	}
	j.warnOfUnknownWords()
	return cmp.Or(j.sourceTags.checkEnded(), j.targetTags.checkEnded())
}

func (j *job) open() (err error) {
	j.sourceTags, err = openTags(j.SourceTags)
	if err != nil {
		return err
	}
	j.targetTags, err = openTags(j.TargetTags)
	if err != nil || j.Set == qe.TextOnly {
		return err
	}
	path, err := j.cmd.File("resources", "qe-prepare")
	if err == nil {
		j.resources, err = qe.OpenResources(path)
	}
	return err
}

func (j *job) newStage() filter.Stage {
	w := &worker{job: j, extractors: map[selection]*extractor{}}
	j.workers = append(j.workers, w)
	if j.hasTagFiles() {
		// Their lines must be read in order.
		return filter.Stage{Collect: func(b *filter.Batch) error {
			err := w.extract(b)
			return cmp.Or(j.check(b), err)
		}}
	}
	return filter.Stage{Work: w.extract, Collect: j.check}
}

// begin settles the features, and writes the header of a table.
func (j *job) begin(s selection) error {
	j.first = s
	if s.set != j.Set {
		j.cmd.Notef("the 12 part-of-speech features are left out; " +
			"they need tags for both sides, from pos-tag or from --source-tags and --target-tags")
	}
	e, err := s.extractor(j.resources)
	if err == nil && j.Table {
		_, err = io.WriteString(j.cmd.Out, strings.Join(e.Names(), "\t")+"\n")
	}
	return err
}

// check makes sure that the records have the same features, and are like the corpus.
func (j *job) check(b *filter.Batch) error {
	if j.first.set == "" {
		if err := j.begin(j.selectionFor(&b.Records[0])); err != nil {
			return err
		}
	}
	for i := range b.Records {
		own := j.selectionFor(&b.Records[i])
		if own.decoder != j.first.decoder {
			return b.Errorf(i, "of this record and the first, only one has the decoder's scores of its words; "+
				"read them all alike, or leave those out with --glass-box=false")
		}
		if own != j.first {
			return b.Errorf(i, "of this record and the first, only one has tags for both sides; "+
				"pass them all through pos-tag, or leave the tags out with --set untagged")
		}
	}
	return j.checkText(b)
}

// checkText compares the first sentences with the corpus.
func (j *job) checkText(b *filter.Batch) error {
	if j.resources == nil || j.AllowUnlike || len(j.targets) == signs.SampleSize {
		return nil
	}
	for _, list := range b.Lists() {
		source, target := list[0].Source, list[0].Text
		if j.first.set != qe.All {
			source, target = j.resources.Tokenized(source, target)
		}
		j.sources.Add(source)
		j.targets.Add(target)
		if j.first.set == qe.All && tagfield.Text.Free(&list[0]) {
			j.tags.Add(list[0].Tags.Text)
		}
	}
	if err := cmp.Or(j.resources.CheckText(j.sources, j.targets), j.resources.CheckTags(j.tags)); err != nil {
		return fmt.Errorf("%s: %w, or give --allow-unlike", b.File, err)
	}
	return nil
}

func (j *job) warnOfUnknownWords() {
	words, unknown := 0, 0
	for _, w := range j.workers {
		for _, e := range w.extractors {
			words += e.Tally().Words
			unknown += e.Tally().Unknown
		}
	}
	if unknown*5 > words {
		j.cmd.Warnf("%d%% of the words are unknown to the resources; a corpus nearer to this text would serve better",
			100*unknown/words)
	}
}
