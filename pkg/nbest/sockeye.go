package nbest

import (
	"regexp"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// sockeyeFactors is the feature for the scores of a model's further target factors.
const sockeyeFactors = "Factors"

// sockeyeBlankCost is what Sockeye gives the empty translation of a blank line, as shortenInfinity leaves it.
const sockeyeBlankCost = "-Inf"

// A sockeyeSentence is one line of Sockeye's JSON output.
type sockeyeSentence struct {
	id           int
	source       string // passed through from JSON input
	hasSource    bool
	translations []string
	costs        []sockeyeCosts
}

// sockeyeCosts are a number for each target factor or, from older versions, a number alone.
type sockeyeCosts struct {
	numbers []string
	alone   bool
}

func readSockeye(r *reading) error {
	var json jsontext.Parser
	var list List
	return r.scanAll(func(line string) error {
		if textio.Trim(line) == "" {
			return nil
		}
		sentence := sockeyeSentenceOf(json.Parse(shortenInfinity(line)))
		if err := json.Err(); err != nil {
			return r.in.Errorf("%w; expected a line of sockeye-translate --output-type json", err)
		}
		if err := sentence.addTo(&list, r); err != nil {
			return err
		}
		return r.send(&list)
	})
}

var stringOrInfinity = regexp.MustCompile(`("(?:[^"\\]|\\.)*")|(Inf)inity`)

// shortenInfinity respells Python's Infinity, outside strings, as the Inf that the parser knows.
func shortenInfinity(line string) string {
	if !strings.Contains(line, "Infinity") {
		return line
	}
	return stringOrInfinity.ReplaceAllString(line, "$1$2")
}

func sockeyeSentenceOf(line jsontext.Value) sockeyeSentence {
	source := line.Field("text")
	s := sockeyeSentence{
		id:           line.Field("sentence_id").Count(),
		source:       source.Text(),
		hasSource:    source.Present(),
		translations: jsontext.All(line.Field("translations"), jsontext.Value.Text),
		costs:        jsontext.All(line.Field("scores"), sockeyeCostsOf),
	}
	// The arrays are absent if there is one hypothesis.
	only := line.Field("translation")
	if len(s.translations) == 0 && only.Present() {
		s.translations = []string{only.Text()}
		s.costs = []sockeyeCosts{sockeyeCostsOf(line.Field("score"))}
	}
	return s
}

func sockeyeCostsOf(value jsontext.Value) sockeyeCosts {
	if value.IsArray() {
		return sockeyeCosts{numbers: jsontext.All(value, jsontext.Value.Spelling)}
	}
	spelling := value.Spelling()
	if spelling == "" {
		return sockeyeCosts{}
	}
	return sockeyeCosts{numbers: []string{spelling}, alone: true}
}

func (s *sockeyeSentence) addTo(l *List, r *reading) error {
	switch {
	case s.id < r.firstID || s.id >= 1e15 || len(s.translations) == 0:
		return r.in.Errorf(`expected Sockeye's fields "translation" and "sentence_id", which counts from %d`, r.firstID)
	case len(s.costs) != len(s.translations):
		return r.in.Errorf("there are %d translations but %d scores", len(s.translations), len(s.costs))
	}
	// A blank line has just one translation, whose probability is 1. With that score it can be ranked like any other.
	if slices.Equal(s.translations, []string{""}) && slices.Equal(s.costs[0].numbers, []string{sockeyeBlankCost}) {
		s.costs[0].numbers[0] = "0"
	}
	for i, text := range s.translations {
		added, err := r.add(l, record.LineID(s.id-r.firstID), text)
		if err != nil {
			return err
		}
		added.Source, added.HasSource = s.source, s.hasSource
		if err := s.costs[i].addTo(added, r); err != nil {
			return err
		}
	}
	if s.costs[0].alone && l.firstRise() > 0 {
		return r.in.Errorf("the scores fall down the list, so they are not costs; " +
			"read Sockeye's output from before sockeye-rerank")
	}
	return nil
}

func (c *sockeyeCosts) addTo(hypothesis *record.Record, r *reading) error {
	for i, text := range c.numbers {
		number, err := r.number("the score", text)
		switch {
		case err != nil:
			return err
		case i == 0:
			hypothesis.Score = number
		case i == 1:
			hypothesis.AddFeature(sockeyeFactors, number)
		default:
			hypothesis.Features[0].Values = append(hypothesis.Features[0].Values, number)
		}
	}
	return nil
}
