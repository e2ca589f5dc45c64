package ids

import (
	"fmt"
	"strings"

	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A Set remembers which lists have been seen. Numbers that count up from the
// first, as nearly all do, take no memory.
type Set struct {
	from, to int // the numbers in [from, to)
	others   map[record.ID]struct{}
}

func (s *Set) has(id record.ID) bool {
	line, numbered := id.Line()
	_, seen := s.others[id]
	return seen || numbered && s.from <= line && line < s.to
}

// hasTwin reports whether the set has id's digits as the other kind of id.
func (s *Set) hasTwin(id record.ID) bool {
	if _, numbered := id.Line(); numbered {
		return len(s.others) > 0 && s.has(record.KeyID(id.String()))
	}
	twin, err := Parse(id.String())
	return err == nil && twin != id && s.has(twin)
}

// Add returns an error unless id is new. Only JSON tells 7 from "7", so an input may not have both.
func (s *Set) Add(id record.ID) error {
	line, numbered := id.Line()
	switch {
	case s.has(id):
		return fmt.Errorf("id %.40s comes back after its list ended; keep each list's lines together or, "+
			"if they are of one sentence, join them with nbest-read --merge", id)
	case s.hasTwin(id):
		return fmt.Errorf("id %s is both a number and a key in quotes; use one kind, "+
			"for example with jq -c '.id |= tonumber' or tostring", id)
	case numbered && s.from == s.to:
		s.from, s.to = line, line+1
	case numbered && line == s.to:
		s.to++
	default:
		if !numbered {
			id = record.KeyID(strings.Clone(id.String()))
		}
		if s.others == nil {
			s.others = map[record.ID]struct{}{}
		}
		s.others[id] = struct{}{}
	}
	return nil
}
