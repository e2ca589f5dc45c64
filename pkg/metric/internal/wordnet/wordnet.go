// Package wordnet tells which English words share a meaning, from the index
// files and exception lists of WordNet 3.
package wordnet

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A Synset is one meaning: its offset in a data file, and its part of speech.
type Synset uint32

var partsOfSpeech = [...]string{"noun", "verb", "adj", "adv"}

// An Index holds the meanings of words.
type Index struct {
	synsets   map[string][]Synset
	irregular map[string][]string // inflected form → base forms
}

// Load reads the folder that holds index.noun, noun.exc and their like.
func Load(dir string) (*Index, error) {
	x := &Index{synsets: map[string][]Synset{}, irregular: map[string][]string{}}
	for part, name := range partsOfSpeech {
		addWord := func(fields []string) bool { return x.addWord(fields, part) }
		err := eachEntry(filepath.Join(dir, "index."+name), addWord)
		if err == nil {
			err = eachEntry(filepath.Join(dir, name+".exc"), x.addIrregular)
		}
		if err != nil {
			return nil, fmt.Errorf("%w; name WordNet's dict folder, "+
				"which Debian's wordnet-base puts at /usr/share/wordnet", err)
		}
	}
	return x, nil
}

func eachEntry(path string, add func(fields []string) bool) error {
	in, err := textio.Open(path)
	if err != nil {
		return err
	}
	defer in.Close()
	var fields []string
	for in.Scan() {
		fields = textio.AppendWords(fields[:0], in.Text())
		licence := strings.HasPrefix(in.Text(), " ")
		if len(fields) > 0 && !licence && !add(fields) {
			return in.Errorf("this is not an entry of WordNet")
		}
	}
	return in.Err()
}

// addWord reads an entry whose third field counts the offsets at its end.
func (x *Index) addWord(fields []string, part int) bool {
	const otherFields = 6
	if len(fields) <= otherFields {
		return false
	}
	count, err := strconv.Atoi(fields[2])
	if err != nil || count < 1 || count > len(fields)-otherFields {
		return false
	}
	synsets := x.synsets[fields[0]]
	for _, field := range fields[len(fields)-count:] {
		offset, err := strconv.ParseUint(field, 10, 30)
		if err != nil {
			return false
		}
		synsets = append(synsets, Synset(int(offset)*len(partsOfSpeech)+part))
	}
	x.synsets[fields[0]] = synsets
	return true
}

func (x *Index) addIrregular(fields []string) bool {
	x.irregular[fields[0]] = append(x.irregular[fields[0]], fields[1:]...)
	return len(fields) > 1
}

// Synsets returns, in order, the meanings of a lower-case word and of its base forms.
func (x *Index) Synsets(word string) []Synset {
	synsets := slices.Clone(x.synsets[word])
	for _, base := range x.bases(word) {
		synsets = append(synsets, x.synsets[base]...)
	}
	slices.Sort(synsets)
	return synsets
}

// endings are WordNet's rules of detachment for nouns, verbs and adjectives.
var endings = [][2]string{
	{"s", ""}, {"ses", "s"}, {"xes", "x"}, {"zes", "z"}, {"ches", "ch"}, {"shes", "sh"}, {"men", "man"}, {"ies", "y"},
	{"es", "e"}, {"es", ""}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""},
	{"er", ""}, {"est", ""}, {"er", "e"}, {"est", "e"},
}

// bases returns a word's irregular base forms, or else the first regular one that is a word.
func (x *Index) bases(word string) []string {
	if bases, ok := x.irregular[word]; ok || len(word) <= 2 || strings.HasSuffix(word, "ss") {
		return bases
	}
	for _, rule := range endings {
		root, ok := strings.CutSuffix(word, rule[0])
		if ok && x.synsets[root+rule[1]] != nil {
			return []string{root + rule[1]}
		}
	}
	return nil
}

// Overlap reports whether two results of Synsets share a meaning.
func Overlap(a, b []Synset) bool {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			return true
		}
	}
	return false
}
