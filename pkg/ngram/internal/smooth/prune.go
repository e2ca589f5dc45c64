package smooth

import "github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"

// prunedMark stands in place of the log probability of an n-gram to be dropped.
const prunedMark = 1

// dropPruned closes the gaps in level. The children of a pruned n-gram are no
// more frequent, so they are pruned too, and the next call drops them.
func dropPruned(parents, level *trie.Level) {
	kept, i := uint32(0), uint32(0)
	for parent, end := range parents.Children {
		for ; i < end; i++ {
			if level.LogProb[i] == prunedMark {
				continue
			}
			level.Words[kept], level.LogProb[kept] = level.Words[i], level.LogProb[i]
			if level.Children != nil {
				level.Backoff[kept], level.Children[kept+1] = level.Backoff[i], level.Children[i+1]
			}
			kept++
		}
		parents.Children[parent] = kept
	}
	level.Words, level.LogProb = level.Words[:kept], level.LogProb[:kept]
	if level.Children != nil {
		level.Backoff, level.Children = level.Backoff[:kept], level.Children[:kept+1]
	}
}
