package learn

import (
	"slices"
	"sync/atomic"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
)

// each shares n tasks among the threads, each of which has its own scratch matrix.
func (l *Learner) each(n int, work func(task int, scratch *kernel.Matrix)) {
	var next atomic.Int64
	parallel.For(min(n, len(l.scratch)), func(thread int) {
		for task := int(next.Add(1)) - 1; task < n; task = int(next.Add(1)) - 1 {
			work(task, &l.scratch[thread])
		}
	})
}

// eachShare gives each thread its share of n examples or spans.
func (l *Learner) eachShare(n int, work func(from, to int, scratch *kernel.Matrix)) {
	share := (n + len(l.scratch) - 1) / len(l.scratch)
	l.each((n+share-1)/share, func(task int, scratch *kernel.Matrix) {
		work(task*share, min((task+1)*share, n), scratch)
	})
}

// eachUnitBlock covers the active units of every layer.
func (l *Learner) eachUnitBlock(work func(layer *layer, from, to int, scratch *kernel.Matrix)) {
	const size = 96 // a whole number of tiles, across or down
	type block struct {
		layer *layer
		from  int
	}
	var blocks []block
	for _, layer := range l.allLayers() {
		for from := 0; from < len(layer.units); from += size {
			blocks = append(blocks, block{layer, from})
		}
	}
	l.each(len(blocks), func(task int, scratch *kernel.Matrix) {
		b := blocks[task]
		work(b.layer, b.from, min(b.from+size, len(b.layer.units)), scratch)
	})
}

func (l *Learner) allLayers() []*layer {
	layers := slices.Clone(l.layers)
	for _, r := range l.recurrences {
		layers = append(layers, r.layer)
	}
	return layers
}
