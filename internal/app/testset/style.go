package testset

import (
	"errors"
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/pkg/metric"
)

// A style is what the two sides' text says about how to compare them.
type style struct {
	raw     bool // either side is
	unlike  bool // one side is raw, and the other tokenised
	foreign bool // the references are not English
}

// optionsFor fills in what the flags leave open. The defaults for raw text are
// sacreBLEU's, which published scores use.
func (s *Set) optionsFor(measure string) metric.Options {
	options := s.options
	options.Language = options.Meteor.Language
	switch measure {
	case "bleu", "nist", "meteor":
		if options.Tokenize == "" && s.style.raw {
			options.Tokenize = "13a"
		}
	case "ter":
		options.Lowercase = options.Lowercase || !s.cmd.Flags.Changed("lowercase")
		if (options.Tokenize == "13a" || options.Tokenize == "intl") && !s.style.unlike {
			options.Tokenize = "none"
		}
	}
	meteor := &options.Meteor
	if s.style.foreign && meteor.Language == "" && meteor.Stages == nil && meteor.WordNet == "" {
		meteor.Stages = []string{"exact"}
	}
	return options
}

// suitMetrics makes the metrics for the first input, and holds a baseline to them.
func (r *reading) suitMetrics(hypotheses signs.Sample, references []signs.Sample) error {
	r.style.foreign = references[0].Foreign()
	for _, reference := range references {
		r.style.raw = r.style.raw || hypotheses.Raw() || reference.Raw()
		r.style.unlike = r.style.unlike || tokenisedUnlike(hypotheses, reference)
	}
	if _, numbered := r.ID(0).Line(); !numbered && r.MetricForKeys != "" {
		r.names = []string{r.MetricForKeys}
	}
	earlier := r.Metrics
	var err error
	r.Metrics, err = r.newMetrics(r.sentences)
	if err != nil {
		return err
	}
	for _, reference := range references {
		if err := r.checkAlike(hypotheses, reference); err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
	}
	sameSettings := func(a, b *metric.Metric) bool { return a.Signature() == b.Signature() }
	if r.settled && !slices.EqualFunc(earlier, r.Metrics, sameSettings) {
		return fmt.Errorf("%s is not tokenised like the text that it is compared with; "+
			"pass the raw one through tokenize", r.name)
	}
	return nil
}

func tokenisedUnlike(a, b signs.Sample) bool {
	return a.Raw() && b.Tokenised() || a.Tokenised() && b.Raw()
}

// checkAlike refuses text whose score would measure its preparation, unless a flag has settled that.
func (s *Set) checkAlike(hypotheses, references signs.Sample) error {
	if err := s.checkMarks(hypotheses, references); err != nil && !s.asIs && s.needsReferences() {
		return err
	}
	if s.options.Tokenize == "" {
		unspaced := max(hypotheses.Share(signs.Unspaced), references.Share(signs.Unspaced)) > 0.5
		if unspaced && s.measures("bleu", "nist", "meteor", "ter", "wer") {
			return errors.New("the text has no spaces between its words; " +
				"use --tokenize zh for Chinese, or else --tokenize char")
		}
		if tokenisedUnlike(hypotheses, references) && s.measures("ter", "wer", "cer") {
			return fmt.Errorf("the %s are not tokenised like the hypotheses; pass the raw side through tokenize, "+
				"or use --tokenize 13a for words, or --tokenize none to compare them as they stand", s.Role)
		}
	}
	oneCase := hypotheses.InOneCase(references) || references.InOneCase(hypotheses)
	caseSettled := s.cmd.Flags.Changed("lowercase") || s.options.Tokenize == "spoken"
	if oneCase && !caseSettled && s.measures("bleu", "nist", "chrf", "chrf++", "wer", "cer") {
		return fmt.Errorf("the hypotheses or the %s are all in one case, and the others are not; "+
			"use --lowercase, or --tokenize spoken to drop punctuation too, or --lowercase=false to count that as errors", s.Role)
	}
	return nil
}

func (s *Set) checkMarks(hypotheses, references signs.Sample) error {
	const remedy = "or use --as-is to score the text as it stands"
	for _, side := range []struct {
		name        string
		text, other signs.Sample
	}{{"hypotheses", hypotheses, references}, {s.Role, references, hypotheses}} {
		columns := side.text.Columns()
		if columns > 1 {
			return fmt.Errorf("every line of the %s has %d columns, between tabs or |||; take out the text with cut -f, "+
				"as in --ref <(cut -f1 FILE) --ref <(cut -f2 FILE), or use --keys if the first is a key, %s",
				side.name, columns, remedy)
		}
		for _, mark := range signs.Marks {
			if side.text.HasAlone(mark, side.other) {
				return fmt.Errorf("only the %s have %s; pass them through %s, %s",
					side.name, mark.Name, mark.Remedy, remedy)
			}
		}
	}
	return nil
}

// measures reports whether one of the named measures is in use, alone or in a sum.
func (s *Set) measures(names ...string) bool {
	usesOne := func(m *metric.Metric) bool { return slices.ContainsFunc(names, m.Uses) }
	return slices.ContainsFunc(s.Metrics, usesOne)
}
