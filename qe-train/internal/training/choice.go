package training

import "path"

// A Choice says which features to train on, by shell patterns. A table's columns also go by their numbers.
type Choice struct {
	Use, Drop []string // no Use means all
	PerWord   []string // features that enter divided by the length too

	AllowOverlap bool // of the records with the resources' corpus
	AllowUnlike  bool // resources, from one record to another
}

// LanguageModels matches what our programs and the usual decoders call such scores.
var LanguageModels = []string{"*LM*", "lm*", "NGRAM*", "MIX*", "*LogProb"}

// A chooser applies a Choice, and notes the patterns that have matched.
type chooser struct {
	Choice
	matched map[string]bool
}

func (c *chooser) matches(patterns []string, names ...string) (found bool) {
	for _, pattern := range patterns {
		for _, name := range names {
			fits, _ := path.Match(pattern, name)
			if name != "" && (fits || pattern == name) {
				c.matched[pattern] = true
				found = true
			}
		}
	}
	return found
}

func (c *chooser) wants(names ...string) bool {
	used, dropped := c.matches(c.Use, names...), c.matches(c.Drop, names...)
	return (used || len(c.Use) == 0) && !dropped
}
