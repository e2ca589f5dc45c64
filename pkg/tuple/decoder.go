package tuple

import (
	"cmp"
	"errors"
	"iter"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/align"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
	"github.com/shortlist-mt/shortlist/pkg/record"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// ErrReversed refuses a TargetLM that reads from right to left.
var ErrReversed = errors.New("the model reads from right to left, and the decoder writes from left to right; " +
	"rescore the lists with it instead, by ngram-score")

// Options say how to decode. Start from [DefaultOptions].
type Options struct {
	Weights  weights.Weights // by default, those of [DefaultWeights]
	TargetLM *ngram.Model    // may be nil
	Size     int             // of a list
	Monotone bool            // translate the words in their order

	// A stack keeps Beam hypotheses, and none whose promise is so far behind the
	// best as Threshold nats of both language models would make it.
	Beam      int
	Threshold float64
}

// DefaultOptions give the one best translation.
func DefaultOptions() Options { return Options{Size: 1, Beam: 40, Threshold: 12} }

// A Decoder translates sentences. Its methods may be called from several goroutines at once.
type Decoder struct {
	Options
	model    *Model
	weights  vector
	features []feature
	margin   float64 // the threshold, as a score

	tupleLM, targetLM *ngram.Stepper
	options           []atomic.Pointer[[]option] // by source side
	searches          sync.Pool
}

// Decoder returns a decoder, or an error in the weights. Keep it: it remembers the tuples that it has met.
func (m *Model) Decoder(o Options) (*Decoder, error) {
	if o.Size < 1 || o.Beam < 1 || !(o.Threshold > 0) {
		return nil, errors.New("the size of a list, the beam and the threshold must be above 0")
	}
	hasTarget := o.TargetLM != nil
	if hasTarget && o.TargetLM.Reading().Reverse {
		return nil, ErrReversed
	}
	if o.Weights == nil {
		o.Weights = DefaultWeights(hasTarget)
	}
	vector, err := weightVector(o.Weights, hasTarget)
	if err != nil {
		return nil, err
	}
	d := &Decoder{Options: o, model: m, weights: vector, features: featuresOf(hasTarget), tupleLM: m.tupleLM.Stepper()}
	if hasTarget {
		d.targetLM = o.TargetLM.Stepper()
	}
	d.margin = math.Inf(1)
	scale := math.Abs(vector[tupleLMFeature]) + math.Abs(vector[targetLMFeature])
	if scale > 0 {
		d.margin = o.Threshold * scale
	}
	d.options = make([]atomic.Pointer[[]option], len(m.sources.labels))
	d.searches.New = func() any {
		s := &search{Decoder: d}
		s.tupleSteps.Stepper, s.targetSteps.Stepper = d.tupleLM, d.targetLM
		return s
	}
	return d, nil
}

// Translate yields the best distinct translations of a tokenised sentence, best
// first, with their features, score, source and links. The record is used again for the next.
func (d *Decoder) Translate(source string) iter.Seq[*record.Record] {
	return func(yield func(*record.Record) bool) {
		s := d.searches.Get().(*search)
		defer d.searches.Put(s)
		words := textio.AppendWords(nil, textio.TrimMarkers(source))
		s.run(words)
		s.lists.reset(s.hypotheses, s.edges)
		goal := int32(len(s.hypotheses) - 1)
		t := translation{search: s, sourceWords: len(words)}
		source := strings.Join(words, " ")
		for rank := range d.Size {
			p, found := s.lists.path(goal, int32(rank))
			if !found || !yield(t.record(p, source)) {
				return
			}
		}
	}
}

// A translation spells out one path after another.
type translation struct {
	*search
	sourceWords int

	path     []*edge
	links    []align.Link
	text     []byte
	features vector
	out      record.Record
}

func (t *translation) record(p path, source string) *record.Record {
	t.path = t.lists.appendEdges(t.path[:0], p)
	r := &t.out
	r.Reset()
	r.Source, r.HasSource = source, true
	r.Text, r.Links = t.spell()

	t.sumFeatures()
	for _, f := range t.Decoder.features {
		added := r.AddFeature(f.name)
		for k := f.first; k < f.first+len(f.defaults); k++ {
			t.features[k] = math.RoundToEven(t.features[k]*1e6)/1e6 + 0 // all that float32 scores know, and never -0
			added.Values = append(added.Values, record.NewNumber(t.features[k]))
		}
	}
	r.Score = record.NewNumber(math.RoundToEven(t.features.dot(&t.weights)*1e10) / 1e10) // the rest is rounding error
	return r
}

func (t *translation) spell() (text string, links record.Annotation) {
	t.text, t.links = t.text[:0], t.links[:0]
	written := 0
	for _, e := range t.path[:len(t.path)-1] {
		for _, link := range t.model.links.at(e.option.tuple) {
			position := e.span.positions[min(int(link>>4), e.span.length-1)]
			t.links = append(t.links, align.Link{Source: int(position), Target: written + int(link&15)})
		}
		for _, word := range e.option.words {
			t.text = append(append(t.text, ' '), word...)
			written++
		}
	}
	text = strings.TrimPrefix(string(t.text), " ")
	slices.SortFunc(t.links, func(a, b align.Link) int { return cmp.Or(a.Source-b.Source, a.Target-b.Target) })
	t.text = align.AppendLinks(t.text[:0], t.links)
	return text, record.Annotation{Text: string(t.text), Present: true}
}

func (t *translation) sumFeatures() {
	sum := &t.features
	*sum = vector{}
	for _, e := range t.path {
		from, position := &t.hypotheses[e.from], t.sourceWords
		if e.span != nil {
			position = e.span.first()
		}
		orientation := int(orientationOf(int(from.last), position))
		sum[distortionFeature] += jump(int(from.last), position)
		sum[tupleLMFeature] += e.tupleLM
		sum[targetLMFeature] += e.targetLM
		if from.option != nil {
			sum[afterFeatures+orientation] += float64(t.model.scoresOf(from.tuple)[afterFeatures+orientation])
		}
		if e.span != nil {
			t.model.addOwnFeatures(sum, e.option)
			sum[beforeFeatures+orientation] += float64(t.model.scoresOf(e.option.tuple)[beforeFeatures+orientation])
			sum[patternFeature] += e.span.pattern
			sum[distortionFeature] += e.span.distortion
		}
	}
}
