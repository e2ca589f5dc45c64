package tuple

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/align"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
	"github.com/shortlist-mt/shortlist/pkg/tagger"
)

// A Corpus is tokenised sentences, their translations and the links between their words, line for line.
type Corpus struct {
	Source, Target []string
	Links          [][]align.Link
}

// TrainOptions say what model to train. Start from [DefaultTrainOptions].
type TrainOptions struct {
	Order        int // of the model of tuples
	Translations int // to keep for each source side

	// Tagger tags the source for the reordering patterns. If it is nil, so many Classes are induced.
	Tagger  *tagger.Model
	Classes int

	LeastPattern float64 // the probability under which a pattern is dropped
}

// DefaultTrainOptions were chosen on multi30k's development set.
func DefaultTrainOptions() TrainOptions {
	return TrainOptions{Order: 3, Translations: 20, Classes: 50, LeastPattern: 0.01}
}

// Validate reports what is wrong with the options, if anything.
func (o TrainOptions) Validate() error {
	switch {
	case o.Translations < 1:
		return errors.New("the number of translations must be 1 or more")
	case o.Tagger == nil && (o.Classes < 1 || o.Classes > tagger.MaxClasses):
		return fmt.Errorf("the number of classes must be from 1 to %d", tagger.MaxClasses)
	case !(o.LeastPattern >= 0 && o.LeastPattern <= 1):
		return errors.New("the least probability of a pattern must be from 0 to 1")
	}
	return ngram.Options{Order: o.Order}.Validate()
}

// A PairError is a fault in one pair of a corpus.
type PairError struct {
	Index int // from 0
	Err   error
}

func (e *PairError) Error() string { return fmt.Sprintf("pair %d: %v", e.Index+1, e.Err) }

// Train makes a model. It leaves out pairs that have no links. The result does not depend on the number of threads.
func Train(c Corpus, o TrainOptions) (*Model, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	if len(c.Source) != len(c.Target) || len(c.Links) != len(c.Source) {
		return nil, fmt.Errorf("there are %d sources, %d targets and %d alignments",
			len(c.Source), len(c.Target), len(c.Links))
	}
	m := &Model{tagger: o.Tagger}
	pairs, err := m.encode(c)
	if err != nil {
		return nil, err
	}
	if m.tagger == nil {
		m.tagger, err = tagger.InduceClasses(textio.Each(c.Source), o.Classes)
		if err != nil {
			return nil, err
		}
	}

	lexicon := newLexicon(pairs, len(m.sourceWords), len(m.targetWords))
	tuples := &inventory{byWords: map[string]*entry{}}
	reorderings := &patternCounter{byKey: map[string]*pattern{}}
	sentences := make([]string, len(pairs))
	for i := range pairs {
		units := pairs[i].unfold(lexicon)
		sentences[i] = tuples.add(&pairs[i], units)
		reorderings.add(m.tag(m.spell(pairs[i].source)), units)
	}
	m.patterns = reorderings.estimate(o.LeastPattern)

	var kept []*entry
	m.sources, kept = newTree(tuples.best(o.Translations, lexicon), sourceOf)
	names := make([]string, len(kept))
	for i, e := range kept {
		names[i] = e.name
	}
	m.tupleLM, err = ngram.Train(textio.Each(sentences), ngram.Options{Order: o.Order, Vocab: names})
	if err != nil {
		return nil, err
	}
	m.addTuples(kept, tuples, lexicon)
	m.index()
	return m, nil
}

