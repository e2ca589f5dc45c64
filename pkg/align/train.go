package align

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// The defaults of Options.
const (
	DefaultModel1Iterations = 3
	DefaultHMMIterations    = 3
	DefaultMaxLength        = 200
)

// Options are the settings of training. A zero stands for the default.
type Options struct {
	Model1Iterations int
	HMMIterations    int
	Model1Only       bool // keep Model 1's table, and train no HMM
	MaxLength        int  // pairs with more words on a side are skipped; at most 1,000

	Progress func(done, total int) // if not nil, is called after each pass over the text
}

// Validate returns an error if a setting is out of range.
func (o Options) Validate() error {
	if o.Model1Iterations < 0 || o.HMMIterations < 0 {
		return errors.New("the number of iterations must not be negative")
	}
	if o.MaxLength < 0 || o.MaxLength > longestPiece {
		return fmt.Errorf("the greatest length must be from 1 to %d words", longestPiece)
	}
	return nil
}

// Skipped counts the pairs that training left out.
type Skipped struct {
	Empty int // with no word on a side
	Long  int // with more than MaxLength
}

// Train learns both directions from tokenised sentences and their translations: first IBM Model 1, and from that two
// HMMs that are trained to agree. The model does not depend on the number of threads.
func Train(sourceLines, targetLines []string, o Options) (*Model, Skipped, error) {
	if err := o.Validate(); err != nil {
		return nil, Skipped{}, err
	}
	source, target, skipped, err := encodePairs(sourceLines, targetLines, cmp.Or(o.MaxLength, DefaultMaxLength))
	if err != nil {
		return nil, skipped, err
	}
	model1Iterations := cmp.Or(o.Model1Iterations, DefaultModel1Iterations)
	hmmIterations := cmp.Or(o.HMMIterations, DefaultHMMIterations)
	if o.Model1Only {
		hmmIterations = 0
	}
	passes := 0
	progress := func() {
		passes++
		if o.Progress != nil {
			o.Progress(passes, 2*model1Iterations+hmmIterations)
		}
	}
	m := &Model{
		source: newVocabulary(source.words),
		target: newVocabulary(target.words),
		table:  model1Table(source, target, model1Iterations, progress),
		jumps:  [2]jumpWeights{initialJumps(), initialJumps()},
	}
	for range hmmIterations {
		m.maximize(m.expect(source, target))
		progress()
	}
	return m, skipped, nil
}

// A side is one language of the training pairs.
type side struct {
	words     []string   // by id
	sentences [][]uint32 // each opens with the empty word
}

// encodePairs leaves out the pairs that are not to be trained on, so that their words stay unknown.
func encodePairs(sourceLines, targetLines []string, maxLength int) (source, target *side, skipped Skipped, err error) {
	if len(sourceLines) != len(targetLines) {
		return nil, nil, skipped,
			fmt.Errorf("there are %d source sentences but %d target sentences", len(sourceLines), len(targetLines))
	}
	keptSource, keptTarget := make([]string, 0, len(sourceLines)), make([]string, 0, len(sourceLines))
	for k := range sourceLines {
		sourceLength := textio.CountWords(textio.TrimMarkers(sourceLines[k]))
		targetLength := textio.CountWords(textio.TrimMarkers(targetLines[k]))
		switch {
		case min(sourceLength, targetLength) == 0:
			skipped.Empty++
		case max(sourceLength, targetLength) > maxLength:
			skipped.Long++
		default:
			keptSource = append(keptSource, sourceLines[k])
			keptTarget = append(keptTarget, targetLines[k])
		}
	}
	if len(keptSource) == 0 {
		return nil, nil, skipped,
			fmt.Errorf("there is nothing to train on: each pair has an empty side or one of over %d words", maxLength)
	}
	source, err = encodeSide(keptSource)
	if err != nil {
		return nil, nil, skipped, err
	}
	target, err = encodeSide(keptTarget)
	return source, target, skipped, err
}

func encodeSide(lines []string) (*side, error) {
	text, err := corpus.ReadLines(textio.Each(lines), corpus.Limit{})
	if err != nil {
		return nil, err
	}
	s := &side{words: text.Vocab, sentences: make([][]uint32, len(lines))}
	ids := text.IDs[1:]
	for k := range s.sentences {
		end := slices.Index(ids, corpus.End)
		s.sentences[k] = ids[:end]
		ids = ids[end+1:]
	}
	return s, nil
}

// occurrences returns for each word the number of its sentence, each time that it occurs.
func (s *side) occurrences() [][]uint32 {
	counts := make([]int, len(s.words))
	for _, sentence := range s.sentences {
		for _, word := range sentence[1:] {
			counts[word]++
		}
	}
	occurrences := make([][]uint32, len(s.words))
	for word, count := range counts {
		occurrences[word] = make([]uint32, 0, count)
	}
	for k, sentence := range s.sentences {
		for _, word := range sentence[1:] {
			occurrences[word] = append(occurrences[word], uint32(k))
		}
	}
	return occurrences
}
