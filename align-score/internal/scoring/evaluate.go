package scoring

import (
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/align"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// Evaluate compares the links of each list's first record with a line of a gold file, and prints the measures.
func (j *Job) Evaluate(goldPath string) error {
	lines, err := textio.ReadLines(goldPath)
	if err != nil {
		return err
	}
	e := evaluation{file: textio.Name(goldPath), lines: lines, used: make([]bool, len(lines))}
	err = j.run(func(aligner *align.Aligner) filter.Stage {
		links := map[int][]align.Link{} // by the index of a list's first record
		work := func(b *filter.Batch) error {
			for first, list := range b.Lists() {
				links[first] = slices.Clone(aligner.Align(list[0].Source, list[0].Text).Links)
			}
			return nil
		}
		collect := func(b *filter.Batch) error {
			for first, list := range b.Lists() {
				e.add(&list[0], links[first])
			}
			return nil
		}
		return filter.Stage{Work: work, Collect: collect}
	})
	if err != nil {
		return err
	}
	if err := e.check(); err != nil {
		return err
	}
	return j.Command.Summarize(cli.Row{}.
		With("precision", record.Rounded(100*e.tally.Precision()).Float()).
		With("recall", record.Rounded(100*e.tally.Recall()).Float()).
		With("aer", record.Rounded(100*e.tally.ErrorRate()).Float()))
}

type evaluation struct {
	file  string
	lines []string
	used  []bool // by line
	pairs int
	tally align.Tally
	err   error // the first; it waits, since a wrong number of lines would explain it
}

func (e *evaluation) add(r *record.Record, links []align.Link) {
	line, numbered := r.ID.Line()
	if !numbered {
		line = e.pairs
	}
	e.pairs++
	if e.err != nil {
		return
	}
	if line >= len(e.lines) || e.used[line] {
		e.err = fmt.Errorf("%s has no line left for id %s; ids count its lines from 0, once each", e.file, r.ID)
		return
	}
	e.used[line] = true
	gold, err := parseGold(e.lines[line], r)
	if err != nil {
		e.err = textio.LineErrorf(e.file, line+1, "%w", err)
		return
	}
	e.tally.Add(links, gold)
}

// parseGold refuses links to words that r lacks.
func parseGold(line string, r *record.Record) (align.Gold, error) {
	sources, targets := textio.CountWords(r.Source), textio.CountWords(r.Text)
	gold, err := align.ParseGold(line)
	var last align.Link
	for link := range gold {
		last = align.Link{Source: max(last.Source, link.Source), Target: max(last.Target, link.Target)}
	}
	if len(gold) > 0 && (last.Source >= sources || last.Target >= targets) {
		return nil, fmt.Errorf("the links reach source position %d and target position %d, but the pair has %d and %d "+
			"words; count from 0, with the source first", last.Source, last.Target, sources, targets)
	}
	return gold, err
}

func (e *evaluation) check() error {
	switch {
	case e.pairs < textio.Filled(e.lines) || e.pairs > len(e.lines):
		return fmt.Errorf("%s has %d lines, but the input has %d pairs; give a line of links for each pair",
			e.file, len(e.lines), e.pairs)
	case e.err != nil:
		return e.err
	case e.tally.Sure == 0:
		return fmt.Errorf("%s has no sure links, such as 0-0, to measure recall by", e.file)
	}
	return nil
}
