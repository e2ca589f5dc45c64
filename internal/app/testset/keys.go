package testset

import (
	"errors"
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// matchKeys decides from the first lists whether hypotheses meet their
// references by line or by key, and where in the text their keys are.
func (r *reading) matchKeys(lists []List) error {
	var texts signs.Sample
	for _, list := range lists {
		texts.Add(list.Records[0].Text)
	}
	if r.carried {
		return r.matchCarried(lists[0], texts)
	}
	_, numbered := lists[0].ID().Line()
	keyed := !numbered || r.keysGiven
	switch {
	case numbered && r.keysGiven && (lists[0].plain || texts.Keys() != signs.NoKeys):
		r.textKeys = texts.KeyPlace()
	case numbered && !r.cmd.Flags.Changed("keys"):
		r.textKeys = texts.Keys()
		keyed = r.textKeys != signs.NoKeys
		if err := r.checkBothKeyed(); err != nil {
			return err
		}
	}
	switch {
	case r.settled && keyed != (r.keys != nil):
		return lists[0].Errorf(0, "%w", errMixedIDs)
	case r.settled:
		return nil
	case keyed:
		return r.splitKeys()
	}
	return r.checkLines()
}

var errMixedIDs = errors.New("some ids are numbers and some are keys; " +
	"use one kind, with --keys if plain text starts with keys")

// checkBothKeyed refuses keys on one side only.
func (r *reading) checkBothKeyed() error {
	for _, file := range r.files {
		hasKeys := signs.Of(file.lines).Keys() != signs.NoKeys
		if hasKeys == (r.textKeys != signs.NoKeys) {
			continue
		}
		with, without := r.name, file.name
		if hasKeys {
			with, without = without, with
		}
		return fmt.Errorf("the lines of %s have utterance keys, and those of %s do not; give both sides keys "+
			"and use --keys, or take them off, or use --keys=false to score them as words", with, without)
	}
	return nil
}

// cutKeys makes the key in a list's text its id. It reports false for a blank line, which is no list.
func (r *reading) cutKeys(list *List) (bool, error) {
	if r.textKeys == signs.NoKeys {
		return true, nil
	}
	for i := range list.Records {
		hypothesis := &list.Records[i]
		key, words := r.textKeys.Cut(hypothesis.Text)
		if key == "" && words != "" {
			return false, list.Errorf(i, "%w", errNoKey)
		}
		if key == "" {
			return false, nil
		}
		hypothesis.ID, hypothesis.Text = record.KeyID(key), words
	}
	return true, nil
}

var errNoKey = errors.New("the line does not end in (key), as those before it do")

// splitKeys reads the references anew, by the key that each line has.
func (r *references) splitKeys() error {
	r.sentences = nil
	r.keys = []record.ID{}
	r.places = map[string]int{}
	for _, file := range r.files {
		seen := map[string]bool{}
		place := signs.Of(file.lines).KeyPlace()
		for line, text := range file.lines {
			key, words := place.Cut(text)
			switch {
			case key == "" && words == "":
				continue
			case key == "":
				return textio.LineErrorf(file.name, line+1, "%w", errNoKey)
			case seen[key]:
				return textio.LineErrorf(file.name, line+1, "the key %.40q appears twice; %s", key, keyedForm)
			}
			seen[key] = true
			r.addKeyed(key, words)
		}
	}
	return nil
}

const keyedForm = `where the ids are keys, each line of references must read "key words..." or "words... (key)"`

func (r *references) addKeyed(key, words string) {
	sentence, known := r.places[key]
	if !known {
		sentence = r.addSentence(record.KeyID(key))
	}
	if words != "" {
		r.sentences[sentence] = append(r.sentences[sentence], textio.TrimMarkers(words))
	}
}

// addSentence appends one that has no references yet, and returns its place.
func (r *references) addSentence(id record.ID) int {
	sentence := len(r.keys)
	r.places[id.String()] = sentence
	r.keys = append(r.keys, id)
	r.sentences = append(r.sentences, nil)
	return sentence
}
