package lm

import (
	"slices"
	"sync"
	"unsafe"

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

// A private holds the prepared copy of a batch.
type private struct {
	sentences []Sentence
	text      []byte
	ends      []int // of each sentence in text
}

var privates = sync.Pool{New: func() any { return new(private) }}

// copyTexts uses the memory of the batch before, since collecting it would cost a third as much as preparing.
func (p *private) copyTexts(r *Reader, sentences []Sentence) {
	p.text, p.ends = p.text[:0], p.ends[:0]
	for i := range sentences {
		p.text = r.appendText(p.text, sentences[i].Text)
		p.ends = append(p.ends, len(p.text))
	}
	text, start := unsafe.String(unsafe.SliceData(p.text), len(p.text)), 0
	for _, end := range p.ends {
		p.sentences = append(p.sentences, Sentence{Text: text[start:end]})
		start = end
	}
}

func (p *private) copyLinked(r *Reader, sentences []Sentence) error {
	for i, sentence := range sentences {
		linked, err := r.Linked(sentence)
		if err != nil {
			return &SentenceError{i, err}
		}
		p.sentences = append(p.sentences, linked)
	}
	return nil
}

func (w *wrapped) Score(sentences []Sentence, out *Scores) error {
	p := privates.Get().(*private)
	defer privates.Put(p)
	p.sentences = p.sentences[:0]
	if !w.ReadsSource() {
		p.copyTexts(w.reader, sentences)
	} else if err := p.copyLinked(w.reader, sentences); err != nil {
		return err
	}
	if err := w.Model.Score(p.sentences, out); err != nil {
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
