package export

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

const sameHypotheses = "the two must hold the same hypotheses, so let no step drop, add or rewrite any"

// A stream calls emit with each of its lists in turn, and then uses its memory again.
type stream func(emit func(*nbest.List) error) error

// inOrderOf returns the lists with their hypotheses in the order of the file name, whose lists are patterns.
// It holds only the lists that come before their turn.
func inOrderOf(lists, patterns stream, name string) stream {
	return func(emit func(*nbest.List) error) error {
		var patternsErr error
		queue := make(chan *nbest.List, 4)
		go func() {
			defer close(queue)
			patternsErr = patterns(func(l *nbest.List) error {
				queue <- l.Clone()
				return nil
			})
		}()
		early := map[record.ID]*nbest.List{}
		pattern := <-queue
		err := lists(func(l *nbest.List) error {
			if pattern == nil {
				return cmp.Or(patternsErr, l.Errorf(0, "id %.40s is not in %s; %s", l.ID(), name, sameHypotheses))
			}
			early[l.ID()] = l.Clone()
			for ; pattern != nil && early[pattern.ID()] != nil; pattern = <-queue {
				arranged, err := arrange(early[pattern.ID()], pattern)
				if err != nil {
					return err
				}
				delete(early, pattern.ID())
				if err := emit(arranged); err != nil {
					return err
				}
			}
			return nil
		})
		switch {
		case err != nil:
			return err
		case pattern != nil:
			return pattern.Errorf(0, "id %.40s is not in the input; %s", pattern.ID(), sameHypotheses)
		case patternsErr == nil && len(early) > 0:
			return fmt.Errorf("%d of the input's lists are not in %s; %s", len(early), name, sameHypotheses)
		}
		return patternsErr
	}
}

// arrange returns l's hypotheses in the order of pattern's. It pairs the most alike first.
func arrange(l, pattern *nbest.List) (*nbest.List, error) {
	if len(l.Records) != len(pattern.Records) {
		return nil, l.Errorf(0, "id %.40s has %d hypotheses here and %d in %s; %s",
			l.ID(), len(l.Records), len(pattern.Records), pattern.File, sameHypotheses)
	}
	count := len(l.Records)
	arranged := &nbest.List{File: l.File, Records: make([]record.Record, count), Lines: make([]int, count)}
	filled, taken := make([]bool, count), make([]bool, count)
	likenesses := []likeness{derivation(pattern, decoderText), derivation(pattern, letters), decoderText, letters}
	for _, keyOf := range likenesses {
		places := map[string][]int{}
		for place := range pattern.Records {
			if !filled[place] {
				key := keyOf(&pattern.Records[place])
				places[key] = append(places[key], place)
			}
		}
		for i := range l.Records {
			if taken[i] {
				continue
			}
			key := keyOf(&l.Records[i])
			free := places[key]
			if len(free) == 0 {
				continue
			}
			place := free[0]
			places[key] = free[1:]
			arranged.Records[place], arranged.Lines[place] = l.Records[i], l.Lines[i]
			filled[place], taken[i] = true, true
		}
	}
	for i := range taken {
		if !taken[i] {
			return nil, l.Errorf(i, "this hypothesis is not in the list %.40s of %s; %s",
				l.ID(), pattern.File, sameHypotheses)
		}
	}
	return arranged, nil
}

// A likeness gives one key to the records that it takes for the same hypothesis.
type likeness func(*record.Record) string

// derivation tells apart the hypotheses that have one text, by their score and the features that pattern has.
func derivation(pattern *nbest.List, text likeness) likeness {
	known := map[string]bool{}
	for i := range pattern.Records {
		for _, f := range pattern.Records[i].Features {
			known[f.Name] = true
		}
	}
	return func(r *record.Record) string {
		key := r.Score.Append([]byte(text(r) + "\n"))
		for _, f := range r.Features {
			if !known[f.Name] {
				continue
			}
			key = append(append(key, ' '), f.Name...)
			for _, value := range f.Values {
				key = value.Append(append(key, ' '))
			}
		}
		return string(key)
	}
}

func decoderText(r *record.Record) string { return cmp.Or(r.DecoderText, r.Text) }

// letters returns what tokenize leaves unchanged.
func letters(r *record.Record) string {
	return strings.Join(strings.Fields(casing.Lower(textio.Unescape(r.Text))), "")
}
