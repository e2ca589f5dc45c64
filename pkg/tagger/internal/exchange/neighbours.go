package exchange

import "github.com/shortlist-mt/shortlist/internal/text/corpus"

// A neighbour is a word that stands next to another, and how often.
type neighbour struct{ word, count uint32 }

// neighbours lists, for each word, the distinct words at an offset from it, which is 1 or -1.
// The break between two sentences is no bigram.
func neighbours(text *corpus.Corpus, offset int) [][]neighbour {
	occurrences := occurrencesAt(text, offset)
	lists := make([][]neighbour, len(occurrences))
	counts := make([]uint32, len(occurrences))
	var distinct []uint32
	for word, others := range occurrences {
		distinct = distinct[:0]
		for _, other := range others {
			if counts[other] == 0 {
				distinct = append(distinct, other)
			}
			counts[other]++
		}
		lists[word] = make([]neighbour, len(distinct))
		for i, other := range distinct {
			lists[word][i] = neighbour{other, counts[other]}
			counts[other] = 0
		}
	}
	return lists
}

// occurrencesAt is neighbours with an entry for every occurrence: a counting sort of the text.
func occurrencesAt(text *corpus.Corpus, offset int) [][]uint32 {
	lists := make([][]uint32, len(text.Counts))
	free := make([]uint32, len(text.IDs))
	for word, count := range text.Counts {
		lists[word] = free[:0:count]
		free = free[count:]
	}
	for i, word := range text.IDs {
		if !isBoundary(word) {
			lists[word] = append(lists[word], text.IDs[i+offset])
		}
	}
	return lists
}

func isBoundary(word uint32) bool { return word == corpus.Start || word == corpus.End }
