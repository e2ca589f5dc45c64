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
// A model of words has no vectors, and its weights are float32.
var modelFormat = sections.Format{Kind: "model", Maker: "qe-train", Sections: []int{3, 3, 3}}

type modelHeader struct {
	Training  Training `json:"training"`
	Inputs    []input  `json:"inputs"`
	Intercept float64  `json:"intercept"`
	Bands     []band   `json:"bands,omitempty"`
}

// Write writes the file that OpenModel reads.
func (m *Model) Write(w io.Writer) error {
	header := modelHeader{Training: m.training, Inputs: m.inputs, Bands: m.bands}
	var vectors []byte
	weights := mapped.Bytes(m.wordWeights)
	if m.function != nil {
		header.Intercept = m.function.Intercept
		vectors, weights = mapped.Bytes(m.function.Vectors.Data()), mapped.Bytes(m.function.Weights)
	}
	text, err := json.Marshal(header)
	if err != nil {
		return err
	}
	return modelFormat.Write(w, text, vectors, weights)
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
	if err != nil || header.invalid() {
		return nil, modelFormat.Damaged("its header makes no sense")
	}
	m := &Model{inputs: header.Inputs, training: header.Training, bands: header.Bands}
	if header.Training.Words != nil {
		m.wordWeights = slices.Clone(mapped.View[float32](parts[2]))
		if slices.ContainsFunc(m.wordWeights, func(weight float32) bool { return outOfRange(float64(weight)) }) {
			return nil, modelFormat.Damaged("its weights make no sense")
		}
		return m, nil
	}
	width := len(header.Inputs)
	vectors := slices.Clone(mapped.View[float64](parts[1]))
	weights := slices.Clone(mapped.View[float64](parts[2]))
	tooLarge := slices.ContainsFunc(vectors, outOfRange) || slices.ContainsFunc(weights, outOfRange)
	if len(vectors) != len(weights)*width || tooLarge {
		return nil, modelFormat.Damaged("its support vectors make no sense")
	}
	m.function = &svr.Function{
		Gamma:     header.Training.Gamma,
		Vectors:   svr.NewPoints(vectors, width),
		Weights:   weights,
		Intercept: header.Intercept,
	}
	return m, nil
}

func (h modelHeader) invalid() bool {
	return len(h.Inputs) == 0 && h.Training.Words == nil || h.Training.Gamma < 0 ||
		slices.ContainsFunc(h.Inputs, input.invalid) || slices.ContainsFunc(h.Bands, band.invalid)
}

func parseHeader(text string) (modelHeader, error) {
	var parser jsontext.Parser
	v := parser.Parse(text)
	header := modelHeader{
		Training:  trainingOf(v.Field("training")),
		Inputs:    jsontext.All(v.Field("inputs"), inputOf),
		Intercept: v.Field("intercept").Float(),
		Bands:     jsontext.All(v.Field("bands"), bandOf),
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
		Landmarks: v.Field("landmarks").Count(),
		Words:     wordTrainingOf(v.Field("words")),
		Origin: Origin{
			Resources: origin.Field("resources").Text(),
			Source:    origin.Field("source").Text(),
			Target:    origin.Field("target").Text(),
		},
	}
}

func wordTrainingOf(v jsontext.Value) *WordTraining {
	if !v.Present() {
		return nil
	}
	evidence := v.Field("evidence")
	return &WordTraining{
		Words:     v.Field("words").Count(),
		Threshold: v.Field("threshold").Float(),
		MCC:       v.Field("mcc").Float(),
		Evidence: Evidence{
			Source:  evidence.Field("source").Bool(),
			Decoder: evidence.Field("decoder").Bool(),
			Links:   evidence.Field("links").Bool(),
			Tags:    evidence.Field("tags").Bool(),
			Models:  jsontext.All(evidence.Field("models"), jsontext.Value.Text),
		},
	}
}

func bandOf(v jsontext.Value) band {
	return band{UpTo: v.Field("up_to").Float(), Percentiles: jsontext.All(v.Field("percentiles"), jsontext.Value.Float)}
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
