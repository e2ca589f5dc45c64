package report

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A doubted is a translation with the probability that each of its words is wrong.
type doubted struct {
	ID, Source string
	Words      []doubtedWord
	mean       float64
}

type doubtedWord struct {
	Text  string
	Doubt float64
}

// Shade is from 0, for a word that is left plain, to 3.
func (w doubtedWord) Shade() int { return min(int(4*w.Doubt), 3) }

func (r *Report) addDoubts(label string, o *object) error {
	d := doubted{ID: strings.Trim(o.Field("id").Spelling(), `"`), Source: strings.Clone(o.Field("source").Text())}
	words, doubts := textio.AppendWords(nil, strings.Clone(o.text("text"))), numbers(o.field("qe_word_errors"))
	if err := o.err(); err != nil {
		return err
	}
	if len(words) != len(doubts) || slices.ContainsFunc(doubts, func(p float64) bool { return p < 0 || p > 1 }) {
		return errors.New("qe_word_errors must have a probability for each word; run qe-score after the last change to the text")
	}
	for i, word := range words {
		d.Words = append(d.Words, doubtedWord{word, doubts[i]})
	}
	d.mean = floats.Sum(doubts) / float64(max(len(doubts), 1))
	all := r.doubts.of(label)
	*all = append(*all, d)
	return nil
}

// Doubts returns some translations of each file, evenly spread from the most doubted to the least.
func (r *Report) Doubts() (shown group[[]doubted]) {
	for _, file := range r.doubts {
		all := file.Value
		slices.SortStableFunc(all, func(a, b doubted) int { return cmp.Compare(b.mean, a.mean) })
		some, count := shown.of(file.Label), min(r.Sentences, len(all))
		for i := range count {
			*some = append(*some, all[i*len(all)/count])
		}
	}
	return shown
}

// A wordAccuracy is qe-score's summary of a model of words.
type wordAccuracy struct {
	MCC, F1Bad, F1OK float64
	Decoder          *float64
}

func (r *Report) addWordAccuracy(label string, o *object) error {
	if r.WordEstimators.has(label) {
		return errRepeated(label, "an MCC")
	}
	*r.WordEstimators.of(label) = wordAccuracy{o.number("mcc"), o.number("f1_bad"), o.number("f1_ok"), o.optional("decoder_mcc")}
	return o.err()
}
