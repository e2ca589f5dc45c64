package record

import (
	"slices"
	"strings"
	"unicode"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// Pieces are the tokens that a decoder scored, where those are not the words of the text.
type Pieces struct {
	Text    string   // empty if only their scores are known
	LogProb []Number // for each, and then for the end of the sentence
}

// SetDecoderScores keeps the decoder's log probability of each of its pieces and of the end, and shares them out among
// the words. If the pieces are fewer than the scores say, they were joined, and the words get no scores.
func (r *Record) SetDecoderScores(pieces string, logProbs []Number) {
	r.DecoderLogProb, r.DecoderPieces = nil, Pieces{}
	switch {
	case textio.CountWords(pieces)+1 != len(logProbs):
		r.DecoderPieces.LogProb = logProbs
	case sameWords(pieces, r.Text):
		r.DecoderLogProb = logProbs
	default:
		r.DecoderPieces = Pieces{pieces, logProbs}
		r.DecoderLogProb = r.DecoderPieces.shareOut(r.Text)
	}
}

// DecoderScores returns the finest scores that the record has from the decoder, or none.
func (r *Record) DecoderScores() []Number {
	if len(r.DecoderPieces.LogProb) > 0 {
		return r.DecoderPieces.LogProb
	}
	return r.DecoderLogProb
}

// followText moves the decoder's scores from the words of an earlier text to those of the present one.
func (r *Record) followText(earlier string) {
	if r.DecoderPieces.Text != "" {
		r.SetDecoderScores(r.DecoderPieces.Text, r.DecoderPieces.LogProb)
	} else if len(r.DecoderLogProb) == textio.CountWords(earlier)+1 {
		r.SetDecoderScores(earlier, r.DecoderLogProb)
	}
}

// shareOut gives each word the scores of the pieces that have its characters.
// A piece that lies across several words is divided by their characters.
func (p Pieces) shareOut(text string) []Number {
	pieces, words := spell(p.Text), spell(text)
	sums := make([]float64, len(words.ends)+1)
	place := pieces.placesIn(words)
	wordAt := func(character int) int {
		word, _ := slices.BinarySearch(words.ends, place(character)+1)
		return min(word, max(len(words.ends)-1, 0))
	}
	start := 0
	for i, end := range pieces.ends {
		characters := max(end-start, 1) // a lone mark goes with what follows
		for character := range characters {
			sums[wordAt(start+character)] += p.LogProb[i].Float() / float64(characters)
		}
		start = end
	}
	sums[len(words.ends)] += p.LogProb[len(pieces.ends)].Float()
	numbers := make([]Number, len(sums))
	for i, sum := range sums {
		numbers[i] = Rounded(sum)
	}
	return numbers
}

// Fit reports whether the pieces could be those of a text: half of their longer ones must be in it.
func (p Pieces) Fit(text string) bool {
	const long, enough, most = 3, 4, 50
	pieces, letters := spell(p.Text), string(spell(text).characters)
	start, tried, found := 0, 0, 0
	for _, end := range pieces.ends {
		if end-start >= long && tried < most {
			tried++
			if strings.Contains(letters, string(pieces.characters[start:end])) {
				found++
			}
		}
		start = end
	}
	return tried < enough || 2*found >= tried
}

// A spelling is the characters of some tokens, less what tokenisers and detokenisers change.
type spelling struct {
	characters []rune
	ends       []int // of each token
}

var subwordMarks = strings.NewReplacer("@-@", "-", "@@", "", "▁", "")

func spell(text string) (s spelling) {
	for _, token := range textio.AppendWords(nil, text) {
		for _, character := range textio.Unescape(subwordMarks.Replace(token)) {
			if !unicode.IsLetter(character) && !unicode.IsDigit(character) {
				character = '.'
			}
			s.characters = append(s.characters, unicode.ToLower(character))
		}
		s.ends = append(s.ends, len(s.characters))
	}
	return s
}

// placesIn returns where each character stands in another spelling.
// The start and the end that the two share match exactly, and what lies between is stretched to fit.
func (s spelling) placesIn(other spelling) func(character int) int {
	a, b := s.characters, other.characters
	head, tail := 0, 0
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	for head+tail < min(len(a), len(b)) && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return func(character int) int {
		switch {
		case character < head:
			return character
		case character >= len(a)-tail:
			return character + len(b) - len(a)
		}
		return head + (character-head)*(len(b)-head-tail)/(len(a)-head-tail)
	}
}
