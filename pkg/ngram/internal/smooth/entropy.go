package smooth

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"
)

// Losses has, for each n-gram above the unigrams, the share by which the model's perplexity of itself would rise without it.
type Losses [][]float32 // [level][n-gram]

// LossesOf follows Stolcke (1998). If hw goes, its probability becomes α'(h) p(w|h'), where h' is h less its
// oldest word, and α' is the back-off weight that h then needs. The relative entropy of the two models is
//
//	p(h) × [ p(w|h) log(p(w|h) / α'(h) p(w|h')) + p(the words unseen after h | h) log(α(h) / α'(h)) ]
//
// An n-gram then counts as much as any that begins or ends with it, which could not stand without it.
func LossesOf(t *trie.Trie) Losses {
	losses := make(Losses, len(t.Levels))
	endings := make([][]uint32, len(t.Levels))
	marginals := wordMarginals(t)
	for k := 1; k < len(t.Levels); k++ {
		contexts, level := &t.Levels[k-1], &t.Levels[k]
		losses[k], endings[k] = make([]float32, len(level.Words)), make([]uint32, len(level.Words))
		next := make([]float32, len(level.Words))
		t.EachContext(k-1, func(c trie.Context) {
			h, shorter := c[k-1], c[:k-1]
			unseen, unseenBelow := t.Unseen(c)
			for i := contexts.Children[h]; i < contexts.Children[h+1]; i++ {
				word := level.Words[i]
				p, below := trie.Exp10(float64(level.LogProb[i])), trie.Exp10(t.LogProbAfter(shorter, word))
				backoff := (unseen + p) / (unseenBelow + below)
				entropy := p*math.Log(p/(backoff*below)) + unseen*math.Log(unseen/unseenBelow/backoff)
				losses[k][i] = float32(min(math.Expm1(float64(marginals[h])*entropy), math.MaxFloat32))
				next[i] = marginals[h] * float32(p)
				endings[k][i] = trie.None
				if k > 1 && shorter[k-2] != trie.None {
					endings[k][i] = t.Child(k-2, shorter[k-2], word)
				}
			}
		})
		marginals = next
	}
	losses.passDown(t, endings)
	return losses
}

// wordMarginals returns how often each word stands before another. Kneser-Ney's unigrams are no frequencies, which
// misleads the pruning (Chelba et al. 2010), so this is where a long text drawn from the bigrams settles.
func wordMarginals(t *trie.Trie) []float32 {
	const steps = 15
	unigrams := make([]float64, len(t.Vocab))
	for word, logProb := range t.Levels[0].LogProb {
		unigrams[word] = trie.Exp10(float64(logProb))
	}
	marginals := slices.Clone(unigrams)
	marginals[corpus.Start] = marginals[corpus.End]
	for step := 0; step < steps && len(t.Levels) > 1; step++ {
		marginals = afterOneWord(t, marginals, unigrams)
	}
	narrow := make([]float32, len(marginals))
	for word, marginal := range marginals {
		narrow[word] = float32(marginal)
	}
	return narrow
}

func afterOneWord(t *trie.Trie, marginals, unigrams []float64) []float64 {
	contexts, bigrams := &t.Levels[0], &t.Levels[1]
	next := make([]float64, len(marginals))
	backedOff := 0.0
	for h, marginal := range marginals {
		if h == corpus.End {
			continue
		}
		backoff := trie.Exp10(float64(contexts.Backoff[h]))
		backedOff += marginal * backoff
		for i := contexts.Children[h]; i < contexts.Children[h+1]; i++ {
			word := bigrams.Words[i]
			next[word] += marginal * (trie.Exp10(float64(bigrams.LogProb[i])) - backoff*unigrams[word])
		}
	}
	floats.AddScaled(next, backedOff, unigrams)
	next[corpus.Start] = next[corpus.End]
	return next
}

func (l Losses) passDown(t *trie.Trie, endings [][]uint32) {
	for k := len(l) - 1; k > 1; k-- {
		children := t.Levels[k-1].Children
		for parent := range l[k-1] {
			for i := children[parent]; i < children[parent+1]; i++ {
				l[k-1][parent] = max(l[k-1][parent], l[k][i])
				if ending := endings[k][i]; ending != trie.None {
					l[k-1][ending] = max(l[k-1][ending], l[k][i])
				}
			}
		}
	}
}

// Threshold returns the least that leaves at most so many n-grams above the unigrams.
func (l Losses) Threshold(kept int) float32 {
	all := slices.Concat(l...)
	if kept >= len(all) {
		return float32(math.Inf(-1))
	}
	slices.Sort(all)
	return math.Nextafter32(all[len(all)-kept-1], float32(math.Inf(1)))
}

// Prune returns a model without the n-grams whose loss is below the threshold.
func (l Losses) Prune(t *trie.Trie, threshold float32) *trie.Trie {
	pruned := &trie.Trie{Vocab: t.Vocab, Reading: t.Reading}
	for k, level := range t.Levels {
		own := trie.Level{
			Words: slices.Clone(level.Words), LogProb: slices.Clone(level.LogProb),
			Backoff: slices.Clone(level.Backoff), Children: slices.Clone(level.Children),
		}
		for i, loss := range l[k] {
			if loss < threshold {
				own.LogProb[i] = prunedMark
			}
		}
		pruned.Levels = append(pruned.Levels, own)
	}
	for k := 1; k < len(pruned.Levels); k++ {
		dropPruned(&pruned.Levels[k-1], &pruned.Levels[k])
	}
	for last := len(pruned.Levels) - 1; last > 1 && len(pruned.Levels[last].Words) == 0; last-- {
		pruned.Levels = pruned.Levels[:last]
		pruned.Levels[last-1].Backoff, pruned.Levels[last-1].Children = nil, nil
	}
	pruned.Normalize()
	return pruned
}
