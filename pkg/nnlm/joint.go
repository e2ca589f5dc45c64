package nnlm

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/align"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

func isJoint(n *network.Network) bool { return n.Window > 0 }

// appendAnchors appends the position in the source that each word is affiliated with (Devlin et al. 2014): the
// middle one of its links, or else that of the nearest linked word, the later if two are as near. Where
// nothing is linked, the words keep to the diagonal. Last comes the end of the source, for the end of the sentence.
func appendAnchors(anchors []int, linksText string, sourceWords, words int) ([]int, error) {
	links, err := align.ParseLinks(linksText)
	if err != nil {
		return nil, err
	}
	for _, link := range links {
		if link.Source >= sourceWords || link.Target >= words {
			return nil, fmt.Errorf("the link %d-%d is beyond the source's %d words or the text's %d; "+
				"align this very text with align-score", link.Source, link.Target, sourceWords, words)
		}
	}
	slices.SortFunc(links, func(a, b align.Link) int { return cmp.Or(a.Target-b.Target, a.Source-b.Source) })
	links = middleLinks(slices.Compact(links))
	for word := range words {
		if len(links) == 0 {
			anchors = append(anchors, word*sourceWords/words)
			continue
		}
		if len(links) > 1 && links[1].Target-word <= word-links[0].Target {
			links = links[1:]
		}
		anchors = append(anchors, links[0].Source)
	}
	return append(anchors, sourceWords), nil
}

// middleLinks leaves each word the middle one of its links, which are in order.
func middleLinks(links []align.Link) []align.Link {
	kept := links[:0]
	for len(links) > 0 {
		count := 1
		for count < len(links) && links[count].Target == links[0].Target {
			count++
		}
		kept = append(kept, links[(count-1)/2])
		links = links[count:]
	}
	return kept
}

// margin is how many boundaries must stand on each side of a source sentence, so that every window has its words.
func margin(window int) []int32 { return slices.Repeat([]int32{network.Boundary}, window/2+1) }

// CheckLinks reports what a joint model that reads text so would refuse in a sentence.
func CheckLinks(reader *lm.Reader, s lm.Sentence) error {
	if textio.AppendSentences(nil, s.Text)[0] != textio.Trim(s.Text) {
		return errors.New("the text has <s> or </s>, which its links may or may not count; align it without them")
	}
	if _, err := appendAnchors(nil, s.Links, textio.CountWords(s.Source), textio.CountWords(s.Text)); err != nil {
		return err
	}
	_, err := reader.Linked(s)
	return err
}

// addSource gives the text the sources of its sentences, and returns their vocabulary: earlier, unless that is nil.
func (t *text) addSource(pairs []lm.Sentence, window int, earlier *vocabulary) (*vocabulary, error) {
	v := earlier
	if v == nil {
		v = sourceVocabulary(pairs)
	}
	gap := margin(window)
	t.source = slices.Clone(gap)
	t.anchors = make([]uint32, 1, t.tape.size)
	var anchors []int
	for _, pair := range pairs {
		start := len(t.source)
		for _, word := range textio.AppendWords(nil, pair.Source) {
			t.source = append(t.source, v.ids[word])
		}
		var err error
		anchors, err = appendAnchors(anchors[:0], pair.Links, len(t.source)-start, textio.CountWords(pair.Text))
		if err != nil {
			return nil, err
		}
		for _, anchor := range anchors {
			t.anchors = append(t.anchors, uint32(start+anchor))
		}
		t.source = append(t.source, gap...)
	}
	if int64(len(t.source)) > maxEpochWords {
		return nil, errors.New("the source is too long; choose a part with lm-select")
	}
	return v, nil
}

// sourceVocabulary lists the words from the most frequent down.
func sourceVocabulary(pairs []lm.Sentence) *vocabulary {
	seen := map[string]int64{}
	for _, pair := range pairs {
		for _, word := range textio.AppendWords(nil, pair.Source) {
			seen[word]++
		}
	}
	byFrequency := func(a, b string) int { return cmp.Or(cmp.Compare(seen[b], seen[a]), cmp.Compare(a, b)) }
	words := append(make([]string, network.FirstWord), slices.SortedFunc(maps.Keys(seen), byFrequency)...)
	counts := make([]int64, len(words))
	for id, word := range words {
		counts[id] = seen[word]
	}
	return newVocabulary(words, counts)
}
