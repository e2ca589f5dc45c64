package network

import (
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
)

// Put adds n to a file, under names that start with prefix.
func (n *Network) Put(f *safetensors.File, prefix string) {
	safetensors.Put(f, prefix+".projection", n.Projection.Data, n.Projection.Rows, n.Projection.Cols)
	for i, layer := range n.Layers {
		safetensors.Put(f, layerName(prefix, i, "weight"), layer.Weights.Data, layer.Weights.Rows, layer.Weights.Cols)
		safetensors.Put(f, layerName(prefix, i, "bias"), layer.Bias)
	}
	for i, weights := range n.Recurrences {
		safetensors.Put(f, layerName(prefix, i, "recurrence"), weights.Data, weights.Rows, weights.Cols)
	}
	if n.Window > 0 {
		safetensors.Put(f, prefix+".source", []int64{int64(n.Window), int64(n.SourceInputs)})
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
	for i := 0; f.Has(layerName(prefix, i, "recurrence")); i++ {
		weights, err := getMatrix(f, layerName(prefix, i, "recurrence"))
		if err != nil {
			return nil, err
		}
		n.Recurrences = append(n.Recurrences, weights)
	}
	source := []int64{0, 0}
	if f.Has(prefix + ".source") {
		source, _, err = safetensors.Get[int64](f, prefix+".source", 1)
		if err != nil {
			return nil, err
		}
	}
	logZ, _, err := safetensors.Get[float64](f, prefix+".logz", 1)
	if err != nil {
		return nil, err
	}
	misfit := fmt.Errorf("the shapes of %s do not fit together", prefix)
	if len(logZ) != 3 || len(source) != 2 {
		return nil, misfit
	}
	n.LogZ = LogZ{logZ[0], logZ[1], logZ[2]}
	n.Window, n.SourceInputs = int(source[0]), int(source[1])
	if !n.consistent() {
		return nil, misfit
	}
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
	layers := n.Layers
	for units, width := range s.Layers() {
		if layers[0].Weights.Rows != units || layers[0].Weights.Cols != width || len(layers[0].Bias) != units {
			return false
		}
		layers = layers[1:]
	}
	if s.Recurrent && (s.Order != MinOrder || len(n.Recurrences) != len(s.Hidden)) {
		return false
	}
	for i, weights := range n.Recurrences {
		if weights.Rows != Gates*s.Hidden[i] || weights.Cols != s.Hidden[i] {
			return false
		}
	}
	plain := s.Window == 0 && s.SourceInputs == 0
	joint := s.Window%2 == 1 && s.Window <= MaxWindow && s.SourceInputs >= FirstWord
	return (plain || joint) && s.Order >= MinOrder && s.Order <= MaxOrder && s.Outputs >= FirstWord && s.Inputs >= s.Outputs
}
