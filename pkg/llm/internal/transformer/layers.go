package transformer

import (
	"cmp"
	"math"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
)

// A norm is an RMS norm or, if it has a bias, a layer norm.
type norm struct {
	gain, bias, ones []float32
	epsilon          float32
}

func ones(n int) []float32 { return slices.Repeat([]float32{1}, n) }

func (n *norm) apply(out, in kernel.Matrix) {
	size := float32(in.Cols)
	for i := range in.Rows {
		y := out.Row(i)
		copy(y, in.Row(i))
		if n.bias != nil {
			kernel.ScaleAdd(y, 1, n.ones, -kernel.Dot(y, n.ones)/size)
		}
		kernel.Scale(y, y, float32(1/math.Sqrt(float64(kernel.Dot(y, y)/size+n.epsilon))))
		kernel.Multiply(y, n.gain)
		kernel.ScaleAdd(y, 1, n.bias, 1)
	}
}

// A linear is a layer of weights. Once it is loaded, either packed or rounded holds them.
type linear struct {
	inputs     int
	parts      []part
	transposed bool // the file has a row for each input, not each output

	bias    []float32
	packed  *kernel.Packed
	rounded *kernel.Blocks
	common  []float32 // what was taken from every output's weights before they were rounded; mostly nil
}

// A part is the weights of some of a layer's outputs.
type part struct {
	safetensors.Floats
	outputs int
}

func (l *linear) outputs() int { return len(l.bias) }

func (l *linear) apply(out, in kernel.Matrix) {
	if l.packed != nil {
		kernel.Product(out, in, l.packed, l.bias)
		return
	}
	l.rounded.Product(out, in, l.bias)
}

// logSumExp gives the log of the softmax's denominator for each row.
func (l *linear) logSumExp(out []float32, in kernel.Matrix) {
	if l.packed != nil {
		kernel.LogSumExp(out, in, l.packed, l.bias)
		return
	}
	l.rounded.LogSumExp(out, in, l.bias)
	for i := range in.Rows {
		out[i] += kernel.Dot(l.common, in.Row(i))
	}
}

// Load reads the weights as float32, and returns the context of the start token.
func (m *Model) Load(start int32) (*Context, error) {
	layers := []*linear{&m.output}
	for i := range m.blocks {
		b := &m.blocks[i]
		layers = append(layers, &b.query, &b.merge, &b.expand, &b.contract)
	}
	for _, l := range layers {
		l.packed = new(kernel.Packed)
		l.packed.Resize(l.inputs, l.outputs())
		if err := l.eachStrip(l.packed.SetCols); err != nil {
			return nil, err
		}
	}
	return m.Extend(&Context{}, []int32{start})
}

const stripOutputs = 64

// eachStrip reads the weights side by side, in strips with a row for each of a few outputs. use may change a strip.
func (l *linear) eachStrip(use func(first int, strip kernel.Matrix)) error {
	first := 0
	for _, p := range l.parts {
		read, err := l.reader(p)
		if err != nil {
			return err
		}
		errs := make([]error, parallel.Threads())
		parallel.For(len(errs), func(thread int) {
			room := kernel.Dense(stripOutputs, l.inputs)
			for at := thread * stripOutputs; at < p.outputs && errs[thread] == nil; at += len(errs) * stripOutputs {
				strip := room.RowRange(0, min(stripOutputs, p.outputs-at))
				errs[thread] = read(strip, at)
				use(first+at, strip)
			}
		})
		if err := cmp.Or(errs...); err != nil {
			return err
		}
		first += p.outputs
	}
	return nil
}

// reader returns a function that fills a strip with the outputs of a part from first on.
func (l *linear) reader(p part) (func(strip kernel.Matrix, first int) error, error) {
	if !l.transposed {
		return func(strip kernel.Matrix, first int) error { return p.Read(strip.Data, first*l.inputs) }, nil
	}
	whole := kernel.Dense(l.inputs, p.outputs)
	return func(strip kernel.Matrix, first int) error {
		strip.SetTransposed(whole.ColRange(first, first+strip.Rows))
		return nil
	}, p.Read(whole.Data, 0)
}
