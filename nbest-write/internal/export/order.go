package export

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/format/nbest"
	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

const sameHypotheses = "the two must hold the same hypotheses, so let no step drop, add or rewrite any"

// inOrderOf returns the lists with their hypotheses in the order of the file name, whose lists are models.
// It holds only the lists that come before their turn.
func inOrderOf(lists, models nbest.Source, name string) nbest.Source {
	return func(emit func(*nbest.List) error) error {
		var modelsErr error
		queue := make(chan *nbest.List, 4)
		go func() {
			defer close(queue)
			modelsErr = models(func(l *nbest.List) error {
				queue <- copyOf(l)
				return nil
			})
		}()
		early := map[record.ID]*nbest.List{}
		model := <-queue
		err := lists(func(l *nbest.List) error {
			if model == nil {
				return cmp.Or(modelsErr, l.Errorf(0, "id %.40s is not in %s; %s", l.ID(), name, sameHypotheses))
			}
			early[l.ID()] = copyOf(l)
			for ; model != nil && early[model.ID()] != nil; model = <-queue {
				arranged, err := arrange(early[model.ID()], model)
				if err != nil {
					return err
				}
				delete(early, model.ID())
				if err := emit(arranged); err != nil {
					return err
				}
			}
			return nil
		})
		switch {
		case err != nil:
			return err
		case model != nil:
			return model.Errorf(0, "id %.40s is not in the input; %s", model.ID(), sameHypotheses)
		case modelsErr == nil && len(early) > 0:
			return fmt.Errorf("%d of the input's lists are not in %s; %s", len(early), name, sameHypotheses)
		}
		return modelsErr
	}
}

func copyOf(l *nbest.List) *nbest.List {
	kept := new(nbest.List)
	kept.Keep(l)
	return kept
}

// arrange returns l's hypotheses in the order of model's. It pairs the most alike first.
func arrange(l, model *nbest.List) (*nbest.List, error) {
	if len(l.Records) != len(model.Records) {
		return nil, l.Errorf(0, "id %.40s has %d hypotheses here and %d in %s; %s",
			l.ID(), len(l.Records), len(model.Records), model.File, sameHypotheses)
	}
	count := len(l.Records)
	arranged := &nbest.List{File: l.File, Records: make([]record.Record, count), Lines: make([]int, count)}
	filled, taken := make([]bool, count), make([]bool, count)
	for _, keyOf := range []likeness{derivation(model, decoderText), derivation(model, letters), decoderText, letters} {
		places := map[string][]int{}
		for place := range model.Records {
			if !filled[place] {
				key := keyOf(&model.Records[place])
				places[key] = append(places[key], place)
			}
		}
		for i := range l.Records {
			if taken[i] {
				continue
			}
			key := keyOf(&l.Records[i])
			if free := places[key]; len(free) > 0 {
				place := free[0]
				arranged.Records[place], arranged.Lines[place] = l.Records[i], l.Lines[i]
				places[key], filled[place], taken[i] = free[1:], true, true
			}
		}
	}
	for i := range taken {
		if !taken[i] {
			return nil, l.Errorf(i, "this hypothesis is not in the list %.40s of %s; %s",
				l.ID(), model.File, sameHypotheses)
		}
	}
	return arranged, nil
}

// A likeness gives one key to the records that it takes for the same hypothesis.
type likeness func(*record.Record) string

// derivation tells apart the hypotheses that have one text, by their score and the features that model has.
func derivation(model *nbest.List, text likeness) likeness {
	known := map[string]bool{}
	for i := range model.Records {
		for _, f := range model.Records[i].Features {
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
