// Package tagger gives each word of a sentence a tag: a part of speech learnt
// from a treebank, or a class induced from plain text.
package tagger

import (
	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
)

// A Model tags sentences. It is safe for concurrent use.
type Model struct {
	tags   []string
	method method
	file   *mapped.File
}

// A method is one of the two kinds of model.
type method interface {
	tag(dst []int, words []string) []int
	knows(word string) bool
	put(f *safetensors.File)
}

// Tags returns the names of the tags, by number. The caller must not change them.
func (m *Model) Tags() []string { return m.tags }

// Tag appends to dst the number of a tag for each word of a sentence, seen in training or not.
func (m *Model) Tag(dst []int, words []string) []int { return m.method.tag(dst, words) }

// Induced reports whether the tags are classes from [InduceClasses], whose names mean nothing.
func (m *Model) Induced() bool {
	_, induced := m.method.(*wordClasses)
	return induced
}

// Knows reports whether the word was seen in training, in any case and with or without Moses' escapes.
func (m *Model) Knows(word string) bool { return m.method.knows(word) }
