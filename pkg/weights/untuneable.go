package weights

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// Moses does not tune these kinds of feature unless it is told to. Nor does it tune UnknownWordPenalty.
var untuneableKinds = []string{
	"BleuScoreFeature", "ConstrainedDecoding", "ControlRecombination", "DeleteRules", "MaxSpanFreeNonTermSource",
	"SetSourcePhrase",
}

// A featureSection is what the [feature] section of a moses.ini says of the features that the lists will lack.
type featureSection struct {
	unnamed    map[string]int // by kind; Moses numbers them
	untuneable []string
	penalty    string // the name of the penalty for unknown words
}

// add reads a line such as "PhrasePenalty name=PP tuneable=false".
func (s *featureSection) add(line string) {
	words := textio.AppendWords(nil, line)
	kind := words[0]
	name := ""
	untuneable := slices.Contains(untuneableKinds, kind)
	for _, word := range words[1:] {
		key, value, _ := strings.Cut(word, "=")
		switch key {
		case "name":
			name = value
		case "tuneable":
			untuneable = slices.Contains([]string{"false", "no", "n", "0"}, strings.ToLower(value))
		}
	}
	if name == "" {
		name = fmt.Sprint(kind, s.unnamed[kind])
		s.unnamed[kind]++
	}
	if kind == "UnknownWordPenalty" {
		s.penalty = name
		untuneable = !strings.HasPrefix(name, kind) // under its usual name it is known to be unprinted
	}
	if untuneable {
		s.untuneable = append(s.untuneable, name)
	}
}

// apply marks the untuneable weights, and supplies Moses' default for the penalty.
func (s *featureSection) apply(ws Weights) Weights {
	if s.penalty != "" && len(ws) > 0 && ws.Find(s.penalty) == nil {
		ws = append(ws, Weight{Name: s.penalty, Values: []float64{1}})
	}
	for _, name := range s.untuneable {
		if w := ws.Find(name); w != nil {
			w.Untuneable, w.Sparse = true, false
		}
	}
	return ws
}
