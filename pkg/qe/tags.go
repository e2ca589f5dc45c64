package qe

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// partsOfSpeech are the shares of a sentence's words that their tags put in each class.
type partsOfSpeech struct {
	nouns, verbs, pronouns, content float64
}

// romanceTag matches the tags that show a sentence not to be in Penn's, where PRP is a pronoun.
// In TreeTagger's French and Portuguese it is a preposition.
var romanceTag = regexp.MustCompile(`^(?i:ABR|ADJ|ADV|DET|INT|KON|NAM|NOM|NUM|PRO|PUN|VER)\b|^(?i:PRP)[:+]`)

// partsOfSpeechOf knows the tags of Universal Dependencies, the Penn Treebank, TreeTagger and STTS.
func partsOfSpeechOf(side, line string, words []string) (partsOfSpeech, error) {
	tags := textio.AppendWords(nil, line)
	if len(tags) != len(words) {
		return partsOfSpeech{}, fmt.Errorf("the %s has %d words but %d tags; "+
			"tag the tokenised text, one line for each record", side, len(words), len(tags))
	}
	var shares partsOfSpeech
	share := ratio(1, float64(len(words)))
	penn := !slices.ContainsFunc(tags, romanceTag.MatchString)
	for i, tag := range tags {
		rest, hasWord := strings.CutPrefix(tag, words[i])
		if hasWord && strings.IndexAny(rest, "/_|") == 0 {
			return shares, fmt.Errorf("the tag %.40q has its word in it; give the tags alone", tag)
		}
		tag = strings.ToUpper(tag)
		begins := func(prefixes ...string) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(tag, prefix) })
		}
		switch {
		case begins("NUM", "NEG", "NFP"), begins("PRP") && !penn:
		case begins("N", "PROPN"):
			shares.nouns += share
		case begins("V", "AUX", "MD"):
			shares.verbs += share
		case begins("PP", "PRP", "PRON", "PRO:"), tag == "PRO":
			shares.pronouns += share
		case begins("JJ", "RB", "ADJ", "ADV"):
			shares.content += share
		}
	}
	shares.content += shares.nouns + shares.verbs
	return shares, nil
}
