package nnlm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/lm"
)

// read takes in the model to start from, and the text as the model is to see it.
func (t *training) read() (err error) {
	joint := slices.ContainsFunc(t.Corpora, func(c Corpus) bool { return c.Pairs != nil })
	if err := t.readInit(joint); err != nil {
		return err
	}
	t.Valid, err = prepare(t.base.reader, t.Valid, joint)
	if err != nil {
		return err
	}
	corpora := slices.Clone(t.Corpora)
	var pairs []lm.Sentence
	for i, c := range corpora {
		if !joint {
			corpora[i].Sentences = textio.TrimEnd(t.base.reader.Lines(c.Sentences))
			continue
		}
		prepared, err := prepare(t.base.reader, c.Pairs, joint)
		if err != nil {
			return err
		}
		if i == 0 && t.Valid == nil {
			prepared, t.Valid = holdOutPairs(prepared)
		}
		corpora[i].Sentences = textio.Each(texts(prepared))
		pairs = append(pairs, prepared...)
	}
	holdOut := t.Valid == nil && !joint
	held, err := t.text.read(corpora, t.base.vocabulary, holdOut)
	if err != nil {
		return err
	}
	if holdOut {
		t.Valid = held
	}
	if len(t.Valid) == 0 {
		return errors.New("the validation text is empty")
	}
	t.base.vocabulary = t.text.sortByFrequency(t.base.vocabulary)
	if joint {
		t.base.source, err = t.text.addSource(pairs, t.Window, t.base.source)
	}
	return err
}

// readInit starts t.base, from the model to go on with if there is one.
func (t *training) readInit(joint bool) (err error) {
	if t.Init == nil {
		t.base = &Model{vocabulary: emptyVocabulary()}
		t.base.reader, err = lm.NewReader(t.Reading)
		return err
	}
	if joint != (t.Init.source != nil) {
		return errors.New("a joint model goes on only with sources and links, and another only without them")
	}
	t.Init, err = t.Init.clone()
	if err != nil {
		return err
	}
	t.base = t.Init.with()
	t.Window = 0
	for _, n := range t.Init.members {
		t.Window = max(t.Window, n.Window)
	}
	return nil
}

// prepare returns sentences as a network is to see them. Nil stays nil.
func prepare(reader *lm.Reader, sentences []lm.Sentence, joint bool) ([]lm.Sentence, error) {
	prepared := slices.Clone(sentences)
	for i, s := range sentences {
		if !joint {
			prepared[i] = lm.Sentence{Text: reader.Line(s.Text)}
			continue
		}
		if err := CheckLinks(reader, s); err != nil {
			return nil, fmt.Errorf("pair %d: %w", i+1, err)
		}
		prepared[i], _ = reader.Linked(s)
	}
	return prepared, nil
}

func texts(sentences []lm.Sentence) []string {
	texts := make([]string, len(sentences))
	for i, s := range sentences {
		texts[i] = s.Text
	}
	return texts
}

// share says whether sentence i of so many, from 1, is for validation and whether for training. One
// in twenty is held out, up to about 2,000. A text too short for that is its own validation.
func share(i, sentences int) (validates, trains bool) {
	const rarest, enough = 20, 2000
	trains = i%max(rarest, sentences/enough) != 0
	return !trains || sentences < rarest, trains
}

// holdOutPairs splits a joint model's first corpus.
func holdOutPairs(pairs []lm.Sentence) (kept, held []lm.Sentence) {
	for i, pair := range pairs {
		validates, trains := share(i+1, len(pairs))
		if validates {
			held = append(held, pair)
		}
		if trains {
			kept = append(kept, pair)
		}
	}
	return kept, held
}
