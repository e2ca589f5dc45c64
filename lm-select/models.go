package main

import (
	"errors"

	"github.com/shortlist-mt/shortlist/internal/mapped"
	"github.com/shortlist-mt/shortlist/internal/safetensors"
	"github.com/shortlist-mt/shortlist/internal/selection"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
	"github.com/shortlist-mt/shortlist/pkg/nnlm"
)

func (p *program) models(text selection.Text) (*selection.Models, error) {
	if p.inDomain != "" {
		return selection.Train(p.file(p.inDomain), text, p.order, *p.seed)
	}
	inDomain, err := p.open(p.inModel)
	if err != nil {
		return nil, err
	}
	general, err := p.open(p.generalModel)
	if err != nil {
		return nil, err
	}
	return selection.NewModels(inDomain, general)
}

func (p *program) open(path string) (lm.Model, error) {
	if isNetwork(path) {
		network, err := nnlm.Open(path)
		if err != nil {
			return nil, err
		}
		return network.Scorer(nnlm.ScoreOptions{Normalizer: nnlm.Exact})
	}
	model, err := ngram.Open(path)
	if err != nil {
		return nil, err
	}
	p.WarnAll(model.Warnings())
	return model, nil
}

// isNetwork reports whether the file is in the networks' format.
func isNetwork(path string) bool {
	file, err := mapped.Peek(path)
	if err != nil {
		return false
	}
	defer file.Close()
	_, err = safetensors.Parse(file.Data)
	return !errors.Is(err, safetensors.ErrForeign)
}
