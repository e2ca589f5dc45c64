package qe

import (
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/count"
)

const (
	countedOrders = 3
	leastCount    = 3 // as in QuEst, a rarer n-gram counts as unseen
	absent        = ^uint32(0)
)

// frequencies are the counts of the source corpus' words, and of its longer n-grams that are not rare.
type frequencies struct {
	levels    [countedOrders]level
	quartiles [][3]uint32 // by order: the highest count in each of the lower three
}

// A level holds the n-grams of one order, sorted by key.
type level struct {
	keys   []uint64
	counts []uint32
}

// key names an n-gram by the index of its prefix in the level below, 0 for a word, and its last word.
func key(prefix, word uint32) uint64 { return uint64(prefix)<<32 | uint64(word) }

// find returns the index and count of an n-gram, or absent and 0.
func (l level) find(prefix, word uint32) (index, count uint32) {
	if i, found := slices.BinarySearch(l.keys, key(prefix, word)); found {
		return uint32(i), l.counts[i]
	}
	return absent, 0
}

func countFrequencies(text *corpus.Corpus) frequencies {
	var f frequencies
	counted := count.NGrams(text, countedOrders)
	var keep func(order int, prefix, from, to uint32)
	keep = func(order int, prefix, from, to uint32) {
		all, kept := &counted[order], &f.levels[order]
		for i := from; i < to; i++ {
			if order > 0 && all.Count[i] < leastCount {
				continue
			}
			kept.keys = append(kept.keys, key(prefix, all.Words[i]))
			kept.counts = append(kept.counts, all.Count[i])
			if order+1 < countedOrders {
				keep(order+1, uint32(len(kept.keys)-1), all.Children[i], all.Children[i+1])
			}
		}
	}
	keep(0, 0, 0, uint32(len(text.Vocab)))
	for _, l := range f.levels {
		f.quartiles = append(f.quartiles, quartilesOf(l.counts))
	}
	return f
}

func quartilesOf(counts []uint32) (quartiles [3]uint32) {
	counts = slices.DeleteFunc(slices.Clone(counts), func(c uint32) bool { return c < leastCount })
	slices.Sort(counts)
	for k := 0; k < len(quartiles) && len(counts) > 0; k++ {
		quartiles[k] = counts[(k+1)*(len(counts)-1)/4]
	}
	return quartiles
}

// familiarity says how often the corpus has a sentence's n-grams of one order.
type familiarity struct {
	quartiles [4]float64 // the share of the positions in each
	seen      float64    // the share of the distinct n-grams
}

// familiarityOf takes a sentence in which equal words, even unknown ones, have equal ids.
func (f *frequencies) familiarityOf(ids []uint32) (orders [countedOrders]familiarity) {
	prefixes := make([]uint32, len(ids))
	for k := 0; k < countedOrders && k < len(ids); k++ {
		positions := len(ids) - k
		distinct := map[[countedOrders]uint32]bool{}
		for i := range positions {
			var ngram [countedOrders]uint32
			var count uint32
			copy(ngram[:], ids[i:i+k+1])
			prefixes[i], count = f.levels[k].find(prefixes[i], ids[i+k])
			if count >= leastCount {
				quartile, _ := slices.BinarySearch(f.quartiles[k][:], count)
				orders[k].quartiles[quartile] += 1 / float64(positions)
				if !distinct[ngram] {
					orders[k].seen++
				}
			}
			distinct[ngram] = true
		}
		orders[k].seen /= float64(len(distinct))
	}
	return orders
}
