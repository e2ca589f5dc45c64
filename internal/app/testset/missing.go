package testset

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

const missingRemedy = "check that the files belong together and that the input is complete, " +
	"or score what is missing as empty with --missing-as-empty"

func (r *reading) checkCounts() error {
	if r.extent == 0 {
		return errors.New(r.name + " is empty, so there is nothing to score")
	}
	if r.carried && r.stray != nil {
		return fmt.Errorf("%w in %s; check that the files belong together", r.stray, r.files[0].name)
	}
	if r.carried {
		return nil
	}
	longest := r.longest()
	counts := fmt.Sprintf("the input has %s, but %s has %d",
		count(r.extent, "sentence"), longest.name, len(r.sentences))
	if strings.Contains(longest.lines[0], "\r") {
		counts += " (it has carriage returns, but only LF ends a line)"
	}
	switch {
	case r.stray != nil && r.keys != nil:
		return fmt.Errorf("%w (the input has %s, the references %d); %s",
			r.stray, count(r.extent, "key"), len(r.keys), keyedForm)
	case r.stray != nil:
		return fmt.Errorf("%w: %s; check that the files belong together, and that the ids start at 0",
			r.stray, counts)
	case r.keys == nil && r.extent < len(r.sentences) && !r.missingAsEmpty:
		return textio.LineErrorf(longest.name, r.extent+1,
			"the references go on after the last id: %s; %s", counts, missingRemedy)
	}
	return nil
}

func (s *Set) warnOfBlanks() {
	isBlank := func(references []string) bool { return len(references) == 0 }
	first := slices.IndexFunc(s.sentences, isBlank)
	if first >= 0 && s.needsReferences() {
		s.cmd.Warnf("%s: every reference is blank for id %s, and perhaps others; "+
			"all the words of such a hypothesis count as wrong", s.files[0].name, s.ID(first))
	}
}

func (r *reading) fillGaps() error {
	var gaps []int
	for sentence := range r.sentences {
		if sentence >= len(r.seen) || !r.seen[sentence] {
			gaps = append(gaps, sentence)
		}
	}
	if err := r.checkGaps(gaps); err != nil {
		return err
	}
	total := len(r.sentences)
	switch {
	case len(gaps) == 0 || r.missingAsEmpty:
	case scattered(gaps, total):
		r.cmd.Warnf("%s has no hypothesis for %s, the first with id %s; each is scored as empty",
			r.name, count(len(gaps), "sentence"), r.ID(gaps[0]))
	default:
		return fmt.Errorf("%s has hypotheses for %s, but %s has %d, and id %s is the first without; %s",
			r.name, count(total-len(gaps), "sentence"), r.longest().name, total, r.ID(gaps[0]), missingRemedy)
	}
	for _, sentence := range gaps {
		if err := r.use(&List{Sentence: sentence, Stats: r.stats(r.References(sentence), []string{""})}); err != nil {
			return err
		}
	}
	return nil
}

// scattered reports whether the gaps are as a decoder leaves them where it
// finds no hypothesis: few, and never three in a row, as in a file that was cut.
func scattered(gaps []int, sentences int) bool {
	for i := 2; i < len(gaps); i++ {
		if gaps[i]-gaps[i-2] == 2 {
			return false
		}
	}
	return len(gaps) == 1 || len(gaps) <= max(3, sentences/20) && 2*len(gaps) < sentences
}
