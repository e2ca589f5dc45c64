package align

import (
	"fmt"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// Gold is the links that people gave a sentence pair: true for the sure ones, and false for those only possible.
type Gold map[Link]bool

// ParseGold reads links in Pharaoh's form, among which "2?1" or "2p1" is one that is only possible.
func ParseGold(text string) (Gold, error) {
	gold := Gold{}
	for _, word := range textio.AppendWords(nil, text) {
		separator := "-"
		at := strings.IndexAny(word, "?p")
		if at >= 0 {
			separator = word[at : at+1]
		}
		link, ok := parseLink(word, separator)
		if !ok {
			return nil, fmt.Errorf("%.40q is not a link; write 2-1 for a sure one and 2?1 for a possible one", word)
		}
		gold[link] = gold[link] || separator == "-"
	}
	return gold, nil
}

// A Tally compares links with gold ones, as Och and Ney (2003) do. Its measures are from 0 to 1.
type Tally struct {
	Links, Sure              int // the links that were made, and the sure ones of the gold
	SureFound, PossibleFound int // those made that are sure, and those that are sure or possible
}

// Add counts the links of one pair.
func (t *Tally) Add(links []Link, gold Gold) {
	t.Links += len(links)
	for _, sure := range gold {
		if sure {
			t.Sure++
		}
	}
	for _, link := range links {
		sure, possible := gold[link]
		if possible {
			t.PossibleFound++
		}
		if sure {
			t.SureFound++
		}
	}
}

// Precision returns the share of the links that are at least possible, or 0 if there are none.
func (t *Tally) Precision() float64 { return ratio(t.PossibleFound, t.Links) }

// Recall returns the share of the sure links that were found, or 0 if there are none.
func (t *Tally) Recall() float64 { return ratio(t.SureFound, t.Sure) }

// ErrorRate returns the alignment error rate, 1 − (|A∩S| + |A∩P|) / (|A| + |S|).
func (t *Tally) ErrorRate() float64 { return 1 - ratio(t.SureFound+t.PossibleFound, t.Links+t.Sure) }

func ratio(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
