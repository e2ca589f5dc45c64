package testset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// carriedBy returns the references in a list's records, less the blank ones, and whether it has any at all.
func carriedBy(records []record.Record) (references []string, found bool) {
	i := slices.IndexFunc(records, func(r record.Record) bool { return len(r.References) > 0 })
	if i < 0 {
		return nil, false
	}
	for _, reference := range records[i].References {
		if textio.Trim(reference) != "" {
			references = append(references, strings.Clone(textio.TrimMarkers(reference)))
		}
	}
	return references, true
}

// findReferences settles where they come from, if --ref did not: the records, or else the working directory.
func (r *reading) findReferences(inRecords bool) error {
	if r.files != nil {
		return nil
	}
	if inRecords || !r.needsReferences() {
		r.files = []referenceFile{{name: r.name}}
		r.places = map[string]int{}
		r.carried, r.gathering = true, true
		return nil
	}
	paths, err := defaultPaths()
	if err != nil {
		return err
	}
	return r.load(paths)
}

// gather makes a sentence of each list, with the references that it carries.
func (r *reading) gather(lists []List) error {
	for i := range lists {
		list := &lists[i]
		if !list.carries && r.needsReferences() {
			return errNotCarried(&list.List)
		}
		id := list.ID()
		if _, numbered := id.Line(); !numbered {
			id = record.KeyID(strings.Clone(id.String()))
		}
		list.Sentence = r.addSentence(id)
		r.sentences[list.Sentence] = list.references
	}
	return nil
}

func errNotCarried(list *nbest.List) error {
	return list.Errorf(0, "id %.40s has no references, though the first list has; "+
		"give every list its own, or name them all with --ref", list.ID())
}

// awaitsReferences reports whether no list can be measured before the last is read. NIST's weights come from them all.
func (r *reading) awaitsReferences() bool { return r.gathering && r.measures("nist") }

// finishGathering makes the metrics anew, since their signatures count the references of every sentence.
func (r *reading) finishGathering() (err error) {
	const lostWord = "<<unk>>" // as fairseq writes it
	hasLostWord := func(references []string) bool { return strings.Contains(strings.Join(references, " "), lostWord) }
	first := slices.IndexFunc(r.sentences, hasLostWord)
	if first >= 0 {
		r.cmd.Warnf("%s: the references have %s for words that the decoder did not know, first for id %s; "+
			"for scores to publish, name the true ones with --ref", r.name, lostWord, r.ID(first))
	}
	r.Metrics, err = r.newMetrics(r.sentences)
	return err
}

// matchCarried is matchKeys for references that came in records, whose ids a baseline must have too.
func (r *reading) matchCarried(first List, texts signs.Sample) error {
	_, numbered := first.ID().Line()
	_, wantNumbers := r.ID(0).Line()
	if !numbered || wantNumbers {
		return nil
	}
	if !r.keysGiven && texts.Keys() == signs.NoKeys {
		return fmt.Errorf("the lists of %s have utterance keys, and the lines of %s do not; "+
			"give records, or write the text with nbest-write --to transcripts and use --keys", r.files[0].name, r.name)
	}
	r.textKeys = texts.KeyPlace()
	return nil
}

// checkCarried refuses a baseline that was made for other sentences.
func (r *reading) checkCarried(list *List) error {
	if !r.needsReferences() {
		return nil
	}
	if !r.carried || !list.carries || !list.known || slices.Equal(list.references, r.References(list.Sentence)) {
		return nil
	}
	return list.Errorf(0, "id %.40s has other references here than in %s; "+
		"check that the files belong together, or name the references with --ref", list.ID(), r.files[0].name)
}
