package tagger

import (
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"

	"github.com/shortlist-mt/shortlist/internal/text/corpus"
)

// Options are the settings of [Train]. The zero Options are good ones.
type Options struct {
	Epochs   int // passes over the treebank; by default 10, and more if it is tiny
	Seed     uint64
	Progress func(epochs int) // if not nil, called after each pass
}

const (
	defaultEpochs   = 10
	fewestSentences = 3000 // seen in all the default passes together
	longSentence    = 50   // words; a text of longer lines counts as one of more sentences

	// A sentence is mostly read with a lexicon that lacks its own fold, so that
	// unseen words, and unseen tags of known words, are as common as in new text.
	folds        = 10
	heldOutShare = 0.8

	caselessShare = 0.25 // of the readings, which ignore the sentence's case
	writtenShare  = 0.4  // of the readings, which have its contractions as they are written
)

// Train learns to tag from a treebank. One treebank and seed always give the same model.
func Train(sentences iter.Seq2[Sentence, error], options Options) (*Model, error) {
	lessons, tags, err := readLessons(sentences)
	if err != nil {
		return nil, err
	}
	epochs := options.Epochs
	if epochs <= 0 {
		epochs = epochsFor(lessons)
	}
	whole, heldOut := lexiconsOf(lessons)
	random := rand.New(rand.NewPCG(options.Seed, 0))
	learner := newLearner(len(tags), random)
	var tokens []token
	for epoch := range epochs {
		for _, i := range random.Perm(len(lessons)) {
			e := lessons[i].pick(random)
			lexicon := whole
			if random.Float64() < heldOutShare {
				lexicon = heldOut[foldOf(i, len(lessons))]
			}
			caseless := random.Float64() < caselessShare || inOneCase(e.words)
			tokens = appendTokens(tokens[:0], e.words, lexicon, caseless)
			learner.learn(tokens, e.tags, lexicon)
		}
		if options.Progress != nil {
			options.Progress(epoch + 1)
		}
	}
	return &Model{tags: tags, method: learner.model(whole)}, nil
}

func epochsFor(lessons []lesson) int {
	words := 0
	for i := range lessons {
		words += len(lessons[i].treebank.words)
	}
	sentences := max(len(lessons), words/longSentence)
	return max(defaultEpochs, fewestSentences/sentences)
}

func readLessons(sentences iter.Seq2[Sentence, error]) (lessons []lesson, tags []string, err error) {
	tagSet := corpus.NewVocabulary(nil)
	for s, err := range sentences {
		if err != nil {
			return nil, nil, err
		}
		if err := s.validate(); err != nil {
			return nil, nil, fmt.Errorf("sentence %d: %w", len(lessons)+1, err)
		}
		lessons = append(lessons, newLesson(s, tagSet))
		if len(tagSet.Words) > MaxTags {
			return nil, nil, fmt.Errorf("the treebank has over %d different tags; take a coarser set", MaxTags)
		}
	}
	if len(tagSet.Words) == 0 {
		return nil, nil, errors.New("no word of the treebank has a tag")
	}
	return lessons, tagSet.Words, nil
}

func (l *lesson) pick(random *rand.Rand) example {
	if len(l.written) > 0 && random.Float64() < writtenShare {
		return l.written[random.IntN(len(l.written))]
	}
	return l.treebank
}

// foldOf keeps neighbours together, since a document repeats its rare words.
func foldOf(lesson, lessons int) int { return lesson * folds / lessons }

// lexiconsOf returns the lexicon of all the lessons and, for each fold, that of the others.
func lexiconsOf(lessons []lesson) (whole lexicon, heldOut [folds]lexicon) {
	counts := tagCounts{}
	count := func(fold, sign int) {
		for i := range lessons {
			if foldOf(i, len(lessons)) == fold {
				counts.add(lessons[i].treebank, sign)
				counts.add(lessons[i].extra, sign)
			}
		}
	}
	for fold := range folds {
		count(fold, +1)
	}
	for fold := range folds {
		count(fold, -1)
		heldOut[fold] = counts.lexicon()
		count(fold, +1)
	}
	return counts.lexicon(), heldOut
}
