package tuple

import (
	"slices"
	"sort"

	"github.com/shortlist-mt/shortlist/pkg/align"
)

// A pair is a sentence and its translation as word ids, with their links.
type pair struct {
	source, target []uint32
	links          []align.Link
}

// A unit is a tuple where it stands in a pair.
type unit struct {
	source   []int // positions, rising
	from, to int   // the target words; none for a source word without links
}

// unfold cuts a pair that has links into its sequence of minimal tuples, in the
// target's order (Crego, Mariño and de Gispert 2005). A tuple is the shortest
// run of target words that shares no source word with another, and those source words.
func (p *pair) unfold(l *lexicon) []unit {
	lastTarget := slices.Repeat([]int{-1}, len(p.source))
	for _, link := range p.links {
		lastTarget[link.Source] = max(lastTarget[link.Source], link.Target)
	}
	var units []unit
	unitOf := slices.Repeat([]int{-1}, len(p.source))
	for _, link := range p.links { // which are in the target's order
		if len(units) == 0 || link.Target >= units[len(units)-1].to {
			units = append(units, unit{from: link.Target})
		}
		u := &units[len(units)-1]
		u.to = max(u.to, lastTarget[link.Source]+1)
		unitOf[link.Source] = len(units) - 1
	}
	for position, i := range unitOf {
		if i >= 0 {
			units[i].source = append(units[i].source, position)
		}
	}
	p.attachTargets(units, l)
	return withDeletions(units, unitOf)
}

// attachTargets shares each run of target words without links between the tuples
// around it, as the lexicon likes best. A decoder could not produce them alone.
func (p *pair) attachTargets(units []unit, l *lexicon) {
	units[0].from = 0
	units[len(units)-1].to = len(p.target)
	for i := 1; i < len(units); i++ {
		left, right := &units[i-1], &units[i]
		leftWords, rightWords := p.sourceWords(left), p.sourceWords(right)
		cut, gain, bestGain := left.to, 0.0, 0.0
		for at := left.to; at < right.from; at++ {
			word := p.target[at]
			gain += l.affinity(word, leftWords) - l.affinity(word, rightWords)
			if gain > bestGain {
				cut, bestGain = at+1, gain
			}
		}
		left.to, right.from = cut, cut
	}
}

// withDeletions adds a tuple for each source word without links, where it
// disturbs the source's order least: before the next word, or else after the last.
func withDeletions(units []unit, unitOf []int) []unit {
	before := make([][]unit, len(units)+1)
	var waiting []unit
	afterLast := 0
	for position, i := range unitOf {
		if i < 0 {
			waiting = append(waiting, unit{source: []int{position}})
			continue
		}
		place := afterLast
		if units[i].source[0] == position {
			place = i
		}
		before[place] = append(before[place], waiting...)
		waiting, afterLast = waiting[:0], i+1
	}
	before[afterLast] = append(before[afterLast], waiting...)
	all := before[0]
	for i, u := range units {
		all = append(append(all, u), before[i+1]...)
	}
	return all
}

func (p *pair) sourceWords(u *unit) []int32 {
	words := make([]int32, len(u.source))
	for i, position := range u.source {
		words[i] = int32(p.source[position])
	}
	return words
}

func (p *pair) targetWords(u *unit) []int32 {
	words := make([]int32, u.to-u.from)
	for i := range words {
		words[i] = int32(p.target[u.from+i])
	}
	return words
}

// linksOf returns the links of a unit, between the positions of its own words.
func (p *pair) linksOf(u *unit) (links []align.Link) {
	first := sort.Search(len(p.links), func(i int) bool { return p.links[i].Target >= u.from })
	for _, link := range p.links[first:] {
		if link.Target >= u.to {
			break
		}
		source, _ := slices.BinarySearch(u.source, link.Source)
		links = append(links, align.Link{Source: source, Target: link.Target - u.from})
	}
	return links
}
