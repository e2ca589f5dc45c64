package tagger

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A Sentence has a tag for each word. A word with an empty tag serves only as context.
type Sentence struct {
	Words, Tags  []string
	Contractions []Contraction // in order, and not overlapping
}

// A Contraction is how Words[From:To] are written in a text: "del" for "de" and "el".
// The model learns to give it the tag of its first word.
type Contraction struct {
	Form     string
	From, To int
}

func (s Sentence) validate() error {
	if len(s.Words) != len(s.Tags) {
		return fmt.Errorf("it has %d words but %d tags", len(s.Words), len(s.Tags))
	}
	for _, tag := range s.Tags {
		word, _ := textio.NextWord(tag)
		if word != tag {
			return fmt.Errorf("the tag %.40q has a space in it", tag)
		}
	}
	end := 0
	for _, c := range s.Contractions {
		if c.From < end || c.To <= c.From || c.To > len(s.Words) {
			return errors.New("its contractions overlap, or lie outside it")
		}
		end = c.To
	}
	return nil
}

// An example is some words with their tags as numbers.
type example struct {
	words []string
	tags  []int
}

const noTag = -1

func (e *example) add(words []string, tags []int) {
	e.words = append(e.words, words...)
	e.tags = append(e.tags, tags...)
}

// A lesson is a sentence in each way that users' text may have it.
type lesson struct {
	treebank example   // do n't
	written  []example // none without contractions; else don't, and Moses' don 't
	extra    example   // the words of those that stand for contractions
}

func newLesson(s Sentence, tagSet *corpus.Vocabulary) lesson {
	l := lesson{treebank: example{slices.Clone(s.Words), make([]int, len(s.Tags))}}
	for i, tag := range s.Tags {
		l.treebank.tags[i] = noTag
		if tag != "" {
			l.treebank.tags[i] = int(tagSet.Add(tag))
		}
	}
	if len(s.Contractions) > 0 {
		l.addWritten(s.Contractions, func(form string) []string { return []string{form} })
		l.addWritten(s.Contractions, cutAtApostrophe)
	}
	return l
}

// addWritten adds the sentence with the words that split makes of each contraction.
func (l *lesson) addWritten(contractions []Contraction, split func(form string) []string) {
	words, tags := l.treebank.words, l.treebank.tags
	var e example
	done := 0
	for _, c := range contractions {
		parts := split(c.Form)
		if len(parts) > c.To-c.From {
			parts = []string{c.Form}
		}
		partTags := tags[c.From:][:len(parts)]
		e.add(words[done:c.From], tags[done:c.From])
		e.add(parts, partTags)
		if !slices.Equal(parts, words[c.From:c.To]) {
			l.extra.add(parts, partTags)
		}
		done = c.To
	}
	e.add(words[done:], tags[done:])
	l.written = append(l.written, e)
}

func cutAtApostrophe(form string) []string {
	at := strings.IndexAny(form, "'’")
	if at <= 0 {
		return []string{form}
	}
	return []string{form[:at], form[at:]}
}
