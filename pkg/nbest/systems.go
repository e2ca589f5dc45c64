package nbest

import (
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A system is one file of output, with a line for each sentence.
type system struct {
	name, file string
	lines      []string
	keys       signs.Keys
	lineOf     map[string]int // by key, from 0
}

// readSystems makes a list for each sentence, with a hypothesis from each file.
func readSystems(r *reading) error {
	systems := make([]system, len(r.inputs))
	if len(systems) == 0 {
		return nil
	}
	if len(systems) > r.MaxListSize {
		return fmt.Errorf("there are more than %d systems; raise --max-list-size", r.MaxListSize)
	}
	names, err := systemNames(r.inputs)
	if err != nil {
		return err
	}
	for i, in := range r.inputs {
		lines, err := r.sentences(in)
		if err != nil {
			return err
		}
		systems[i] = system{name: names[i], file: in.name(), lines: lines, keys: signs.Of(lines).Keys()}
	}
	if slices.ContainsFunc(systems, func(s system) bool { return s.keys != signs.NoKeys }) {
		return sendByKey(r, systems)
	}
	return sendByLine(r, systems)
}

func (s *system) addTo(l *List, id record.ID, line int, text string) {
	added := l.extend(s.file, line+1)
	added.ID, added.Text, added.System = id, text, s.name
	added.AddFeature(s.name, record.NewNumber(1))
}

func sendByLine(r *reading, systems []system) error {
	longest := slices.MaxFunc(systems, func(a, b system) int { return textio.Filled(a.lines) - textio.Filled(b.lines) })
	sentences := textio.Filled(longest.lines)
	for _, s := range systems {
		if len(s.lines) < sentences {
			return textio.FileError(s.file, fmt.Errorf("it has %d lines, but %s has %d; "+
				"give each system a line for every sentence", len(s.lines), longest.file, sentences))
		}
	}
	var list List
	for line := range sentences {
		for _, s := range systems {
			s.addTo(&list, record.LineID(line), line, s.lines[line])
		}
		if err := r.send(&list); err != nil {
			return err
		}
	}
	return nil
}

// sendByKey follows the order of the first system.
func sendByKey(r *reading, systems []system) error {
	for i := range systems {
		if err := systems[i].index(); err != nil {
			return err
		}
	}
	first := &systems[0]
	for i := range systems {
		if err := first.checkKeysOf(&systems[i]); err != nil {
			return err
		}
		if err := systems[i].checkKeysOf(first); err != nil {
			return err
		}
	}
	var list List
	for _, text := range first.lines {
		key, _ := first.keys.Cut(text)
		if key == "" {
			continue
		}
		for _, s := range systems {
			line := s.lineOf[key]
			_, words := s.keys.Cut(s.lines[line])
			s.addTo(&list, record.KeyID(key), line, words)
		}
		if err := r.send(&list); err != nil {
			return err
		}
	}
	return nil
}

func (s *system) index() error {
	s.lineOf = map[string]int{}
	for line, text := range s.lines {
		key, words := s.keys.Cut(text)
		_, repeated := s.lineOf[key]
		switch {
		case key == "" && words == "":
			continue
		case key == "":
			return textio.LineErrorf(s.file, line+1, "the line has no utterance key, as others do; "+
				"give every line one, or join the files by line with --from text --merge")
		case repeated:
			return textio.LineErrorf(s.file, line+1, "the key %.40q appears twice; a system has one line for each", key)
		}
		s.lineOf[key] = line
	}
	return nil
}

func (s *system) checkKeysOf(other *system) error {
	for line, text := range other.lines {
		key, _ := other.keys.Cut(text)
		if _, found := s.lineOf[key]; !found && key != "" {
			return textio.LineErrorf(other.file, line+1, "the key %.40q is not in %s; give each system a line "+
				"for every utterance, or join what there is with --from transcripts --merge", key, s.file)
		}
	}
	return nil
}
