package learn

import (
	"cmp"
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
)

// Save adds the weights and the optimiser's memory to a file, without copying them.
func (l *Learner) Save(f *safetensors.File) {
	for name, t := range l.tables() {
		safetensors.Put(f, name+".values", t.values.Data)
		safetensors.Put(f, name+".momentum", t.momentum.Data)
		safetensors.Put(f, name+".squares", t.meanSquares)
		safetensors.Put(f, name+".steps", t.lastSteps)
	}
}

// Restore takes back what a learner of the same shape saved.
func (l *Learner) Restore(f *safetensors.File) error {
	for name, t := range l.tables() {
		err := cmp.Or(
			restore(f, name+".values", t.values.Data),
			restore(f, name+".momentum", t.momentum.Data),
			restore(f, name+".squares", t.meanSquares),
			restore(f, name+".steps", t.lastSteps),
		)
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *Learner) tables() map[string]*table {
	tables := map[string]*table{"learner.projection": l.projection}
	for i, layer := range l.layers {
		tables[fmt.Sprintf("learner.%d.weight", i)] = layer.weights
		tables[fmt.Sprintf("learner.%d.bias", i)] = layer.bias
	}
	for i, r := range l.recurrences {
		tables[fmt.Sprintf("learner.%d.recurrence", i)] = r.weights
	}
	return tables
}

func restore[T safetensors.Element](f *safetensors.File, name string, dst []T) error {
	values, _, err := safetensors.Get[T](f, name, 1)
	if err == nil && len(values) != len(dst) {
		err = fmt.Errorf("%q has %d values, not %d", name, len(values), len(dst))
	}
	copy(dst, values)
	return err
}
