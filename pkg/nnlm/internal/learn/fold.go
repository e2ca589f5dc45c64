package learn

import (
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// A fold is a batch as the first layer sees it. What a word adds to that layer from a position is the
// same in every example, so it is computed once, which about halves the layer's work. Those examples
// share its dropout too, which leaves the expected gradient as it was.
type fold struct {
	uses       []use   // by word, then position
	wordStarts []int   // where each distinct word starts in uses, then the end
	byPosition [][]int // the use that each row of a part is for
	rows       []int   // [position][example]: the row of the position's part

	sums kernel.Matrix // the layer's, or their gradients, with a row for each example

	keys     []uint64 // word<<32 | index in rows
	examples []int
}

// A use is a word at one position of the context.
type use struct {
	word, position, row int
	examples            []int
}

// read groups contexts of [example][position].
func (f *fold) read(contexts []int32, positions int) {
	examples := len(contexts) / positions
	f.keys = f.keys[:0]
	for i, word := range contexts {
		f.keys = append(f.keys, uint64(word)<<32|uint64(i%positions*examples+i/positions))
	}
	slices.Sort(f.keys)

	f.uses, f.wordStarts = f.uses[:0], f.wordStarts[:0]
	f.rows, f.examples = buffer.Resized(f.rows, len(contexts)), buffer.Resized(f.examples, len(contexts))
	f.byPosition = buffer.Resized(f.byPosition, positions)
	for position := range f.byPosition {
		f.byPosition[position] = f.byPosition[position][:0]
	}
	last := &use{word: -1}
	for i, key := range f.keys {
		word, index := int(key>>32), int(uint32(key))
		position := index / examples
		if word != last.word {
			f.wordStarts = append(f.wordStarts, len(f.uses))
		}
		if word != last.word || position != last.position {
			row := len(f.byPosition[position])
			f.byPosition[position] = append(f.byPosition[position], len(f.uses))
			f.uses = append(f.uses, use{word, position, row, f.examples[i:i]})
			last = &f.uses[len(f.uses)-1]
		}
		last.examples = append(last.examples, index%examples)
		f.rows[index] = last.row
	}
	f.wordStarts = append(f.wordStarts, len(f.uses))
}

// eachUseBlock covers the rows of the first layer's parts.
func (l *Learner) eachUseBlock(work func(p *part, from, to int, uses []int)) {
	const size = 48 // a whole number of tiles
	type block struct{ position, from int }
	var blocks []block
	for position, uses := range l.fold.byPosition {
		for from := 0; from < len(uses); from += size {
			blocks = append(blocks, block{position, from})
		}
	}
	l.each(len(blocks), func(task int, _ *kernel.Matrix) {
		b := blocks[task]
		uses := l.fold.byPosition[b.position]
		to := min(b.from+size, len(uses))
		work(l.layers[0].parts[b.position], b.from, to, uses[b.from:to])
	})
}

// project sets what each use adds to the first layer.
func (l *Learner) project() {
	l.eachUseBlock(func(p *part, from, to int, uses []int) {
		for _, i := range uses {
			u := &l.fold.uses[i]
			kernel.Scale(p.input(u.row), l.projection.values.Row(u.word), float32(l.Clock.Scale))
			l.dropUse(p, u)
		}
		p.apply(from, to)
	})
}

// sumUses sets the first layer's sums for an example.
func (l *Learner) sumUses(example int) {
	sums := l.fold.sums.Row(example)
	clear(sums)
	for position, p := range l.layers[0].parts {
		kernel.ScaleAdd(sums, 1, p.out.Row(l.fold.rows[position*l.fold.sums.Rows+example]), 1)
	}
}

// projectBack sets the gradient of each use's projection from those of the first layer's sums.
func (l *Learner) projectBack() {
	l.eachUseBlock(func(p *part, from, to int, uses []int) {
		for _, i := range uses {
			u := &l.fold.uses[i]
			clear(p.out.Row(u.row))
			for _, example := range u.examples {
				kernel.ScaleAdd(p.out.Row(u.row), 1, l.fold.sums.Row(example), 1)
			}
		}
		p.applyBack(from, to)
		for _, i := range uses {
			l.dropUse(p, &l.fold.uses[i])
		}
	})
}

func (l *Learner) dropUse(p *part, u *use) {
	kernel.Multiply(p.input(u.row), l.mask(u.examples[0], 0)[p.first:][:p.width])
}

// projectionGradient sums the gradients of the batch's ith distinct context word.
func (l *Learner) projectionGradient(i int) (word int, sum []float32) {
	parts := l.layers[0].parts
	uses := l.fold.uses[l.fold.wordStarts[i]:l.fold.wordStarts[i+1]]
	sum = parts[uses[0].position].input(uses[0].row)
	for _, u := range uses[1:] {
		kernel.ScaleAdd(sum, 1, parts[u.position].input(u.row), 1)
	}
	return uses[0].word, sum
}
