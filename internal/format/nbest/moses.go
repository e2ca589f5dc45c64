package nbest

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// unlabelled is the name of the feature that holds numbers with no label.
const unlabelled = "F"

// Parse replaces the contents of r with one line of a list. Fields after those
// of the layout are extra.
func (l *Layout) Parse(line string, r *record.Record) error {
	r.Reset()
	field, rest, more := "", line, true
	for i, role := range l.roles {
		if field, rest, more = strings.Cut(rest, Separator); !more && i+1 < len(l.roles) {
			return fmt.Errorf("expected %s, but the line has only %d of those fields; was the file or the program before this one cut off?", l, i+1)
		}
		if err := parseField(role, field, r); err != nil {
			return err
		}
	}
	if l.keyed {
		r.ID = record.KeyID(r.ID.String())
	}
	if more && l.closed {
		return fmt.Errorf("expected %s, as on the first line, but there are more fields", l)
	}
	for more {
		field, rest, more = strings.Cut(rest, Separator)
		r.Extra = append(r.Extra, textio.Trim(field))
	}
	if name, found := r.RepeatedFeature(); found {
		return fmt.Errorf("the feature %.40q appears twice", name)
	}
	return nil
}

func parseField(role role, field string, r *record.Record) (err error) {
	switch role {
	case idRole:
		r.ID, err = parseID(textio.Trim(field))
	case textRole:
		r.Text = textio.Trim(field)
	case sourceRole:
		r.Source, r.HasSource = textio.Trim(field), true
	case featuresRole:
		err = parseFeatures(field, r)
	case scoreRole:
		if r.Score, err = record.ParseNumber(textio.Trim(field)); err != nil {
			err = fmt.Errorf("the score %w", err)
		}
	case costRole:
		err = parseScores(field, cost.parse, r)
	case nematusRole:
		err = parseScores(field, parseNematus, r)
	case extraRole:
		r.Extra = append(r.Extra, textio.Trim(field))
	case marianRole:
		at := firstLabel(field)
		r.Extra = append(r.Extra, textio.Trim(field[:at]))
		err = parseFeatures(field[at:], r)
	}
	return err
}

// parseID takes digits that would not be written back the same, such as 007, for a key.
func parseID(text string) (record.ID, error) {
	const maxDigits = 15 // which any reader of JSON holds exactly
	if text == "0" || text != "" && text[0]-'1' < 9 && len(text) <= maxDigits {
		if strings.IndexFunc(text, notDigit) < 0 {
			line, err := strconv.Atoi(text)
			return record.LineID(line), err
		}
	}
	signedOrFraction := strings.Trim(text, "0123456789.-e") == "" && strings.ContainsAny(text, ".-") && isNumber(text)
	if !isWord(text) || signedOrFraction {
		return record.ID{}, fmt.Errorf("%.40q is not an id, which is a whole number from 0 or one word", text)
	}
	return record.KeyID(text), nil
}

func notDigit(r rune) bool { return r < '0' || r > '9' }

func isWord(text string) bool {
	word, _ := textio.NextWord(text)
	return word == text && text != ""
}

// parseFeatures reads labels with their values, spelled "LM0= -1", "lm: -1" or
// "lm_0=-1", or else numbers alone.
func parseFeatures(field string, r *record.Record) error {
	var feature *record.Feature
	for at := 0; at < len(field); {
		if textio.IsSpace(field[at]) {
			at++
			continue
		}
		word, _ := textio.NextWord(field[at:])
		at += len(word)
		// Most words are plain numbers, which need no search for a label.
		if feature != nil && (word[0] == '-' || word[0]-'0' <= 9) {
			if value, err := record.ParseNumber(word); err == nil {
				feature.Values = append(feature.Values, value)
				continue
			}
		}
		name, number, labelled := cutLabel(word)
		switch {
		case labelled && name == "":
			return fmt.Errorf("the label %.40q has no name", word)
		case word == wordScoresLabel:
			// Their number varies with the text, so they are no feature.
			start := at - len(word)
			at += firstLabel(field[at:])
			r.Extra = append(r.Extra, textio.Trim(field[start:at]))
		case labelled:
			feature = r.AddFeature(name)
		case feature == nil:
			feature = r.AddFeature(unlabelled)
		}
		if number != "" {
			value, err := record.ParseNumber(number)
			if err != nil {
				return fmt.Errorf("in the feature %.40s, %w", feature.Name, err)
			}
			feature.Values = append(feature.Values, value)
		}
	}
	for i := range r.Features {
		if len(r.Features[i].Values) == 0 {
			return fmt.Errorf("the feature %.40q has no value", r.Features[i].Name)
		}
	}
	return nil
}

// cutLabel splits at the last sign, since a sparse feature's name can hold any word.
func cutLabel(word string) (name, number string, labelled bool) {
	if last := len(word) - 1; word[last] == '=' || word[last] == ':' {
		return word[:last], "", true
	}
	if sign := strings.LastIndexByte(word, '='); sign >= 0 {
		return word[:sign], word[sign+1:], true
	}
	return "", word, false
}

// firstLabel returns where the features start in one of Marian's extra fields.
func firstLabel(field string) int {
	for word, rest := textio.NextWord(field); word != ""; word, rest = textio.NextWord(rest) {
		if word != wordScoresLabel && strings.Contains(word, "=") {
			return len(field) - len(rest) - len(word)
		}
	}
	return len(field)
}

// parseNematus reads a cost, or a log probability, which is told by its sign. Since October 2019
// Nematus writes the second for every model, but its rescoring still appends costs.
func parseNematus(text string) (record.Number, error) {
	if strings.HasPrefix(text, "-") {
		return naturalLog.parse(text)
	}
	return cost.parse(text)
}

// parseScores reads a score, and those that rescoring has appended to it.
func parseScores(field string, parse func(string) (record.Number, error), r *record.Record) error {
	word, rest := textio.NextWord(field)
	score, err := parse(word)
	r.Score = score
	var added *record.Feature
	for word, rest = textio.NextWord(rest); word != "" && err == nil; word, rest = textio.NextWord(rest) {
		if added == nil {
			added = r.AddFeature(unlabelled)
		}
		score, err = parse(word)
		added.Values = append(added.Values, score)
	}
	if err != nil {
		return fmt.Errorf("the cost %w", err)
	}
	return nil
}
