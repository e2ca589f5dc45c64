package signs

import (
	"regexp"
	"slices"
	"strings"
)

// Keys says where the lines of a text have their utterance keys.
type Keys int

// The places of keys.
const (
	NoKeys   Keys = iota
	Leading       // "key words…", as in Kaldi's text
	Trailing      // "words… (key)", as in sclite's trn
)

// Keys returns the place where every line has a key of its own.
func (s Sample) Keys() Keys {
	if len(s) > 0 && s.hasKeys(Trailing) {
		return Trailing
	}
	if len(s) > 1 && s.hasKeys(Leading) {
		return Leading
	}
	return NoKeys
}

// KeyPlace returns where the keys are, in a text that is known to have them.
func (s Sample) KeyPlace() Keys {
	lacksKey := func(line string) bool {
		key, _ := Trailing.Cut(line)
		return key == ""
	}
	if len(s) == 0 || slices.ContainsFunc(s, lacksKey) || s.Keys() == Leading {
		return Leading
	}
	return Trailing
}

// RepeatsFirstWords reports whether the lines start as sentences do, too often alike for keys.
func (s Sample) RepeatsFirstWords() bool {
	distinct := map[string]bool{}
	for _, line := range s {
		first, _ := Leading.Cut(line)
		distinct[first] = true
	}
	return 10*len(distinct) < 9*len(s)
}

func (s Sample) hasKeys(place Keys) bool {
	var keys []string
	seen, followers, worded := map[string]bool{}, 0, place == Trailing
	for _, line := range s {
		key, words := place.Cut(line)
		tabbed := place == Leading && strings.HasPrefix(line, key+"\t")
		// Many lines that end in distinct numbers in brackets are no accident either.
		if isKey(key, tabbed || place == Trailing && len(s) >= Many) && !seen[key] {
			seen[key] = true
			keys = append(keys, key)
		}
		worded = worded || words != ""
		next, _ := Leading.Cut(words)
		if isKey(next, false) {
			followers++
		}
	}
	// A header or a repeated line must not hide the keys of all the rest.
	if len(s)-len(keys) > len(s)/20 || !worded {
		return false
	}
	if 2*followers > len(s) { // words simply look like that
		return false
	}
	return len(s) >= Many || areEvident(keys) || s.Columns() > 1
}

// evidentKey matches what no sentence has, such as a_b, utt7, spk1-001, 0007 or 100-200-0.
var evidentKey = regexp.MustCompile(`_|^[a-z]+-?\d|\pL\d+-\w*\d|^0\d|\d-.*\d-|\pL\d{4}|\d\pL+\d`)

// areEvident tells a few keys from names such as G7 and COVID-19.
func areEvident(keys []string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return !evidentKey.MatchString(key) })
}

// quantity matches what a sentence can start with: 1990, 1990s, 3rd, 2., 1,000, 7:30, 5%.
var quantity = regexp.MustCompile(`^\W?(0|[1-9]\d{0,3}|\d+([.,:]\d+)+)(s|st|nd|rd|th)?\W?$`)

func isKey(word string, tabbed bool) bool {
	return strings.ContainsAny(word, "0123456789_") && (tabbed || !quantity.MatchString(word))
}

// CutKey returns the key and the words of a line that is said to have a key, and whether that looks like one.
func CutKey(line string) (key, words string, evident bool) {
	key, words = Trailing.Cut(line)
	first, _ := Leading.Cut(line)
	if !isKey(key, !isKey(first, false)) {
		key, words = Leading.Cut(line)
	}
	return key, words, isKey(key, false)
}

// Cut returns the key of a line and its words. The key is empty if there is none.
func (k Keys) Cut(line string) (key, words string) {
	const space = " \t\n\v\f\r"
	line = strings.Trim(line, space)
	switch k {
	case Leading:
		end := strings.IndexAny(line+" ", space)
		return line[:end], strings.TrimLeft(line[end:], space)
	case Trailing:
		start := strings.LastIndexAny(line, space) + 1
		last := line[start:]
		if strings.HasPrefix(last, "(") && strings.HasSuffix(last, ")") {
			return last[1 : len(last)-1], strings.TrimRight(line[:start], space)
		}
	}
	return "", line
}
