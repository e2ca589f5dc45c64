package testset

import (
	"cmp"
	"strings"
	"sync/atomic"

	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
)

// A List is the hypotheses of one sentence, measured. Its records are only
// valid during the call, and are nil for a gap in the ids.
type List struct {
	nbest.List
	Sentence int         // its place among the references
	Stats    [][]float64 // for each metric, a row for each record; one row for a gap

	references []string // those in its records, until it is matched
	carries    bool     // its records have references, if only blank ones

	plain bool  // it is a line of plain text
	known bool  // it has references
	skip  bool  // it is a blank line between lines with keys
	err   error // from matching it
}

// Place returns the file and line where the list starts.
func (l *List) Place() (file string, line int) {
	return l.File, l.Lines[0]
}

// Read measures the first depth hypotheses of each list in the files, and calls
// use with the lists in the input's order, then with the gaps as empty
// hypotheses. Unless it fails, every sentence has come exactly once.
func (s *Set) Read(paths []string, depth int, use func(*List) error) error {
	r := &reading{Set: s, name: textio.Name(strings.Join(paths, ", ")), depth: depth, use: use}
	if err := s.loop.RunFiles(paths, r.newStage); err != nil {
		return err
	}
	if len(r.held) > 0 {
		if err := r.release(); err != nil {
			return err
		}
	}
	if err := r.checkCounts(); err != nil {
		return err
	}
	if r.gathering {
		if err := r.finishGathering(); err != nil {
			return err
		}
	}
	if !s.settled {
		// A baseline must have the same sentences, blank references at the end included.
		s.sentences = reaching(s.sentences, len(r.seen)-1)
		s.settled = true
		s.warnOfBlanks()
	}
	return r.fillGaps()
}

// ReadAll returns the statistics that Read finds, by metric and then by sentence.
func (s *Set) ReadAll(paths []string, depth int) ([][][]float64, error) {
	stats := make([][][]float64, len(s.Metrics))
	err := s.Read(paths, depth, func(list *List) error {
		for k := range stats {
			stats[k] = reaching(stats[k], list.Sentence)
			stats[k][list.Sentence] = list.Stats[k]
		}
		return nil
	})
	return stats, err
}

// reaching lengthens s with zeros until it has the index.
func reaching[T any](s []T, index int) []T {
	return append(s, make([]T, max(0, index+1-len(s)))...)
}

// A reading is one pass over an input. Its first lists are held back until
// there are enough to tell how the text is written, whatever the batches.
type reading struct {
	*Set
	name  string
	depth int
	use   func(*List) error

	gathering bool // the references come from this input

	held     []List
	records  int // in held
	judged   atomic.Bool
	textKeys signs.Keys

	seen   []bool // by sentence
	extent int    // the number of sentences that the input claims
	stray  error  // about the first list that has no reference
}

func (r *reading) newStage() filter.Stage {
	var lists []List
	var measured bool
	work := func(b *filter.Batch) error {
		lists = lists[:0]
		measured = r.judged.Load()
		return b.EachList(func(read *nbest.List) error {
			list := List{List: *read, plain: b.PlainText}
			list.references, list.carries = carriedBy(list.Records)
			list.Records = list.Records[:min(r.depth, len(list.Records))]
			if measured {
				r.match(&list)
				r.measure(&list)
			}
			lists = append(lists, list)
			return nil
		})
	}
	collect := func(*filter.Batch) error {
		if err := r.findReferences(lists[0].carries); err != nil {
			return err
		}
		if r.gathering {
			if err := r.gather(lists); err != nil {
				return err
			}
		}
		if measured {
			return r.collect(lists)
		}
		return r.hold(lists)
	}
	return filter.Stage{Work: work, Collect: collect}
}

// match finds the list's place among the references.
func (r *reading) match(list *List) {
	if r.gathering {
		list.known = true
		return
	}
	var isList bool
	isList, list.err = r.cutKeys(list)
	if !isList {
		list.skip = true
		return
	}
	if _, numbered := list.ID().Line(); !numbered && r.keys == nil {
		list.err = list.Errorf(0, "%w", errMixedIDs)
		return
	}
	list.Sentence, list.known = r.place(list.ID())
	list.err = r.checkCarried(list)
	list.references = r.References(list.Sentence)
}

func (r *reading) measure(list *List) {
	if !list.known {
		return
	}
	texts := make([]string, len(list.Records))
	for i := range texts {
		texts[i] = textio.TrimMarkers(list.Records[i].Text)
	}
	for _, m := range r.Metrics {
		check := m.CheckLength
		if r.Aligning {
			check = m.CheckAlignable
		}
		err := cmp.Or(check(texts...), check(list.references...))
		if err != nil && !r.allowLong {
			list.err = list.Errorf(0, "%w; if no line ends were lost, here or in the %s, give --allow-long", err, r.Role)
			return
		}
	}
	list.Stats = r.stats(list.references, texts)
	list.err = cmp.Or(list.err, r.addStored(list))
}

func (s *Set) stats(references, hypotheses []string) [][]float64 {
	stats := make([][]float64, len(s.Metrics))
	for k, m := range s.Metrics {
		stats[k] = m.Stats(references, hypotheses)
	}
	return stats
}

func (r *reading) collect(lists []List) error {
	for i := range lists {
		list := &lists[i]
		if list.err != nil {
			return list.err
		}
		blankAtEnd := !list.known && list.plain && list.Records[0].Text == "" && r.textKeys == signs.NoKeys
		if list.skip || blankAtEnd {
			continue
		}
		if r.keys != nil {
			r.extent++
		} else {
			r.extent = max(r.extent, list.Sentence+1)
		}
		if !list.known && r.stray == nil {
			r.stray = list.Errorf(0, "id %.40s has no reference", list.ID())
		}
		if r.stray != nil {
			continue // but go on counting, for the message
		}
		r.seen = reaching(r.seen, list.Sentence)
		if r.seen[list.Sentence] {
			return list.Errorf(0, "the key %.40q appears twice; plain text has one line for each", list.ID())
		}
		r.seen[list.Sentence] = true
		if err := r.use(list); err != nil {
			return err
		}
	}
	return nil
}
