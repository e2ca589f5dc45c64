// Package recase restores the capitals of a text, as the likeliest spelling of
// its words under an n-gram model of cased text (Lita et al. 2003).
package recase

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
)

// A Recaser may be used from several goroutines at once.
type Recaser struct {
	model     *ngram.Model
	stepper   *ngram.Stepper
	spellings map[string][]string // the model's words, by their lower case

	capitalizes bool // the model's sentences mostly start with a capital
}

// New returns a recaser by a model of tokenised text.
func New(model *ngram.Model) (*Recaser, error) {
	reading := model.Reading()
	if reading.Reverse || reading.Lowercase || reading.Tokenize == "spoken" {
		return nil, errors.New("the model was trained with " + reading.String() + ", so it cannot restore capitals; " +
			"train one with only --tokenize moses")
	}
	r := &Recaser{model: model, stepper: model.Stepper(), spellings: map[string][]string{}}
	var capitals, smalls float64 // the probabilities of a sentence's first letter
	for id := range ngram.WordID(model.Words()) {
		word := model.Word(id)
		lower := casing.Lower(word)
		r.spellings[lower] = append(r.spellings[lower], word)
		logProb, _ := r.stepper.Step(r.stepper.Start(), id)
		first, _ := utf8.DecodeRuneInString(word)
		if unicode.IsUpper(first) {
			capitals += math.Exp(float64(logProb))
		} else if unicode.IsLower(first) {
			smalls += math.Exp(float64(logProb))
		}
	}
	r.capitalizes = capitals > smalls
	return r, nil
}

// Restore returns the words of text with their capitals. Those that the model
// lacks, such as names, are spelled as in the source, which may be raw or empty.
func (r *Recaser) Restore(text, source string) string {
	words := textio.AppendWords(nil, text)
	choices := make([][]string, len(words))
	var copied map[string]string
	for i, word := range words {
		choices[i] = r.spellings[casing.Lower(word)]
		if choices[i] != nil {
			continue
		}
		if copied == nil {
			copied = spellingsIn(source)
		}
		choices[i] = []string{cmp.Or(copied[word], word)}
	}
	words = r.likeliest(choices)
	if r.capitalizes {
		capitalizeSentences(words)
	}
	return strings.Join(words, " ")
}

// spellingsIn returns the words of a text, and their parts between punctuation, by their lower case.
func spellingsIn(text string) map[string]string {
	spellings := map[string]string{}
	isBreak := func(r rune) bool { return unicode.IsPunct(r) && r != '-' }
	for word := range strings.FieldsSeq(text) {
		for _, part := range append(strings.FieldsFunc(word, isBreak), word, strings.TrimFunc(word, isBreak)) {
			spellings[casing.Lower(part)] = part
		}
	}
	return spellings
}

// A path is the best spelling of some words that leaves the model in a state.
type path struct {
	state    ngram.State
	logProb  float64
	word     string
	previous *path
}

// beam bounds the paths at each word, which a model of high order could multiply.
const beam = 16

// likeliest picks one of each word's choices, by Viterbi's search.
func (r *Recaser) likeliest(choices [][]string) []string {
	paths := []*path{{state: r.stepper.Start()}}
	for _, spellings := range choices {
		var longer []*path
		for _, word := range spellings {
			longer = r.extend(longer, paths, word, r.model.ID(word))
		}
		paths = best(longer)
	}
	end := best(r.extend(nil, paths, "", ngram.EndOfSentence))[0]
	words := make([]string, len(choices))
	for i, p := len(words)-1, end.previous; i >= 0; i, p = i-1, p.previous {
		words[i] = p.word
	}
	return words
}

func (r *Recaser) extend(longer, paths []*path, word string, id ngram.WordID) []*path {
	for _, p := range paths {
		logProb, state := r.stepper.Step(p.state, id)
		longer = append(longer, &path{state, p.logProb + float64(logProb), word, p})
	}
	return longer
}

// best returns the likeliest path to each state, best first.
func best(paths []*path) (kept []*path) {
	slices.SortStableFunc(paths, func(a, b *path) int { return cmp.Compare(b.logProb, a.logProb) })
	for _, p := range paths {
		sameState := func(other *path) bool { return other.state == p.state }
		if len(kept) < beam && !slices.ContainsFunc(kept, sameState) {
			kept = append(kept, p)
		}
	}
	return kept
}

// capitalizeSentences gives a capital to each sentence's first word, unless it has one, as iPhone does.
func capitalizeSentences(words []string) {
	starts := true
	for i, word := range words {
		first, size := utf8.DecodeRuneInString(word)
		if starts && word == casing.Lower(word) {
			words[i] = string(unicode.ToTitle(first)) + word[size:]
		}
		opens := strings.ContainsRune(`"'“„«‘([¿¡-–—`, first) && size == len(word)
		starts = word == "." || word == "!" || word == "?" || starts && opens && (i == 0 || !isQuote(first))
	}
}

// isQuote tells the marks that may as well close a sentence, which then goes on: "Why?" she asked.
func isQuote(r rune) bool { return unicode.Is(unicode.Quotation_Mark, r) }
