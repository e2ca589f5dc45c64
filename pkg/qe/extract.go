package qe

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/pkg/align"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
)

// A Pair is a tokenised sentence and its translation. Tags, one for each word,
// are needed by the part-of-speech features only.
type Pair struct {
	Source, Target         string
	SourceTags, TargetTags string

	Agreement float64   // see [Agreements]
	LogProbs  []float64 // the decoder's, of each of its tokens and of the end
}

// A FeatureSet names some of QuEst's black-box features.
type FeatureSet string

// The sets of features.
const (
	Baseline FeatureSet = "baseline" // the 17 of the shared tasks
	TextOnly FeatureSet = "text"     // the 30 that need no resources
	Untagged FeatureSet = "untagged" // the 67 that need no tags
	All      FeatureSet = "all"      // all 79
)

var inSet = map[FeatureSet]func(feature) bool{
	Baseline: func(f feature) bool { return slices.Contains(baselineIDs, f.id) },
	TextOnly: func(f feature) bool { return f.needs == needsText },
	Untagged: func(f feature) bool { return f.needs != needsTags },
	All:      func(feature) bool { return true },
}

// An Extractor computes a set of features. It serves one goroutine at a time,
// and is fastest when neighbouring pairs have the same source.
type Extractor struct {
	resources *Resources // nil if the set needs none
	features  []feature
	tagged    bool

	comparing, decoder bool
	aligner            *align.Aligner // may be nil

	analysis
	analysed bool // the source's part of the analysis is valid
	scores   lm.Scores
	tally    lm.Tally
}

// An analysis holds everything that the features are computed from.
type analysis struct {
	pair           Pair
	source, target side
	tagFluency     fluency

	// Means over the source's words: of the count in the corpus and, for each
	// threshold, of the number of translations, that times the count, and that over it.
	frequency                                        float64
	translations, timesFrequency, dividedByFrequency [len(thresholds)]float64
	familiarity                                      [countedOrders]familiarity

	confidence confidence
	spelling   [2]overlap // in runs of 2 and of 4 characters
	alignment  align.Alignment
}

type side struct {
	surface
	fluency
	partsOfSpeech
}

// NewExtractor returns an extractor of the set. Resources may be nil for TextOnly.
func NewExtractor(set FeatureSet, resources *Resources) (*Extractor, error) {
	switch {
	case inSet[set] == nil:
		return nil, fmt.Errorf("there is no feature set called %q", set)
	case set == TextOnly:
		resources = nil
	case resources == nil:
		return nil, fmt.Errorf("the feature set %s needs resources", set)
	case set == All && resources.tagModel == nil:
		return nil, errors.New("the resources have no model of tag sequences, which the part-of-speech features " +
			"need; make them with qe-prepare --target-tags, or leave those features out with --set untagged")
	}
	chosen := slices.DeleteFunc(slices.Clone(features), func(f feature) bool { return !inSet[set](f) })
	return &Extractor{resources: resources, features: chosen, tagged: set == All}, nil
}

// AddComparing adds the features that compare a translation with its source and its
// list. Those of alignment come too, if the resources have a model of it.
func (e *Extractor) AddComparing() {
	e.comparing = true
	e.features = append(e.features, comparingFeatures...)
	if e.resources != nil && e.resources.aligner != nil {
		e.aligner = e.resources.aligner.NewAligner()
		e.features = append(e.features, alignmentFeatures...)
	}
}

// AddDecoder adds the features of the decoder's log probabilities, which every pair must then have.
func (e *Extractor) AddDecoder() {
	e.decoder = true
	e.features = append(e.features, decoderFeatures...)
}

// Names returns the features' names, with QuEst's first and in the order of their ids.
func (e *Extractor) Names() []string {
	names := make([]string, len(e.features))
	for k, f := range e.features {
		names[k] = f.name
	}
	return names
}

// Tally counts the words that the n-gram models have scored so far, and those that they lack.
func (e *Extractor) Tally() lm.Tally { return e.tally }

// Append appends the pair's value of each feature to dst.
func (e *Extractor) Append(dst []float64, pair Pair) ([]float64, error) {
	if e.resources != nil && !e.tagged {
		pair.Source, pair.Target = e.resources.Tokenized(pair.Source, pair.Target)
	}
	if !e.analysed || pair.Source != e.pair.Source {
		e.analyseSource(pair.Source)
	}
	e.pair = pair
	e.target.read(pair.Target)
	if e.resources != nil {
		e.target.fluency = e.score(e.resources.targetModel, pair.Target)
		e.tally.Add(e.scores.Words)
	}
	if e.tagged {
		if err := e.analyseTags(); err != nil {
			return dst, err
		}
	}
	if e.comparing {
		e.compare()
	}
	if e.decoder {
		e.confidence = confidenceOf(pair.LogProbs)
	}
	for _, f := range e.features {
		dst = append(dst, f.value(&e.analysis))
	}
	return dst, nil
}

func (e *Extractor) compare() {
	source, target := e.source.lowered, e.target.lowered
	for k, length := range []int{2, 4} {
		e.spelling[k] = overlapOf(letterGrams(source, length), letterGrams(target, length))
	}
	if e.aligner != nil {
		e.alignment = e.aligner.Align(strings.Join(source, " "), strings.Join(target, " "))
	}
}

func (e *Extractor) score(model *ngram.Model, sentence string) fluency {
	_ = model.Score(lm.Sentences(sentence), &e.scores) // an n-gram model never fails
	return fluencyOf(e.scores.Words)
}

func (e *Extractor) analyseSource(source string) {
	e.analysis = analysis{source: e.source, target: e.target}
	e.analysed = true
	e.source.read(source)
	if e.resources == nil {
		return
	}
	e.source.fluency = e.score(e.resources.sourceModel, source)
	e.tally.Add(e.scores.Words)

	vocabulary := e.resources.vocabulary
	ids := make([]uint32, len(e.source.lowered))
	unknownIDs := map[string]uint32{}
	for i, word := range e.source.lowered {
		id, known := vocabulary.ID(word)
		if known {
			e.addSourceWord(id)
		} else {
			id = cmp.Or(unknownIDs[word], uint32(len(vocabulary.Words)+i))
			unknownIDs[word] = id
		}
		ids[i] = id
	}
	e.familiarity = e.resources.frequencies.familiarityOf(ids)
}

// addSourceWord adds a known word to the means over the source.
func (e *Extractor) addSourceWord(id uint32) {
	share := 1 / e.source.length
	_, count := e.resources.frequencies.levels[0].find(0, id)
	e.frequency += share * float64(count)
	for k, translations := range e.resources.translations[id] {
		e.translations[k] += share * float64(translations)
		e.timesFrequency[k] += share * float64(translations) * float64(count)
		e.dividedByFrequency[k] += share * ratio(float64(translations), float64(count))
	}
}

func (e *Extractor) analyseTags() (err error) {
	e.source.partsOfSpeech, err = partsOfSpeechOf("source", e.pair.SourceTags, e.source.words)
	if err != nil {
		return err
	}
	e.target.partsOfSpeech, err = partsOfSpeechOf("translation", e.pair.TargetTags, e.target.words)
	e.tagFluency = e.score(e.resources.tagModel, e.pair.TargetTags)
	return err
}