// encode sets the model's words, and returns the pairs that have links, with those in the target's order.
func (m *Model) encode(c Corpus) (pairs []pair, err error) {
	source, err := corpus.ReadLines(textio.Each(c.Source), corpus.Limit{})
	if err != nil {
		return nil, err
	}
	target, err := corpus.ReadLines(textio.Each(c.Target), corpus.Limit{})
	if err != nil {
		return nil, err
	}
	m.sourceWords, m.targetWords = source.Vocab, target.Vocab
	sources, targets := slices.Collect(source.Sentences()), slices.Collect(target.Sentences())
	for i, links := range c.Links {
		p := pair{sources[i], targets[i], withoutMarkers(links, c.Source[i], c.Target[i])}
		if err := p.checkLinks(); err != nil {
			return nil, &PairError{i, err}
		}
		slices.SortFunc(p.links, func(a, b align.Link) int { return cmp.Or(a.Target-b.Target, a.Source-b.Source) })
		p.links = slices.Compact(p.links)
		if len(p.links) > 0 {
			pairs = append(pairs, p)
		}
	}
	if len(pairs) == 0 {
		return nil, errors.New("no pair of sentences has a link, so there is nothing to learn from")
	}
	return pairs, nil
}

// withoutMarkers renumbers the links of lines between <s> and </s>, which aligners count as words.
func withoutMarkers(links []align.Link, source, target string) (kept []align.Link) {
	sourceStart, sourceEnd := markersOf(source)
	targetStart, targetEnd := markersOf(target)
	for _, link := range links {
		onSourceMarker := link.Source == sourceStart || link.Source == sourceEnd
		onTargetMarker := link.Target == targetStart || link.Target == targetEnd
		if !onSourceMarker && !onTargetMarker {
			link.Source -= sourceStart + 1
			link.Target -= targetStart + 1
			kept = append(kept, link)
		}
	}
	return kept
}

// markersOf returns the positions of the <s> and </s> around a line, or -1 for each that it lacks.
func markersOf(line string) (start, end int) {
	start, end = -1, -1
	if first, _ := textio.NextWord(line); first == corpus.Markers[corpus.Start] {
		start = 0
	}
	last := textio.CountWords(line) - 1
	if last > start+textio.CountWords(textio.TrimMarkers(line)) {
		end = last
	}
	return start, end
}

func (p *pair) checkLinks() error {
	for _, link := range p.links {
		if min(link.Source, link.Target) < 0 || link.Source >= len(p.source) || link.Target >= len(p.target) {
			return fmt.Errorf("the link %d-%d is past the end of a pair of %d source words and %d target words; "+
				"links are source-target from 0, and of the text as it is tokenised here",
				link.Source, link.Target, len(p.source), len(p.target))
		}
	}
	return nil
}

func (m *Model) spell(source []uint32) []string {
	words := make([]string, len(source))
	for i, id := range source {
		words[i] = m.sourceWords[id]
	}
	return words
}

// addTuples stores the kept tuples, and after them the one that passes an unknown word through.
func (m *Model) addTuples(kept []*entry, all *inventory, l *lexicon) {
	givenSource, givenTarget := all.logShares(sourceOf), all.logShares(targetOf)
	passThrough := &entry{links: []align.Link{{}}, name: corpus.Markers[corpus.Unknown], count: 1}
	for _, e := range append(kept, passThrough) {
		var scores [stored]float32
		scores[lexiconFeature] = float32(model1(e.target, e.source, l.forward))
		scores[inverseLexiconFeature] = float32(model1(e.source, e.target, l.inverse))
		scores[frequencyFeature] = float32(givenSource[e])
		scores[inverseFrequencyFeature] = float32(givenTarget[e])
		scores[rarityFeature] = float32(1 / e.occurrences())
		before, after := orientationLogProbs(e.before, all.before), orientationLogProbs(e.after, all.after)
		copy(scores[beforeFeatures:], before[:])
		copy(scores[afterFeatures:], after[:])
		m.scores = append(m.scores, scores[:]...)

		var links []byte
		for _, link := range e.links {
			links = append(links, byte(link.Source<<4|link.Target))
		}
		m.links.add(links)
		m.targets.add(e.target)
		m.lmWords = append(m.lmWords, int32(m.tupleLM.ID(e.name)))
	}
}
