package weights

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// parseMoses reads the [weight] section of a moses.ini, or such lines alone.
// It reads the sparse weights that [weight-file] names with load.
// On an error it also returns the number of the line.
func parseMoses(file string, load loader) (Weights, int, error) {
	var ws Weights
	places := map[string]int{}
	features := featureSection{unnamed: map[string]int{}}
	section := "[weight]"
	number := 0
	for line := range strings.Lines(file) {
		number++
		line, _, _ = strings.Cut(strings.ReplaceAll(line, "\t", " "), " #")
		line = textio.Trim(line)
		name, _, closed := strings.Cut(line, "]")
		switch {
		case line == "":
			continue
		case line[0] == '[' && closed:
			section = strings.ToLower(strings.ReplaceAll(name, " ", "")) + "]"
			continue
		case section == "[feature]":
			features.add(line)
			continue
		}
		found, err := parseSectionLine(section, line, load)
		if err != nil {
			return nil, number, err
		}
		for _, w := range found {
			at, repeated := places[w.Name]
			if !repeated {
				places[w.Name] = len(ws)
				ws = append(ws, w)
			} else if !slices.Equal(ws[at].Values, w.Values) {
				return nil, number, fmt.Errorf("%.40q appears twice, with different weights; remove one (Moses would "+
					"use the later), or put the values of one feature on one line", w.Name)
			}
		}
	}
	return features.apply(ws), 0, nil
}

func parseSectionLine(section, line string, load loader) (Weights, error) {
	switch {
	case section == "[weight]" || section == "[weights]":
		return parseWeightLine(line)
	case section == "[weight-file]" && load != nil:
		return load(line)
	case section == "[weight-file]":
		return nil, errors.New("some weights are in another file; move its lines under [weight]")
	case section == "[weight-overwrite]" || section == "[weight-add]":
		return nil, fmt.Errorf("%s changes the weights; make those changes under [weight]", section)
	case strings.HasPrefix(section, "[weight-"):
		return nil, fmt.Errorf("%.40s is the form of Moses 1, which names no features; "+
			`write lines such as "lm= 0.5" under [weight]`, section)
	}
	return nil, nil
}

// parseWeightLine reads "Name= 1 2", any number of times. People also type
// "Name 1 2", "Name=1", "Name = 1" and "Name: 1, 2".
func parseWeightLine(line string) (Weights, error) {
	var ws Weights
	for _, word := range splitNames(line) {
		name, named := strings.CutSuffix(word, "=")
		if !named {
			name, named = strings.CutSuffix(word, ":")
		}
		number, err := record.ParseNumber(strings.TrimRight(word, ",;"))
		last := len(ws) - 1
		switch {
		case named && name == "" && len(ws) > 0 && ws[last].Values == nil: // the sign in "Name = 1"
		case named && name != "" || !named && len(ws) == 0 && err != nil:
			ws = append(ws, Weight{Name: name, Sparse: strings.Contains(name, "_")})
		case len(ws) == 0:
			return nil, errors.New(`the line names no feature, like mert's weights.txt; use the moses.ini that ` +
				`mert-moses.pl makes of that, or write weights as "LM0= 0.5"`)
		case err != nil:
			return nil, fmt.Errorf(`in the weight of %.40q, %w; write weights as "TM0= 0.5 -0.25"`,
				ws[last].Name, err)
		default:
			ws[last].Values = append(ws[last].Values, number.Float())
		}
	}
	for _, w := range ws {
		if w.Values == nil {
			return nil, fmt.Errorf("%.40q has no weight; write weights as \"LM0= 0.5\"", w.Name)
		}
	}
	return ws, nil
}

// splitNames splits a line into words, and "Name=1" into two.
func splitNames(line string) []string {
	var words []string
	for _, word := range textio.AppendWords(nil, line) {
		cut := strings.LastIndexByte(word, '=') + 1
		if cut > 0 && cut < len(word) {
			words = append(words, word[:cut], word[cut:])
		} else {
			words = append(words, word)
		}
	}
	return words
}
