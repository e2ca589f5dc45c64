package weighted

import (
	"slices"

	"github.com/shortlist-mt/shortlist/pkg/record"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// A list with sparse features could give thousands of warnings.
const maxWarnings = 10

// A warningSet holds distinct warnings: the first maxWarnings, and one more to show that there are others.
type warningSet struct {
	messages []string
	examined []string // the names of the features that were last asked about
}

func (s *warningSet) isFull() bool { return len(s.messages) > maxWarnings }

// add reports whether the set took the message.
func (s *warningSet) add(message string) bool {
	if s.isFull() || slices.Contains(s.messages, message) {
		return false
	}
	s.messages = append(s.messages, message)
	return true
}

// examine gathers r's warnings, unless it has the features of the record before.
func (s *warningSet) examine(combiner *weights.Combiner, r *record.Record) {
	sameName := func(name string, f record.Feature) bool { return name == f.Name }
	if s.isFull() || s.messages != nil && slices.EqualFunc(s.examined, r.Features, sameName) {
		return
	}
	s.examined = s.examined[:0]
	for _, f := range r.Features {
		s.examined = append(s.examined, f.Name)
	}
	for _, message := range combiner.Warnings(r) {
		s.add(message)
	}
}

// takeNew adds the messages of another set, and returns those that the user is yet to see.
func (s *warningSet) takeNew(other *warningSet) (unseen []string) {
	for _, message := range other.messages {
		if !s.add(message) {
			continue
		}
		if s.isFull() {
			message = "more features have no weight; they are not listed"
		}
		unseen = append(unseen, message)
	}
	return unseen
}
