package lm

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/tokenizer"
)

// A Reading says how a model takes its text. The zero Reading takes it as it stands, from left to right.
type Reading struct {
	Tokenize  string // 13a, char, zh, intl, moses or spoken; or none, which is the default
	Language  string // an ISO 639 code, for moses; English by default
	Lowercase bool
	Reverse   bool // from right to left
}

// ReadingOf returns the Reading of a model, which tells it by a method of that name.
func ReadingOf(model Model) Reading {
	if reader, tells := model.(interface{ Reading() Reading }); tells {
		return reader.Reading()
	}
	return Reading{}
}

// canonical spells alike the readings that mean the same, so that they compare equal.
func (r Reading) canonical() Reading {
	language := cmp.Or(tokenizer.Language(r.Language), "en")
	r.Language = ""
	switch r.Tokenize {
	case "none":
		r.Tokenize = ""
	case "moses":
		r.Language = language
	case "spoken":
		r.Lowercase = false
	}
	return r
}

// String returns the trainers' flags for r, which is also the form that files keep. It is empty for the zero Reading.
func (r Reading) String() string {
	r = r.canonical()
	var flags []string
	if r.Tokenize != "" {
		flags = append(flags, "--tokenize", r.Tokenize)
	}
	if r.Language != "" {
		flags = append(flags, "--language", r.Language)
	}
	if r.Lowercase {
		flags = append(flags, "--lowercase")
	}
	if r.Reverse {
		flags = append(flags, "--reverse")
	}
	return strings.Join(flags, " ")
}

// ParseReading reads exactly what [Reading.String] writes.
func ParseReading(text string) (Reading, error) {
	var r Reading
	previous := ""
	for word := range strings.FieldsSeq(text) {
		switch {
		case previous == "--tokenize":
			r.Tokenize = word
		case previous == "--language":
			r.Language = word
		case word == "--lowercase":
			r.Lowercase = true
		case word == "--reverse":
			r.Reverse = true
		}
		previous = word
	}
	_, err := NewReader(r)
	if err != nil || r.String() != text {
		return Reading{}, fmt.Errorf("the model reads its text by %.80q, which this program does not know; "+
			"use a newer Shortlist", text)
	}
	return r, nil
}

// Match returns an error unless models that read by r and by other predict the
// same words in the same order, as they must for their probabilities to be mixed.
func (r Reading) Match(other Reading) error {
	switch {
	case r.Reverse != other.Reverse:
		return fmt.Errorf("the models read in opposite directions (%s, and %s)", r.Describe(), other.Describe())
	case r.canonical() != other.canonical():
		return fmt.Errorf("the models prepare their text differently (%s, and %s)", r.Describe(), other.Describe())
	}
	return nil
}

// Forward returns the preparation alone. Models that share it score the same words, so they can be compared.
func (r Reading) Forward() Reading {
	r.Reverse = false
	return r
}

// Describe is String for a message.
func (r Reading) Describe() string { return cmp.Or(r.String(), "as the text stands") }
