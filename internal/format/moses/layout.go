// Package moses reads the lines of the ||| family of N-best lists.
package moses

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/format/ids"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// Separator stands between the fields of a Moses list.
const Separator = "|||"

// Decoders are those that write such lists.
var Decoders = []string{"moses", "marian", "joshua", "cdec", "phrasal", "nematus"}

// A Layout says what each field of a file holds.
type Layout struct {
	roles []role

	// closed is set if the first line ended before the usual place of the score.
	closed bool

	// keyed is set if the first id was a key. Then 10 is one too, like 09 before it.
	keyed bool
}

type role int

const (
	idRole role = iota
	textRole
	sourceRole
	featuresRole
	scoreRole
	costRole
	extraRole
	marianRole // an extra field, to which marian-scorer may have added its feature
	nematusRole
)

var roleNames = []string{"id", "text", "source", "features", "score", "cost", "extra", "extra", "score"}

// NewLayout returns the layout whose fields have the given names, or else the decoder's.
// It returns nil where that is left to DetectLayout.
func NewLayout(decoder string, names []string) (*Layout, error) {
	if names == nil && decoder == "nematus" {
		return &Layout{roles: []role{idRole, textRole, nematusRole}}, nil
	}
	if names == nil {
		return nil, nil
	}
	var l Layout
	for _, name := range names {
		r := role(slices.Index(roleNames, textio.Trim(name)))
		if r < 0 {
			choices := strings.Join(roleNames[:marianRole], ", ")
			return nil, fmt.Errorf("no field is called %q; choose from %s", name, choices)
		}
		if l.has(r) && r != extraRole && r != featuresRole {
			return nil, fmt.Errorf("%s is named twice", name)
		}
		l.roles = append(l.roles, r)
	}
	if !l.has(idRole) || !l.has(textRole) || l.has(scoreRole) && l.has(costRole) {
		return nil, errors.New("name id and text, and not both score and cost")
	}
	return &l, nil
}

func (l *Layout) has(r role) bool { return slices.Contains(l.roles, r) }

func (l *Layout) String() string {
	names := make([]string, len(l.roles))
	for i, r := range l.roles {
		names[i] = roleNames[r]
	}
	return strings.Join(names, " "+Separator+" ")
}

// DetectLayout tells the fields of a file by what they hold on its first line.
// Every later line is held to that, so one that was cut off cannot pass for
// another decoder's.
func DetectLayout(line string) (*Layout, error) {
	fields := strings.SplitN(line, Separator, 8)
	for i := range fields {
		fields[i] = textio.Trim(fields[i])
	}
	id, err := ids.Parse(fields[0])
	if err != nil && isNumber(fields[0]) {
		return nil, fmt.Errorf("%w; if it is a score, use nbest-read --from ctranslate2", err)
	}
	if err != nil || len(fields) < 3 {
		return nil, errors.New("expected id ||| text ||| features ||| score; " +
			"for plain text that holds ||| use --from text, and for other formats nbest-read --from")
	}
	_, numbered := id.Line()
	l := &Layout{roles: []role{idRole, textRole}, keyed: !numbered}
	rest := fields[2:]
	for len(rest) > 1 && isMarianExtra(rest[0], rest[1]) && isLabelled(rest[1]) {
		l.roles = append(l.roles, marianRole)
		rest = rest[1:]
	}
	l.closed = len(rest) == 1 && !l.has(marianRole)
	switch {
	case l.has(marianRole):
		l.roles = append(l.roles, featuresRole, scoreRole)
	case l.closed && textio.IsWord(rest[0]) && !isLabelled(rest[0]):
		l.roles = append(l.roles, scoreRole)
	case l.closed:
		l.roles = append(l.roles, featuresRole)
	case isLabelled(rest[1]) && !isLabelled(rest[0]):
		return nil, errors.New("two fields could be the hypothesis; " +
			"name the fields in order, as in nbest-read --fields id,source,text,features,score")
	default:
		l.roles = append(l.roles, featuresRole, scoreRole)
	}
	if err := l.Parse(line, new(record.Record)); err != nil {
		return nil, fmt.Errorf("%w; if the fields are not %s, name them with nbest-read --fields", err, l)
	}
	return l, nil
}

const wordScoresLabel = "WordScores="

func isMarianExtra(field, next string) bool {
	// The soft alignment of one source position has no commas, so only Marian's labels tell it from a text.
	word, _ := textio.NextWord(field)
	lone := isNumber(word) && (strings.HasPrefix(next, "F0=") || strings.HasPrefix(next, wordScoresLabel))
	return lone || IsAlignment(field) || strings.HasPrefix(field, wordScoresLabel)
}

// IsAlignment recognises hard ones (0-0 1-2), soft ones (0.9,0.1) and empty ones.
func IsAlignment(field string) bool {
	word, _ := textio.NextWord(field)
	numeric := strings.Trim(word, "0123456789-,.e") == ""
	return word == "" || numeric && strings.ContainsAny(word, "-,") && !isNumber(word)
}

func isLabelled(field string) bool {
	word, _ := textio.NextWord(field)
	return strings.Contains(word, "=") || strings.HasSuffix(word, ":")
}

func isNumber(text string) bool {
	_, err := record.ParseNumber(text)
	return err == nil
}

// CheckOrder refuses a lone number that was taken for a score, if it rises from
// one hypothesis of a list to the next.
func (l *Layout) CheckOrder(before, after *record.Record) error {
	if l.closed && after.Score.Float() > before.Score.Float() {
		return errors.New("the number after the text rises down the list, so it may be a cost; " +
			"use nbest-read --from nematus, " +
			"or else --fields id,text,cost if lower is better and id,text,score if not")
	}
	return nil
}
