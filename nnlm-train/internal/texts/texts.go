// Package texts reads what a network is trained and validated on.
package texts

import (
	"errors"
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/bitext"
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/nnlm"
)

// Files are those that the flags name, beside the command's inputs.
type Files struct {
	cmd                            *cli.Command
	weights                        []float64
	sources, links                 []string
	valid, validSource, validLinks string
}

// New adds the flags to cmd.
func New(cmd *cli.Command) *Files {
	f, set := &Files{cmd: cmd}, cmd.Flags
	set.StringVar(&f.valid, "valid", "", "choose the best epoch on the text in `FILE` (default: hold some out)")
	set.Float64SliceVar(&f.weights, "corpus-weights", nil,
		"see so much of each file in an epoch: `W1,W2,...` (default: 1 each)")
	set.StringArrayVar(&f.sources, "source", nil,
		"train a joint model, which reads what the text translates from `FILE`; repeat for each part")
	set.StringArrayVar(&f.links, "links", nil, "read the links to that source from `FILE`, in lines such as 0-0 1-2")
	set.StringVar(&f.validSource, "valid-source", "", "read the validation text's source from `FILE`")
	set.StringVar(&f.validLinks, "valid-links", "", "read the validation text's links from `FILE`")
	return f
}

// Check reports flags that do not fit together. A run that joins models has no training text.
func (f *Files) Check(joining bool) error {
	inputs := len(f.cmd.Inputs())
	joint, validJoint := f.sources != nil || f.links != nil, f.validSource != "" || f.validLinks != ""
	switch {
	case f.weights != nil && len(f.weights) != inputs:
		return fmt.Errorf("--corpus-weights has %d weights for %d files", len(f.weights), inputs)
	case slices.ContainsFunc(f.weights, func(weight float64) bool { return !(weight > 0) }):
		return errors.New("--corpus-weights must be above 0")
	case joint && joining:
		return errors.New("--join reads only the validation text; name its source with --valid-source")
	case joint && (len(f.sources) != inputs || len(f.links) != inputs):
		return errors.New("a joint model needs one --source and one --links for each file of text; " +
			"align-score --to links makes them")
	case validJoint && !joint && !joining:
		return errors.New("--valid-source and --valid-links are for a joint model, which needs --source and --links")
	case (validJoint || joint && f.valid != "") && slices.Contains([]string{f.valid, f.validSource, f.validLinks}, ""):
		return errors.New("a joint model takes --valid, --valid-source and --valid-links together; " +
			"with none of them, it holds some pairs out")
	}
	return nil
}

// Corpora returns the training text.
func (f *Files) Corpora(reading lm.Reading) (corpora []nnlm.Corpus, err error) {
	for i, path := range f.cmd.Inputs() {
		corpus := nnlm.Corpus{Weight: 1}
		if f.weights != nil {
			corpus.Weight = f.weights[i]
		}
		if f.sources == nil {
			corpus.Sentences = f.cmd.Lines(path)
		} else {
			corpus.Pairs, err = f.pairs(f.sources[i], path, f.links[i], reading)
		}
		if err != nil {
			return nil, err
		}
		corpora = append(corpora, corpus)
	}
	return corpora, nil
}

// Validation returns the validation text, or nil if none is named.
func (f *Files) Validation(reading lm.Reading) (sentences []lm.Sentence, err error) {
	if f.valid == "" {
		return nil, nil
	}
	if f.validSource != "" {
		return f.pairs(f.validSource, f.valid, f.validLinks, reading)
	}
	for line, err := range textio.TrimEnd(f.cmd.Lines(f.valid)) {
		if err != nil {
			return nil, err
		}
		sentences = append(sentences, lm.Sentence{Text: line})
	}
	if sentences == nil {
		return nil, fmt.Errorf("%s: the validation text is empty", f.valid)
	}
	return sentences, nil
}

func (f *Files) pairs(sourcePath, targetPath, linksPath string, reading lm.Reading) ([]lm.Sentence, error) {
	sources, targets, err := bitext.Read(f.cmd, []string{sourcePath}, []string{targetPath})
	if err != nil {
		return nil, err
	}
	if len(targets) == 0 {
		return nil, fmt.Errorf("%s: the text is empty", textio.Name(targetPath))
	}
	links, err := bitext.ReadLinks([]string{linksPath}, len(targets))
	if err != nil {
		return nil, err
	}
	reader, err := lm.NewReader(reading)
	if err != nil {
		return nil, err
	}
	pairs := make([]lm.Sentence, len(targets))
	for i := range pairs {
		pairs[i] = lm.Sentence{Text: targets[i], Source: sources[i], Links: links.Lines[i]}
		if err := nnlm.CheckLinks(reader, pairs[i]); err != nil {
			return nil, links.Locate(i, err)
		}
	}
	return pairs, nil
}
