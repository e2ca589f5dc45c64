package qe

import (
	"fmt"
	"math"
	"slices"
)

// A feature is one of QuEst's, under its id there. docs/qe.md says where we compute something else.
type feature struct {
	id    int
	name  string
	needs need
	value func(*analysis) float64
}

type need int

const (
	needsText need = iota
	needsCorpus
	needsTags
)

var baselineIDs = []int{
	1001, 1002, 1006, 1009, 1012, 1015, 1022, 1036, 1046, 1049, 1050, 1053, 1054, 1057, 1058, 1074, 1075,
}

var features = slices.SortedFunc(
	slices.Values(slices.Concat(singleFeatures, lexicalFeatures(), frequencyFeatures(), markFeatures())),
	func(a, b feature) int { return a.id - b.id })

var everyFeature = slices.Concat(features, comparingFeatures, alignmentFeatures, decoderFeatures)

var singleFeatures = []feature{
	{1001, "SourceWords", needsText, func(a *analysis) float64 { return a.source.length }},
	{1002, "TargetWords", needsText, func(a *analysis) float64 { return a.target.length }},
	{1003, "SourceTargetRatio", needsText, func(a *analysis) float64 {
		return ratio(a.source.length, a.target.length)
	}},
	{1004, "TargetSourceRatio", needsText, func(a *analysis) float64 {
		return ratio(a.target.length, a.source.length)
	}},
	{1005, "LengthDifference", needsText, func(a *analysis) float64 {
		return a.source.share(math.Abs(a.target.length - a.source.length))
	}},
	{1006, "SourceWordLength", needsText, func(a *analysis) float64 { return a.source.share(a.source.characters) }},
	{1007, "UnmatchedBrackets", needsText, func(a *analysis) float64 { return unmatchedBrackets(a.pair.Target) }},
	{1008, "UnmatchedQuotes", needsText, func(a *analysis) float64 { return unmatchedQuotes(a.target.words) }},

	{1009, "SourceLogProb", needsCorpus, func(a *analysis) float64 { return a.source.logProb }},
	{1010, "SourcePerplexity", needsCorpus, func(a *analysis) float64 { return a.source.perplexity }},
	{1011, "SourcePerplexityNoEnd", needsCorpus, func(a *analysis) float64 { return a.source.perplexityNoEnd }},
	{1012, "TargetLogProb", needsCorpus, func(a *analysis) float64 { return a.target.logProb }},
	{1013, "TargetPerplexity", needsCorpus, func(a *analysis) float64 { return a.target.perplexity }},
	{1014, "TargetPerplexityNoEnd", needsCorpus, func(a *analysis) float64 { return a.target.perplexityNoEnd }},
	{1015, "TargetWordsPerType", needsText, func(a *analysis) float64 {
		return ratio(a.target.length, a.target.types)
	}},
	{1061, "SourceWordFrequency", needsCorpus, func(a *analysis) float64 { return a.frequency }},

	{1074, "SourcePunctuation", needsText, func(a *analysis) float64 { return a.source.punctuation }},
	{1075, "TargetPunctuation", needsText, func(a *analysis) float64 { return a.target.punctuation }},
	{1076, "PunctuationDifference", needsText, func(a *analysis) float64 {
		return a.target.share(math.Abs(a.source.punctuation - a.target.punctuation))
	}},
	{1077, "SourceNumbers", needsText, func(a *analysis) float64 { return a.source.share(a.source.numbers) }},
	{1078, "TargetNumbers", needsText, func(a *analysis) float64 { return a.target.share(a.target.numbers) }},
	{1079, "NumberDifference", needsText, func(a *analysis) float64 {
		return a.source.share(math.Abs(a.source.numbers - a.target.numbers))
	}},
	{1080, "SourceNonAlphabetic", needsText, func(a *analysis) float64 {
		return a.source.share(a.source.length - a.source.alphabetic)
	}},
	{1081, "TargetNonAlphabetic", needsText, func(a *analysis) float64 {
		return a.target.share(a.target.length - a.target.alphabetic)
	}},
	{1082, "AlphabeticRatio", needsText, func(a *analysis) float64 {
		return ratio(a.source.share(a.source.alphabetic), a.target.share(a.target.alphabetic))
	}},

	{1083, "SourceContentWords", needsTags, func(a *analysis) float64 { return a.source.content }},
	{1084, "TargetContentWords", needsTags, func(a *analysis) float64 { return a.target.content }},
	{1085, "ContentWordRatio", needsTags, func(a *analysis) float64 {
		return ratio(a.source.content, a.target.content)
	}},
	{1086, "TargetTagLogProb", needsTags, func(a *analysis) float64 { return a.tagFluency.logProb }},
	{1087, "TargetTagPerplexity", needsTags, func(a *analysis) float64 { return a.tagFluency.perplexity }},
	{1088, "SourceNouns", needsTags, func(a *analysis) float64 { return a.source.nouns }},
	{1089, "SourceVerbs", needsTags, func(a *analysis) float64 { return a.source.verbs }},
	{1090, "TargetNouns", needsTags, func(a *analysis) float64 { return a.target.nouns }},
	{1091, "TargetVerbs", needsTags, func(a *analysis) float64 { return a.target.verbs }},
	{1092, "NounRatio", needsTags, func(a *analysis) float64 { return ratio(a.source.nouns, a.target.nouns) }},
	{1093, "VerbRatio", needsTags, func(a *analysis) float64 { return ratio(a.source.verbs, a.target.verbs) }},
	{1094, "PronounRatio", needsTags, func(a *analysis) float64 { return ratio(a.source.pronouns, a.target.pronouns) }},
}

func (s *surface) share(count float64) float64 { return ratio(count, s.length) }

func lexicalFeatures() (family []feature) {
	for k, threshold := range thresholds {
		name := fmt.Sprintf("TranslationsAbove%.0f", 100*threshold)
		plain := func(a *analysis) float64 { return a.translations[k] }
		frequent := func(a *analysis) float64 { return a.timesFrequency[k] }
		rare := func(a *analysis) float64 { return a.dividedByFrequency[k] }
		family = append(family,
			feature{1016 + 2*k, name, needsCorpus, plain},
			feature{1026 + 2*k, "Frequent" + name, needsCorpus, frequent},
			feature{1036 + 2*k, "Rare" + name, needsCorpus, rare})
	}
	return family
}

func frequencyFeatures() (family []feature) {
	for k, ngrams := range [countedOrders]string{"Unigrams", "Bigrams", "Trigrams"} {
		seen := func(a *analysis) float64 { return a.familiarity[k].seen }
		family = append(family, feature{1058 + k, ngrams + "Seen", needsCorpus, seen})
		for q := range 4 {
			share := func(a *analysis) float64 { return a.familiarity[k].quartiles[q] }
			family = append(family, feature{1046 + 4*k + q, fmt.Sprint(ngrams, "InQuartile", q+1), needsCorpus, share})
		}
	}
	return family
}

func markFeatures() (family []feature) {
	for k, mark := range marks {
		difference := func(a *analysis) float64 { return math.Abs(a.source.marks[k] - a.target.marks[k]) }
		perWord := func(a *analysis) float64 { return a.target.share(difference(a)) }
		family = append(family,
			feature{1062 + 2*k, mark.name + "Difference", needsText, difference},
			feature{1063 + 2*k, mark.name + "DifferencePerWord", needsText, perWord})
	}
	return family
}
