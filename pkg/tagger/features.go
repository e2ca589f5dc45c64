package tagger

import "unicode/utf8"

// The templates of features. Model files depend on their numbers.
const (
	ofWord key = iota + 1
	ofShape
	ofAmbiguity
	ofWordAndShape
	ofAmbiguityAndShape

	ofPreviousWord
	ofSecondPreviousWord
	ofPreviousEnding
	ofNextWord
	ofSecondNextWord
	ofNextEnding
	ofNextAmbiguity
	ofNextTwoAmbiguities
	ofWordAndNextAmbiguity
	ofAmbiguityAndNext
	ofThreeShapes
	ofShapeAndNext

	ofPreviousTag
	ofPreviousTwoTags
	ofTagAndWord
	ofTagAndShape
	ofTagAndAmbiguity
	ofTagAndEnding
	ofTagAndNextAmbiguity

	ofSuffix
	ofShapeAndSuffix
	ofPrefix
	ofStemAndSuffix
	ofLastPart
)

// contextFeatures has a bit for each place at which appendFeatures puts a feature of the context.
// Those are in the order of their templates.
const contextFeatures uint64 = 1<<(ofSuffix-1) - 1<<(ofPreviousWord-1)

// appendFeatures appends those of tokens[i], given the tags before it. As in Giménez and Màrquez's
// SVMTool (2004), the ambiguity classes of the next words stand in for the tags that are still to come.
func appendFeatures(dst []key, tokens []token, i int, lexicon lexicon) []key {
	previous, t, next := &tokens[i-1], &tokens[i], &tokens[i+1]
	secondPrevious, secondNext := &tokens[i-2], &tokens[i+2]
	ambiguity, nextAmbiguity := t.entry.ambiguity(), next.entry.ambiguity()
	dst = append(dst,
		ofWord.with(t.word),
		ofShape.with(t.shape),
		ofAmbiguity.with(ambiguity),
		ofWordAndShape.with(t.word).with(t.shape),
		ofAmbiguityAndShape.with(ambiguity).with(t.shape),

		ofPreviousWord.with(previous.word),
		ofSecondPreviousWord.with(secondPrevious.word),
		ofPreviousEnding.with(previous.ending),
		ofNextWord.with(next.word),
		ofSecondNextWord.with(secondNext.word),
		ofNextEnding.with(next.ending),
		ofNextAmbiguity.with(nextAmbiguity),
		ofNextTwoAmbiguities.with(nextAmbiguity).with(secondNext.entry.ambiguity()),
		ofWordAndNextAmbiguity.with(t.word).with(nextAmbiguity),
		ofAmbiguityAndNext.with(ambiguity).with(nextAmbiguity),
		ofThreeShapes.with(previous.shape).with(t.shape).with(next.shape),
		ofShapeAndNext.with(t.shape).with(next.shape),

		ofPreviousTag.with(previous.tag),
		ofPreviousTwoTags.with(previous.tag).with(secondPrevious.tag),
		ofTagAndWord.with(previous.tag).with(t.word),
		ofTagAndShape.with(previous.tag).with(t.shape),
		ofTagAndAmbiguity.with(previous.tag).with(ambiguity),
		ofTagAndEnding.with(previous.tag).with(t.ending),
		ofTagAndNextAmbiguity.with(previous.tag).with(nextAmbiguity),
	)
	if t.entry.isFrequent() {
		return dst
	}
	return appendSpelling(dst, t, lexicon)
}

// Lengths in characters.
const (
	longestSuffix      = 5
	longestShapeSuffix = 2
	longestPrefix      = 3
	shortestStem       = 3
	longestInflection  = 3
	shortestPart       = 4
	longestPart        = 16
)

// appendSpelling appends the features of a word that is too rare to be known by itself.
func appendSpelling(dst []key, t *token, lexicon lexicon) []key {
	dst = appendSuffixes(dst, ofSuffix.with(0), t.text, longestSuffix)
	dst = appendSuffixes(dst, ofShapeAndSuffix.with(t.shape), t.text, longestShapeSuffix)

	// Each cut leaves some characters before it, and some after.
	before, after := 0, utf8.RuneCountInString(t.text)
	hasPart := false
	for cut := range t.text {
		head, tail := t.text[:cut], t.text[cut:]
		if 0 < before && before <= longestPrefix {
			dst = append(dst, ofPrefix.with(keyOf(head)))
		}
		if before >= shortestStem && after <= longestInflection { // blog|ged
			if stem := lexicon.entry(keyOf(head)); stem != 0 {
				dst = append(dst, ofStemAndSuffix.with(stem.ambiguity()).with(keyOf(tail)))
			}
		}
		if !hasPart && before > 1 && shortestPart <= after && after <= longestPart { // web|site
			if part := lexicon.entry(keyOf(tail)); part != 0 {
				dst = append(dst, ofLastPart.with(part.ambiguity()))
				hasPart = true
			}
		}
		before++
		after--
	}
	return dst
}
