// Package models opens language models for programs, and passes their warnings on to the user.
package models

import (
	"errors"
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
	"github.com/shortlist-mt/shortlist/pkg/nnlm"
)

// Open tells the kind of model by the file's contents, and returns one that gives probabilities to plain text.
func Open(cmd *cli.Command, path string) (lm.Model, error) {
	if isNetwork(path) {
		network, err := nnlm.Open(path)
		if err != nil {
			return nil, err
		}
		model, err := network.Scorer(nnlm.ScoreOptions{Normalizer: nnlm.Exact})
		if lm.IsJoint(model) {
			return nil, fmt.Errorf("%s is a joint model, which needs a source and links; train one without --source", path)
		}
		return model, err
	}
	model, err := OpenNGram(cmd, path)
	if err != nil {
		return nil, err
	}
	return model, nil
}

// OpenNGram opens an n-gram model, ARPA or binary.
func OpenNGram(cmd *cli.Command, path string) (*ngram.Model, error) {
	model, err := ngram.Open(path)
	if err != nil {
		return nil, err
	}
	cmd.WarnAll(model.Warnings())
	return model, nil
}

// OpenListed is OpenNGram for uses that need to know which n-grams the model has.
func OpenListed(cmd *cli.Command, path string) (*ngram.Model, error) {
	model, err := OpenNGram(cmd, path)
	if err != nil {
		return nil, err
	}
	model, err = model.Listed()
	if err != nil {
		return nil, textio.FileError(path, err)
	}
	return model, nil
}

func isNetwork(path string) bool {
	file, err := mapped.Peek(path)
	if err != nil {
		return false
	}
	defer file.Close()
	_, err = safetensors.Parse(file.Data)
	return !errors.Is(err, safetensors.ErrForeign)
}
