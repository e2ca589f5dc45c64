// Package nbest reads and writes the N-best lists of translation and speech decoders.
//
// A [Reader] turns any of the [Formats] into lists of records, whose scores are natural logarithms, of which
// higher is better. A [Writer] turns them back. The options are the flags of nbest-read and nbest-write, and
// the remedies in messages name those flags.
package nbest

import (
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// The features of speech recognisers' lists.
const (
	acousticFeature = "Acoustic"
	lmFeature       = "LM"
)

// rankFeature is a hypothesis' place in its list, from 1. It stands in for scores that are missing.
const rankFeature = "Rank"

// A List is the hypotheses of one sentence, best first. They share one id.
type List struct {
	Records []record.Record
	File    string // where they were read, for messages
	Lines   []int  // of each record in that file, from 1
}

// ID returns the id of a list that is not empty.
func (l *List) ID() record.ID { return l.Records[0].ID }

// Errorf returns an [*Error] that points at the line of record i.
func (l *List) Errorf(i int, format string, args ...any) error {
	err := &Error{File: l.File, Err: fmt.Errorf(format, args...)}
	if i < len(l.Lines) {
		err.Line = l.Lines[i]
	}
	return err
}

// Clone returns a copy that outlasts the reuse of l.
func (l *List) Clone() *List {
	clone := &List{Records: slices.Clone(l.Records), File: l.File, Lines: slices.Clone(l.Lines)}
	for i := range clone.Records {
		clone.Records[i] = l.Records[i].Clone()
	}
	return clone
}

// An Error is a fault in a list or its file. It reads "file:line: cause".
type Error struct {
	File string // empty for a list that was not read from one
	Line int    // from 1, or 0 if the fault is on no one line
	Err  error
}

func (e *Error) Error() string {
	if e.File == "" {
		return e.Err.Error()
	}
	return (*textio.Error)(e).Error()
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }
