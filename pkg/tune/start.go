package tune

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/pkg/record"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// checkStart holds the starting weights to the rules of combine, on a record with every feature that any has.
func (p *Problem) checkStart() error {
	var all record.Record
	for _, f := range p.features {
		all.AddFeature(f.Name, make([]record.Number, len(f.Values))...)
	}
	start := slices.DeleteFunc(slices.Clone(p.options.Start), func(w weights.Weight) bool {
		return p.options.drops(w.Name) && p.byName[w.Name] == nil
	})
	_, _, err := weights.NewCombiner(start).Total(&all)
	if mismatch, ok := errors.AsType[*weights.MismatchError](err); ok && mismatch.Absent != nil {
		return fmt.Errorf("%w, or use --drop", err)
	}
	return err
}

// checkForMoses refuses to tune a feature that Moses does not have, since Moses refuses its weight.
func (pl *plan) checkForMoses() error {
	if !pl.options.ForMoses {
		return nil
	}
	foreign := slices.DeleteFunc(slices.Clone(pl.written), func(f *feature) bool {
		return pl.options.Start.Find(f.Name) != nil || strings.Contains(f.Name, "_")
	})
	if len(foreign) == 0 {
		return nil
	}
	return fmt.Errorf("the starting weights lack %s, so Moses could not decode with the result; use --to json, "+
		"or --drop it, or, if Moses has the feature, give it a weight in the file of --init", nameSome(foreign))
}

func (pl *plan) setOrigin() {
	pl.origin = make([]float64, pl.columns)
	score := pl.byName[weights.DecoderScore]
	if pl.options.Start == nil && score != nil {
		pl.origin[score.first] = 1
	}
	for _, w := range pl.options.Start {
		if f := pl.byName[w.Name]; f != nil {
			copy(pl.origin[f.first:], w.Values)
		}
	}
	whole := slices.Clone(pl.origin)
	for _, name := range pl.options.Drop {
		if f := pl.byName[name]; f != nil {
			clear(pl.origin[f.first:][:len(f.Values)])
		}
	}
	pl.startCut = !slices.Equal(whole, pl.origin)
	pl.startDropped = pl.startCut && pl.spreadOf(whole) > 0 && pl.spreadOf(pl.origin) == 0
}

// named returns the weights by feature, followed by starting weights for features that the lists lack.
func (pl *plan) named(columns []float64) weights.Weights {
	var ws weights.Weights
	for _, f := range pl.written {
		w := f.Weight
		w.Values = columns[f.first:][:len(f.Values)]
		w.Sparse = f.records < pl.hypotheses
		if start := pl.options.Start.Find(f.Name); start != nil {
			w.Sparse = w.Sparse || start.Sparse
			w.Untuneable = start.Untuneable
			if w.Unprinted() {
				w.DecodedWith = pl.options.Start.Decoder()
			}
		}
		ws = append(ws, w)
	}
	for _, w := range pl.options.Start {
		if pl.byName[w.Name] != nil {
			continue
		}
		if pl.options.drops(w.Name) {
			w.Values = make([]float64, len(w.Values))
		}
		ws = append(ws, w)
	}
	return ws
}
