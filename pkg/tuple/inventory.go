package tuple

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/pkg/align"
)

// Longer tuples would hardly ever match, and are not kept.
const maxSourceWords, maxTargetWords = 7, 12

// An entry is a distinct tuple of the corpus.
type entry struct {
	source, target []int32
	links          []align.Link // as it was first seen
	name           string       // its word in the model of tuples

	count    int // as a tuple
	embedded int // as a source word and its links, inside a longer tuple

	before, after [orientations]int
}

func (e *entry) occurrences() float64 { return float64(e.count + e.embedded) }

// An inventory numbers tuples as they come.
type inventory struct {
	entries []*entry
	byWords map[string]*entry
	key     []byte

	before, after [orientations]int // of all tuples
}

func (v *inventory) entryOf(source, target []int32, links func() []align.Link) *entry {
	v.key = append(v.key[:0], mapped.Bytes(source)...)
	v.key = append(v.key, mapped.Bytes([]int32{empty})...)
	v.key = append(v.key, mapped.Bytes(target)...)
	e := v.byWords[string(v.key)]
	if e == nil {
		e = &entry{source: source, target: target, links: links(), name: strconv.Itoa(len(v.entries))}
		v.byWords[string(v.key)] = e
		v.entries = append(v.entries, e)
	}
	return e
}

// add counts the tuples of a pair, and returns them as a sentence for the model of tuples.
func (v *inventory) add(p *pair, units []unit) string {
	names := make([]string, len(units))
	last := -1
	for i := range units {
		u := &units[i]
		e := v.entryOf(p.sourceWords(u), p.targetWords(u), func() []align.Link { return p.linksOf(u) })
		e.count++
		names[i] = e.name

		before := orientationOf(last, u.source[0])
		last = u.source[len(u.source)-1]
		next := len(p.source)
		if i+1 < len(units) {
			next = units[i+1].source[0]
		}
		after := orientationOf(last, next)
		e.before[before]++
		v.before[before]++
		e.after[after]++
		v.after[after]++

		if len(u.source) > 1 || u.to-u.from > maxTargetWords {
			v.addEmbedded(p, u)
		}
	}
	return strings.Join(names, " ")
}

// addEmbedded pairs each source word of a longer tuple with the words that it is linked to.
func (v *inventory) addEmbedded(p *pair, u *unit) {
	targets := make([][]int32, len(u.source))
	for _, link := range p.linksOf(u) {
		targets[link.Source] = append(targets[link.Source], int32(p.target[u.from+link.Target]))
	}
	for i, target := range targets {
		links := func() (links []align.Link) {
			for position := range target {
				links = append(links, align.Link{Target: position})
			}
			return links
		}
		v.entryOf([]int32{int32(p.source[u.source[i]])}, target, links).embedded++
	}
}

// best returns the most frequent translations of each source side.
func (v *inventory) best(translations int, l *lexicon) (kept []*entry) {
	entries := slices.DeleteFunc(slices.Clone(v.entries), func(e *entry) bool {
		return len(e.source) > maxSourceWords || len(e.target) > maxTargetWords
	})
	for _, group := range groupBy(entries, sourceOf) {
		// Only a word with no translation of its own needs the embedded ones.
		if slices.ContainsFunc(group, func(e *entry) bool { return e.count > 0 && len(e.target) > 0 }) {
			group = slices.DeleteFunc(group, func(e *entry) bool { return e.count == 0 })
		}
		slices.SortStableFunc(group, func(a, b *entry) int {
			if a.occurrences() != b.occurrences() {
				return cmp.Compare(b.occurrences(), a.occurrences())
			}
			return cmp.Compare(model1(b.target, b.source, l.forward), model1(a.target, a.source, l.forward))
		})
		kept = append(kept, group[:min(translations, len(group))]...)
	}
	return kept
}

func sourceOf(e *entry) []int32 { return e.source }
func targetOf(e *entry) []int32 { return e.target }

// groupBy returns the entries that have one side in common, in the order in which they came.
func groupBy(entries []*entry, side func(*entry) []int32) (groups [][]*entry) {
	places := map[string]int{}
	for _, e := range entries {
		key := string(mapped.Bytes(side(e)))
		place, seen := places[key]
		if !seen {
			place = len(groups)
			places[key] = place
			groups = append(groups, nil)
		}
		groups[place] = append(groups[place], e)
	}
	return groups
}

// logShares returns the log of each entry's share of those with the same side.
func (v *inventory) logShares(side func(*entry) []int32) map[*entry]float64 {
	shares := make(map[*entry]float64, len(v.entries))
	for _, group := range groupBy(v.entries, side) {
		total := 1.0 // as if one more translation had been seen
		for _, e := range group {
			total += e.occurrences()
		}
		for _, e := range group {
			shares[e] = math.Log(e.occurrences() / total)
		}
	}
	return shares
}

// orientationLogProbs smooths a tuple's counts toward those of all tuples.
func orientationLogProbs(counts, ofAll [orientations]int) (logProbs [orientations]float32) {
	const priorWeight = 2
	total, totalOfAll := 0.0, 0.0
	for k := range counts {
		total += float64(counts[k])
		totalOfAll += float64(ofAll[k] + 1)
	}
	for k := range counts {
		prior := float64(ofAll[k]+1) / totalOfAll
		logProbs[k] = float32(math.Log((float64(counts[k]) + priorWeight*prior) / (total + priorWeight)))
	}
	return logProbs
}
