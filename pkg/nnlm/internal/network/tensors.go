package network

import (
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
)

// The limits of the order. The upper one also bounds the scratch space that a file can claim.
const MinOrder, MaxOrder = 2, 64

// Put adds n to a file, under names that start with prefix.
func (n *Network) Put(f *safetensors.File, prefix string) {
	safetensors.Put(f, prefix+".projection", n.Projection.Data, n.Projection.Rows, n.Projection.Cols)
	for i, layer := range n.Layers {
		safetensors.Put(f, layerName(prefix, i, "weight"), layer.Weights.Data, layer.Weights.Rows, layer.Weights.Cols)
		safetensors.Put(f, layerName(prefix, i, "bias"), layer.Bias)
	}
	safetensors.Put(f, prefix+".logz", []float64{n.LogZ.Mean, n.LogZ.Spread, n.LogZ.Penalty})
}

// Has reports whether Put added a network under prefix.
func Has(f *safetensors.File, prefix string) bool { return f.Has(prefix + ".projection") }

// Get returns the network that Put added. It shares the file's memory.
func Get(f *safetensors.File, prefix string) (*Network, error) {
	projection, err := getMatrix(f, prefix+".projection")
	if err != nil {
		return nil, err
	}
	n := &Network{Projection: projection}
	for i := 0; i < 2 || f.Has(layerName(prefix, i, "weight")); i++ {
		weights, err := getMatrix(f, layerName(prefix, i, "weight"))
		if err != nil {
			return nil, err
		}
		bias, _, err := safetensors.Get[float32](f, layerName(prefix, i, "bias"), 1)
		if err != nil {
			return nil, err
		}
		n.Layers = append(n.Layers, Layer{weights, bias})
	}
	logZ, _, err := safetensors.Get[float64](f, prefix+".logz", 1)
	if err != nil {
		return nil, err
	}
	if len(logZ) != 3 || !n.consistent() {
		return nil, fmt.Errorf("the shapes of %s do not fit together", prefix)
	}
	n.LogZ = LogZ{logZ[0], logZ[1], logZ[2]}
	return n, nil
}

func layerName(prefix string, i int, part string) string {
	return fmt.Sprintf("%s.layer.%d.%s", prefix, i, part)
}

func getMatrix(f *safetensors.File, name string) (kernel.Matrix, error) {
	values, shape, err := safetensors.Get[float32](f, name, 2)
	if err != nil {
		return kernel.Matrix{}, err
	}
	if len(values) == 0 {
		return kernel.Matrix{}, fmt.Errorf("%q is empty", name)
	}
	return kernel.Matrix{Rows: shape[0], Cols: shape[1], Stride: shape[1], Data: values}, nil
}

func (n *Network) consistent() bool {
	s := n.Shape()
	width := (s.Order - 1) * s.Projection
	for _, layer := range n.Layers {
		if layer.Weights.Cols != width || layer.Weights.Rows != len(layer.Bias) {
			return false
		}
		width = len(layer.Bias)
	}
	return s.Order <= MaxOrder && s.Outputs >= FirstWord && s.Inputs >= s.Outputs
}
