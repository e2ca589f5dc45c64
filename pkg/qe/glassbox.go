package qe

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/shortlist-mt/shortlist/pkg/align"
)

// These features are not QuEst's, so they have no ids. The first are what the decoder thought of its own tokens.
var decoderFeatures = []feature{
	{0, "DecoderMean", needsText, func(a *analysis) float64 { return stat.Mean(a.confidence.sorted, nil) }},
	{0, "DecoderSpread", needsText, func(a *analysis) float64 { return stat.PopStdDev(a.confidence.sorted, nil) }},
	{0, "DecoderSum", needsText, func(a *analysis) float64 { return floats.Sum(a.confidence.sorted) }},
	{0, "DecoderLeast", needsText, func(a *analysis) float64 { return a.confidence.quantile(0) }},
	{0, "DecoderQuantile10", needsText, func(a *analysis) float64 { return a.confidence.quantile(0.1) }},
	{0, "DecoderQuantile25", needsText, func(a *analysis) float64 { return a.confidence.quantile(0.25) }},
	{0, "DecoderQuantile50", needsText, func(a *analysis) float64 { return a.confidence.quantile(0.5) }},
	{0, "DecoderQuantile75", needsText, func(a *analysis) float64 { return a.confidence.quantile(0.75) }},
	{0, "DecoderFirst", needsText, func(a *analysis) float64 { return a.confidence.first }},
	{0, "DecoderEnd", needsText, func(a *analysis) float64 { return a.confidence.end }},
	{0, "DecoderProbability", needsText, func(a *analysis) float64 { return a.confidence.probability }},
	{0, "DecoderUnsure", needsText, func(a *analysis) float64 { return a.confidence.shareBelow(-1) }},
	{0, "DecoderSure", needsText, func(a *analysis) float64 { return 1 - a.confidence.shareBelow(-0.1) }},
	{0, "DecoderPiecesPerWord", needsText, func(a *analysis) float64 {
		return float64(len(a.confidence.sorted)) / (a.target.length + 1)
	}},
}

// A neural decoder that has lost its way writes fluently, so these compare the translation with its source and its rivals.
var comparingFeatures = []feature{
	{0, "Agreement", needsText, func(a *analysis) float64 { return a.pair.Agreement }},
	{0, "CopiedWords", needsText, func(a *analysis) float64 { return a.target.share(copiedWords(a.source, a.target)) }},
	{0, "RepeatedPairs", needsText, func(a *analysis) float64 { return repeatedPairs(a.target.lowered) }},
	{0, "RepeatedPairsDifference", needsText, func(a *analysis) float64 {
		return repeatedPairs(a.target.lowered) - repeatedPairs(a.source.lowered)
	}},
	{0, "RepeatedWordsDifference", needsText, func(a *analysis) float64 {
		return a.source.share(a.source.types) - a.target.share(a.target.types)
	}},
	{0, "LogWordRatio", needsText, func(a *analysis) float64 {
		return math.Log((a.target.length + 1) / (a.source.length + 1))
	}},
	{0, "LogCharacterRatio", needsText, func(a *analysis) float64 {
		return math.Log((a.target.characters + 1) / (a.source.characters + 1))
	}},
	{0, "SourceBigramsKept", needsText, func(a *analysis) float64 { return a.spelling[0].ofSource }},
	{0, "TargetBigramsKept", needsText, func(a *analysis) float64 { return a.spelling[0].ofTarget }},
	{0, "SourceFourgramsKept", needsText, func(a *analysis) float64 { return a.spelling[1].ofSource }},
	{0, "TargetFourgramsKept", needsText, func(a *analysis) float64 { return a.spelling[1].ofTarget }},
}

var alignmentFeatures = []feature{
	{0, "SourceLinked", needsCorpus, func(a *analysis) float64 {
		return a.source.share(linkedWords(a.alignment, func(l align.Link) int { return l.Source }))
	}},
	{0, "TargetLinked", needsCorpus, func(a *analysis) float64 {
		return a.target.share(linkedWords(a.alignment, func(l align.Link) int { return l.Target }))
	}},
	{0, "SourceLexical", needsCorpus, func(a *analysis) float64 {
		return a.source.share(a.alignment.LogProb[align.Inverse])
	}},
	{0, "TargetLexical", needsCorpus, func(a *analysis) float64 {
		return a.target.share(a.alignment.LogProb[align.Forward])
	}},
}

// confidence is the decoder's log probabilities of its tokens and of the end.
type confidence struct {
	sorted      []float64
	first, end  float64
	probability float64 // their mean, not as logs
}

func confidenceOf(logProbs []float64) (c confidence) {
	for _, logProb := range logProbs {
		logProb = max(leastLogProb, min(logProb, 0))
		c.sorted = append(c.sorted, logProb)
		c.probability += math.Exp(logProb) / float64(len(logProbs))
	}
	c.first, c.end = c.sorted[0], c.sorted[len(c.sorted)-1]
	slices.Sort(c.sorted)
	return c
}

func (c confidence) quantile(share float64) float64 { return quantile(c.sorted, share) }

func (c confidence) shareBelow(logProb float64) float64 {
	below, _ := slices.BinarySearch(c.sorted, logProb)
	return float64(below) / float64(len(c.sorted))
}

// quantile interpolates between sorted values, as NumPy does.
func quantile(sorted []float64, share float64) float64 {
	whole, fraction := math.Modf(share * float64(len(sorted)-1))
	low, high := sorted[int(whole)], sorted[min(int(whole)+1, len(sorted)-1)]
	return low + fraction*(high-low)
}

func linkedWords(a align.Alignment, position func(align.Link) int) float64 {
	linked := map[int]bool{}
	for _, link := range a.Links {
		linked[position(link)] = true
	}
	return float64(len(linked))
}
