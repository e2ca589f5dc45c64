package moses

import (
	"fmt"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/format/ids"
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
		field, rest, more = strings.Cut(rest, Separator)
		if !more && i+1 < len(l.roles) {
			return fmt.Errorf("expected %s, but the line has only %d of those fields; "+
				"was the file or the program before this one cut off?", l, i+1)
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
	return keepWordScores(r)
}

// keepWordScores reads Marian's scores of its tokens, which are among the extra fields.
func keepWordScores(r *record.Record) error {
	for _, field := range r.Extra {
		scores, found := strings.CutPrefix(field, wordScoresLabel)
		if !found {
			continue
		}
		var logProbs []record.Number
		for _, word := range textio.AppendWords(nil, scores) {
			number, err := record.ParseNumber(word)
			if err != nil {
				return fmt.Errorf("in WordScores, %w", err)
			}
			logProbs = append(logProbs, number)
		}
		r.SetDecoderScores(textio.TrimMarkers(r.Text), logProbs)
	}
	return nil
}

func parseField(role role, field string, r *record.Record) (err error) {
	switch role {
	case idRole:
		r.ID, err = ids.Parse(textio.Trim(field))
	case textRole:
		r.Text = textio.Trim(field)
	case sourceRole:
		r.Source, r.HasSource = textio.Trim(field), true
	case featuresRole:
		err = parseFeatures(field, r)
	case scoreRole:
		r.Score, err = record.ParseNumber(textio.Trim(field))
		if err != nil {
			err = fmt.Errorf("the score %w", err)
		}
	case costRole:
		err = parseScores(field, parseCost, r)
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
			value, err := record.ParseNumber(word)
			if err == nil {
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
	last := len(word) - 1
	if word[last] == '=' || word[last] == ':' {
		return word[:last], "", true
	}
	sign := strings.LastIndexByte(word, '=')
	if sign < 0 {
		return "", word, false
	}
	return word[:sign], word[sign+1:], true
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

// parseCost returns the score that a cost stands for.
func parseCost(text string) (record.Number, error) {
	cost, err := record.ParseNumber(text)
	return record.NewNumber(0 - cost.Float()), err // unlike -cost, never a negative zero
}

// parseNematus reads a cost, or a log probability, which is told by its sign. Since October 2019
// Nematus writes the second for every model, but its rescoring still appends costs.
func parseNematus(text string) (record.Number, error) {
	if strings.HasPrefix(text, "-") {
		return record.ParseNumber(text)
	}
	return parseCost(text)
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
