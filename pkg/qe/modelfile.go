package qe

import (
	"encoding/json"
	"io"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/pkg/qe/internal/sections"
	"github.com/shortlist-mt/shortlist/pkg/qe/internal/svr"
)

// The sections are a modelHeader in JSON, then the support vectors and their weights in float64.
var modelFormat = sections.Format{Kind: "model", Maker: "qe-train", Sections: []int{3, 3}}

type modelHeader struct {
	Training  Training `json:"training"`
	Inputs    []input  `json:"inputs"`
	Intercept float64  `json:"intercept"`
}

// Write writes the file that OpenModel reads.
func (m *Model) Write(w io.Writer) error {
	header, err := json.Marshal(modelHeader{m.training, m.inputs, m.function.Intercept})
	if err != nil {
		return err
	}
	return modelFormat.Write(w, header, mapped.Bytes(m.function.Vectors.Data()), mapped.Bytes(m.function.Weights))
}

// OpenModel reads a model from a file.
func OpenModel(path string) (*Model, error) {
	m, file, err := mapped.OpenModel(path, loadModel)
	if err != nil {
		return nil, err
	}
	file.Close() // the model is a copy
	return m, nil
}

func loadModel(data []byte) (*Model, error) {
	parts, err := modelFormat.Split(data)
	if err != nil {
		return nil, err
	}
	header, err := parseHeader(string(parts[0]))
	width := len(header.Inputs)
	if err != nil || width == 0 || header.Training.Gamma < 0 || slices.ContainsFunc(header.Inputs, input.invalid) {
		return nil, modelFormat.Damaged("its header makes no sense")
	}
	vectors := slices.Clone(mapped.View[float64](parts[1]))
	weights := slices.Clone(mapped.View[float64](parts[2]))
	tooLarge := slices.ContainsFunc(vectors, outOfRange) || slices.ContainsFunc(weights, outOfRange)
	if len(vectors) != len(weights)*width || tooLarge {
		return nil, modelFormat.Damaged("its support vectors make no sense")
	}
	function := &svr.Function{
		Gamma:     header.Training.Gamma,
		Vectors:   svr.NewPoints(vectors, width),
		Weights:   weights,
		Intercept: header.Intercept,
	}
	return &Model{inputs: header.Inputs, function: function, training: header.Training}, nil
}

func parseHeader(text string) (modelHeader, error) {
	var parser jsontext.Parser
	v := parser.Parse(text)
	header := modelHeader{
		Training:  trainingOf(v.Field("training")),
		Inputs:    jsontext.All(v.Field("inputs"), inputOf),
		Intercept: v.Field("intercept").Float(),
	}
	return header, parser.Err()
}

func trainingOf(v jsontext.Value) Training {
	origin := v.Field("origin")
	return Training{
		Rows:      v.Field("rows").Count(),
		Cost:      v.Field("cost").Float(),
		Gamma:     v.Field("gamma").Float(),
		Epsilon:   v.Field("epsilon").Float(),
		Folds:     v.Field("folds").Count(),
		MAE:       v.Field("mae").Float(),
		Ranking:   jsontext.All(v.Field("ranking"), columnOf),
		Converged: v.Field("converged").Bool(),
		Origin: Origin{
			Resources: origin.Field("resources").Text(),
			Source:    origin.Field("source").Text(),
			Target:    origin.Field("target").Text(),
		},
	}
}

func inputOf(v jsontext.Value) input {
	return input{
		Column:    columnOf(v),
		Mean:      v.Field("mean").Float(),
		Deviation: v.Field("deviation").Float(),
		Below:     v.Field("below").Float(),
		Above:     v.Field("above").Float(),
		Missing:   v.Field("missing").Float(),
	}
}

func columnOf(v jsontext.Value) Column {
	return Column{
		Name:    v.Field("name").Text(),
		Index:   v.Field("index").Count(),
		Count:   v.Field("count").Count(),
		Table:   v.Field("table").Bool(),
		PerWord: v.Field("per_word").Text(),
		Sparse:  v.Field("sparse").Bool(),
	}
}
