package transformer

import (
	"math"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/compute/prefix"
)

// A pass takes all the nodes of a tree through one layer after another, so it holds the keys and values of only one.
type pass struct {
	*Model
	multiply func(l *linear, out, in kernel.Matrix)
	oneChunk bool

	context *Context // its tokens are the first nodes, and are not evaluated again
	tree    prefix.Tree
	x       kernel.Matrix // [node][width]
	qkv     kernel.Matrix // [node][queries, keys, values]
	turns   kernel.Matrix // [position][cosines, sines]
}

// scratch is one thread's space for a chunk of nodes.
type scratch struct {
	narrow, wide kernel.Matrix
	attention    kernel.Attention
	ancestors    []int
}

// forward leaves each node's output in x. It shows each layer's keys and values to keep, which may be nil.
func (p *pass) forward(keep func(keysValues kernel.Matrix)) error {
	known, nodes := len(p.context.tokens), len(p.tree.Nodes)
	queries, keys := p.heads*p.headWidth, p.groups*p.headWidth
	p.x.Resize(nodes, p.width)
	p.qkv.Resize(nodes, queries+2*keys)
	keysValues := p.qkv.ColRange(queries, p.qkv.Cols)

	p.x.RowRange(0, known).CopyFrom(p.context.x)
	if err := p.embed(known); err != nil {
		return err
	}
	for layer := range p.blocks {
		b := &p.blocks[layer]
		if known > 0 {
			keysValues.RowRange(0, known).CopyFrom(p.context.keysValues[layer])
		}
		p.eachChunk(known, nodes, func(s *scratch, from, to int) {
			x, qkv := p.x.RowRange(from, to), p.qkv.RowRange(from, to)
			s.narrow.Resize(x.Rows, p.width)
			b.attentionNorm.apply(s.narrow, x)
			p.multiply(&b.query, qkv, s.narrow)
			if !p.gpt2 {
				for i, node := range p.tree.Nodes[from:to] {
					rotate(qkv.Row(i)[:queries+keys], p.turns.Row(int(node.Depth)))
				}
			}
		})
		p.eachChunk(known, nodes, func(s *scratch, from, to int) {
			x := p.x.RowRange(from, to)
			s.narrow.Resize(x.Rows, p.width)

			s.wide.Resize(x.Rows, queries)
			for i := range x.Rows {
				p.attend(s, s.wide.Row(i), from+i, layer)
			}
			p.multiply(&b.merge, s.narrow, s.wide)
			add(x, s.narrow)

			b.feedForwardNorm.apply(s.narrow, x)
			s.wide.Resize(x.Rows, b.expand.outputs())
			p.multiply(&b.expand, s.wide, s.narrow)
			for i := range x.Rows {
				gates, gated := s.wide.Row(i)[:p.inner], s.wide.Row(i)[p.inner:] // GPT-2 has nothing gated
				kernel.Swish(gates, p.activation.linear, p.activation.cubic)
				kernel.Multiply(gates, gated)
			}
			p.multiply(&b.contract, s.narrow, s.wide.ColRange(0, p.inner))
			add(x, s.narrow)
		})
		if keep != nil {
			keep(keysValues)
		}
	}
	return nil
}

// embed sets x for the nodes from first on, and has turns cover them.
func (p *pass) embed(first int) error {
	position := make([]float32, p.width)
	for i, node := range p.tree.Nodes[first:] {
		x := p.x.Row(first + i)
		if err := p.tokenEmbeddings.Read(x, int(node.Symbol)*p.width); err != nil {
			return err
		}
		if !p.gpt2 {
			p.rotary.extend(&p.turns, int(node.Depth)+1)
			continue
		}
		if err := p.positionEmbeddings.Read(position, int(node.Depth)*p.width); err != nil {
			return err
		}
		kernel.ScaleAdd(x, 1, position, 1)
	}
	return nil
}

// attend sets out to what each of a node's heads finds in the node and its ancestors.
func (p *pass) attend(s *scratch, out []float32, node, layer int) {
	s.ancestors = s.ancestors[:0]
	for at := node; at != prefix.Root; at = int(p.tree.Nodes[at].Parent) {
		s.ancestors = append(s.ancestors, at*p.qkv.Stride)
	}
	scale := 1.0
	if p.scaleByWidth {
		scale /= math.Sqrt(float64(p.headWidth))
	}
	if p.scaleByLayer {
		scale /= float64(layer + 1)
	}
	queries := p.qkv.Row(node)[:len(out)]
	kernel.Scale(queries, queries, float32(scale))
	for head := range p.heads {
		at := head * p.headWidth
		keys := p.qkv.Data[len(queries)+head/(p.heads/p.groups)*p.headWidth:]
		values := keys[p.groups*p.headWidth:]
		s.attention.Attend(out[at:], queries[at:][:p.headWidth], keys, values, s.ancestors)
	}
}

func add(x, y kernel.Matrix) {
	for i := range x.Rows {
		kernel.ScaleAdd(x.Row(i), 1, y.Row(i), 1)
	}
}

// A chunk has enough nodes to pay for fetching the weights from memory.
const chunkNodes, fewestChunkNodes = 480, 120

// eachChunk shares the numbers from first up to end among the threads.
func (p *pass) eachChunk(first, end int, work func(s *scratch, from, to int)) {
	const tileRows = 12 // of every path
	count := end - first
	chunks := max((count+chunkNodes-1)/chunkNodes, min(count/fewestChunkNodes, parallel.Threads()), 1)
	if p.oneChunk {
		chunks = 1
	}
	size := (count/chunks/tileRows + 1) * tileRows
	parallel.For((count+size-1)/size, func(chunk int) {
		s := <-p.scratches
		defer func() { p.scratches <- s }()
		from := first + chunk*size
		work(s, from, min(from+size, end))
	})
}
