package prepare

import (
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// The values of --source-per.
const (
	perList       = "list"
	perHypothesis = "hypothesis"
)

// A sourceFile is what the flags say of the sources.
type sourceFile struct {
	path, per string
	asIs      bool
}

// withSources adds the lines of a file as sources. Unless the flags say how they belong
// to the records, lists are held while there could still be a line for each hypothesis.
func withSources(lists stream, file sourceFile, cmd *cli.Command) stream {
	return func(emit func(*nbest.List) error) error {
		lines, err := textio.ReadSentences(file.path)
		if err != nil {
			return err
		}
		s := sources{sourceFile: file, cmd: cmd, lines: lines, filled: textio.Filled(lines), emit: emit}
		s.path = textio.Name(file.path)
		if err := lists(s.add); err != nil {
			return err
		}
		return s.finish()
	}
}

type sources struct {
	sourceFile
	cmd    *cli.Command
	lines  []string
	filled int               // the lines up to the last that is not blank
	byKey  map[string]string // if the lines have the lists' keys
	emit   func(*nbest.List) error

	records, sentences int               // so far
	places             map[record.ID]int // of the keys, in the order that they came
	held               []heldList
	stray              error // about the first list that has no source
}

// A heldList knows its first line under either reading of the file.
type heldList struct {
	*nbest.List
	sentence, firstRecord int
}

func (s *sources) add(l *nbest.List) error {
	if s.records == 0 && !s.asIs {
		if err := s.lookForKeys(l.ID()); err != nil {
			return err
		}
	}
	if isBlankLine(l) && s.sentenceOf(l.ID()) >= len(s.lines) {
		return nil // left at the end of plain text, after the last source
	}
	next := heldList{l, s.sentenceOf(l.ID()), s.records}
	s.records += len(l.Records)
	s.sentences = max(s.sentences, next.sentence+1)
	doubtful := s.per == "" && s.byKey == nil && s.records <= len(s.lines)
	bothAgree := len(s.held) == 0 && len(l.Records) == 1 && next.sentence == next.firstRecord
	if doubtful && !bothAgree {
		next.List = l.Clone()
		s.held = append(s.held, next)
		return nil
	}
	if err := s.release(); err != nil {
		return err
	}
	return s.send(next)
}

func isBlankLine(l *nbest.List) bool {
	r := &l.Records[0]
	_, numbered := r.ID.Line()
	return numbered && len(l.Records) == 1 && r.Text == "" && len(r.Features) == 0 && !r.Score.IsSet()
}

// lookForKeys matches the lines by key where it can, and refuses keys and columns that would pass for words.
func (s *sources) lookForKeys(first record.ID) error {
	const orElse = "or keep the lines whole with --source-as-is"
	sample := signs.Of(s.lines)
	place := sample.KeyPlace()
	keyed := sample.Keys() != signs.NoKeys
	hasFirst := func(line string) bool {
		key, _ := place.Cut(line)
		return key == first.String()
	}
	_, numbered := first.Line()
	canMatch := !numbered && s.per != perHypothesis
	switch {
	case canMatch && (keyed || slices.ContainsFunc(s.lines, hasFirst)):
		return s.splitKeys(place, orElse)
	case keyed:
		return fmt.Errorf("%s: the lines have utterance keys, but the sources go by line here; remove the keys, "+
			"read hypotheses that have them with --from transcripts, %s", s.path, orElse)
	case len(sample) > 1 && sample.Columns() > 1:
		return fmt.Errorf("%s: every line has %d columns; take out the sources with cut -f, %s",
			s.path, sample.Columns(), orElse)
	}
	return nil
}

func (s *sources) splitKeys(place signs.Keys, orElse string) error {
	s.byKey = map[string]string{}
	for i, line := range s.lines {
		key, words := place.Cut(line)
		if _, repeated := s.byKey[key]; repeated && key != "" {
			return textio.LineErrorf(s.path, i+1, "the key %.40q appears twice; give each one line, %s", key, orElse)
		}
		s.byKey[key] = words
	}
	return nil
}

func (s *sources) sentenceOf(id record.ID) int {
	if line, numbered := id.Line(); numbered {
		return line
	}
	if s.places == nil {
		s.places = map[record.ID]int{}
	}
	if _, seen := s.places[id]; !seen {
		s.places[id] = len(s.places)
	}
	return s.places[id]
}

func (s *sources) release() error {
	for _, l := range s.held {
		if err := s.send(l); err != nil {
			return err
		}
	}
	s.held = nil
	return nil
}

func (s *sources) send(l heldList) error {
	for i := 0; i < len(l.Records) && s.stray == nil; i++ {
		source, found := s.find(l, i)
		if !found {
			s.stray = l.Errorf(i, "id %.40s has no source", l.ID())
		}
		l.Records[i].SetSource(textio.Trim(source))
	}
	if s.stray != nil {
		return nil // and go on counting, for the message
	}
	return s.emit(l.List)
}

func (s *sources) find(l heldList, i int) (source string, found bool) {
	if s.byKey != nil {
		source, found = s.byKey[l.ID().String()]
		return source, found
	}
	line := l.sentence
	if s.per == perHypothesis {
		line = l.firstRecord + i
	}
	if line >= len(s.lines) {
		return "", false
	}
	return s.lines[line], true
}

// fits reports whether the file has count sources. Blank lines at its end may or may not be some.
func (s *sources) fits(count int) bool { return s.filled <= count && count <= len(s.lines) }

func (s *sources) finish() error {
	counts := fmt.Sprintf("%s has %d lines, and the input %d sentences with %d hypotheses",
		s.path, s.filled, s.sentences, s.records)
	remedy := "check that the files belong together"
	if s.per == "" && s.byKey == nil && s.fits(s.records) {
		remedy += ", and add --source-per hypothesis if each hypothesis has a line"
	}
	surplus := s.byKey == nil && s.records > 0 && s.sentences < s.filled
	switch {
	case s.stray != nil:
	case s.per == perHypothesis && s.records > 0 && !s.fits(s.records):
		return fmt.Errorf("%s; %s", counts, remedy)
	case s.per == perHypothesis:
	case surplus && s.per == "":
		return textio.LineErrorf(s.path, s.sentences+1,
			"the sources go on after the last id: %s; %s, or go ahead by id with --source-per list", counts, remedy)
	case surplus:
		s.cmd.Warnf("the sources go on after the last id: %s", counts)
	}
	err := s.release()
	if err != nil || s.stray == nil {
		return err
	}
	return fmt.Errorf("%w: %s; %s", s.stray, counts, remedy)
}
