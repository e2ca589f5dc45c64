package lm

import (
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// Wrap makes a model of prepared text one of raw text: it scores a private copy, and
// gives the scores of the prepared words in the text's order, with the end's still last.
// The result is a [MassModel] if model is one. The zero Reading returns model itself.
func (r *Reader) Wrap(model Model) Model {
	if r.reading == (Reading{}) {
		return model
	}
	w := &wrapped{Model: model, reader: r}
	if inner, sums := model.(MassModel); sums {
		return wrappedMass{w, inner}
	}
	return w
}

type wrapped struct {
	Model
	reader *Reader
}

func (w *wrapped) Reading() Reading { return w.reader.reading }

func (w *wrapped) ReadsSource() bool { return IsJoint(w.Model) }

// Knows takes a word of the raw text, and asks about each word that it becomes.
func (w *wrapped) Knows(word string) bool {
	vocabulary, listsWords := w.Model.(Vocabulary)
	if !listsWords {
		return true
	}
	lacks := func(word string) bool { return !vocabulary.Knows(word) }
	return !slices.ContainsFunc(textio.AppendWords(nil, w.reader.preparer.Prepare(word)), lacks)
}

func (w *wrapped) Score(sentences []Sentence, out *Scores) error {
	prepared := make([]Sentence, len(sentences))
	linked := w.ReadsSource()
	for i, sentence := range sentences {
		if !linked {
			prepared[i].Text = w.reader.text(sentence.Text)
			continue
		}
		var err error
		prepared[i], err = w.reader.Linked(sentence)
		if err != nil {
			return &SentenceError{i, err}
		}
	}
	if err := w.Model.Score(prepared, out); err != nil {
		return err
	}
	if w.reader.reading.Reverse {
		for i := range sentences {
			words := out.Sentence(i)
			slices.Reverse(words[:len(words)-1])
		}
	}
	return nil
}

type wrappedMass struct {
	*wrapped
	inner MassModel
}

// Mass takes the model's own words, which are prepared already.
func (w wrappedMass) Mass(words []string) Model { return w.reader.Wrap(w.inner.Mass(words)) }
