package testset

import (
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
)

// A Lookup finds the references of each list, for a program that does not measure by them itself.
// They are those in the files, or else in the records, or else in the default files.
type Lookup struct {
	Paths  []string
	Subset bool // the input may end before the references do
	AsIs   bool // what looks like keys, in references that go by line, is words

	loaded    references
	inRecords bool
	extent    int // the number of sentences that the input claims
}

// Of returns the list's references. Where all are blank, that is one empty reference.
func (l *Lookup) Of(list *nbest.List) ([]string, error) {
	if l.extent == 0 {
		if err := l.open(list); err != nil {
			return nil, err
		}
	}
	found, err := l.find(list)
	if len(found) == 0 {
		found = []string{""}
	}
	return found, err
}

func (l *Lookup) open(first *nbest.List) (err error) {
	l.extent = 1
	_, carries := carriedBy(first.Records)
	l.inRecords = l.Paths == nil && carries
	if l.inRecords {
		return nil
	}
	if l.Paths == nil {
		l.Paths, err = defaultPaths()
		if err != nil {
			return err
		}
	}
	if err := l.loaded.load(l.Paths); err != nil {
		return err
	}
	if _, numbered := first.ID().Line(); !numbered {
		return l.loaded.splitKeys()
	}
	for _, file := range l.loaded.files {
		if !l.AsIs && signs.Of(file.lines).Keys() != signs.NoKeys {
			return fmt.Errorf("the lines of %s have utterance keys, and the ids in %s are numbers; "+
				"read text that has keys with nbest-read --from transcripts, or use --as-is to take them for words",
				file.name, first.File)
		}
	}
	return l.loaded.checkLines()
}

func (l *Lookup) find(list *nbest.List) ([]string, error) {
	if l.inRecords {
		own, carries := carriedBy(list.Records)
		if !carries {
			return nil, errNotCarried(list)
		}
		return own, nil
	}
	if _, numbered := list.ID().Line(); numbered != (l.loaded.keys == nil) {
		return nil, list.Errorf(0, "%w", errMixedIDs)
	}
	sentence, found := l.loaded.place(list.ID())
	if !found {
		return nil, list.Errorf(0, "id %.40s has no reference in %s; check that the files belong together",
			list.ID(), l.loaded.longest().name)
	}
	l.extent = max(l.extent, sentence+1)
	return l.loaded.References(sentence), nil
}

// CheckEnd follows the last list. References that go by line and outnumber the lists are likely another set's.
func (l *Lookup) CheckEnd() error {
	if l.Subset || l.loaded.keys != nil || l.extent >= len(l.loaded.sentences) {
		return nil
	}
	return textio.LineErrorf(l.loaded.longest().name, l.extent+1, "the references go on after the last id; "+
		"check that the files belong together, or use --subset for a part of the lists")
}
