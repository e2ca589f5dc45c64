package report

import (
	"fmt"
	"slices"
)

// A perplexity is a line of a scorer's --perplexity or of lm-mix --compare.
type perplexity struct {
	Model       string
	Words, OOV  int
	Perplexity  float64
	Known       float64
	CommonWords int
	Common      float64
}

// addPerplexity takes rows with equally many words to be of one text, and so to be there for comparison.
func (r *Report) addPerplexity(label string, o *object) error {
	p := &perplexity{
		Model:       o.text("model"),
		Words:       o.count("words"),
		OOV:         o.count("oov"),
		Perplexity:  o.number("perplexity"),
		Known:       o.number("perplexity_known"),
		CommonWords: o.count("words_common"),
		Common:      o.number("perplexity_common"),
	}
	if err := o.err(); err != nil {
		return err
	}
	if p.CommonWords == 0 {
		p.CommonWords = p.Words - p.OOV
		p.Common = p.Known
	}
	label = r.perplexityLabel(label, p.Model)
	for _, other := range r.Perplexities {
		switch {
		case other.Label == label:
			return errRepeated(label, "a perplexity")
		case other.Value.Words == p.Words && other.Value.CommonWords != p.CommonWords:
			return fmt.Errorf("the perplexity of %s is over %d words of the text and that of %s over %d, "+
				"so they cannot be compared; score with --words, and give the output of one lm-mix --compare",
				label, p.CommonWords, other.Label, other.Value.CommonWords)
		}
	}
	*r.Perplexities.of(label) = p
	return nil
}

// perplexityLabel prefers the model's name, and adds the file's if that is taken.
func (r *Report) perplexityLabel(file, model string) string {
	switch {
	case model == "":
		return file
	case r.Perplexities.has(model):
		return model + " (" + file + ")"
	}
	return model
}

// OneVocabulary reports whether the models of each text know the same words of it. If not, the figure
// for all words would favour the model that knows fewest.
func (r *Report) OneVocabulary() bool {
	return !slices.ContainsFunc(r.Perplexities, func(row *labelled[*perplexity]) bool {
		return row.Value.Words-row.Value.OOV != row.Value.CommonWords
	})
}
