package main

import (
	"github.com/shortlist-mt/shortlist/internal/app/models"
	"github.com/shortlist-mt/shortlist/lm-select/internal/selection"
)

func (p *program) loadModels(text selection.Text) (*selection.Models, error) {
	if p.inDomain != "" {
		return selection.Train(p.file(p.inDomain), text, p.order, *p.seed)
	}
	inDomain, err := models.Open(p.Command, p.inModel)
	if err != nil {
		return nil, err
	}
	general, err := models.Open(p.Command, p.generalModel)
	if err != nil {
		return nil, err
	}
	return selection.NewModels(inDomain, general)
}
