package nbest

import (
	"encoding/json"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// sockeyeFactors is the feature for the scores of a model's further target factors.
const sockeyeFactors = "Factors"

// A sockeyeSentence is one line of Sockeye's JSON output.
type sockeyeSentence struct {
	ID     int     `json:"sentence_id"`
	Source *string `json:"text"` // passed through from JSON input

	Translation *string      `json:"translation"`
	Score       sockeyeCosts `json:"score"`

	// These are absent if there is one hypothesis.
	Translations []string       `json:"translations"`
	Scores       []sockeyeCosts `json:"scores"`
}

// sockeyeCosts are a number for each target factor or, from older versions, a number alone.
type sockeyeCosts struct {
	numbers []json.Number
	alone   bool
}

func (c *sockeyeCosts) UnmarshalJSON(data []byte) error {
	if c.alone = data[0] != '['; c.alone {
		c.numbers = []json.Number{json.Number(data)}
		return nil
	}
	return json.Unmarshal(data, &c.numbers)
}

func readSockeye(r *reading) error {
	var list List
	return r.scan(r.paths, func(line string) error {
		if textio.Trim(line) == "" {
			return nil
		}
		var sentence sockeyeSentence
		if err := json.Unmarshal([]byte(line), &sentence); err != nil {
			return r.in.Errorf("%w; expected a line of sockeye-translate --output-type json, with finite scores", err)
		}
		if err := sentence.addTo(&list, r); err != nil {
			return err
		}
		return r.send(&list)
	})
}

func (s *sockeyeSentence) addTo(l *List, r *reading) error {
	if len(s.Translations) == 0 && s.Translation != nil {
		s.Translations, s.Scores = []string{*s.Translation}, []sockeyeCosts{s.Score}
	}
	switch {
	case s.ID < r.firstID || s.ID >= 1e15 || len(s.Translations) == 0:
		return r.in.Errorf(`expected Sockeye's fields "translation" and "sentence_id", which counts from %d`, r.firstID)
	case len(s.Scores) != len(s.Translations):
		return r.in.Errorf("there are %d translations but %d scores", len(s.Translations), len(s.Scores))
	}
	for i, text := range s.Translations {
		added, err := r.add(l, record.LineID(s.ID-r.firstID), text)
		if err != nil {
			return err
		}
		if s.Source != nil {
			added.Source, added.HasSource = *s.Source, true
		}
		if err := s.Scores[i].addTo(added, r); err != nil {
			return err
		}
	}
	if s.Scores[0].alone && l.firstRise() > 0 {
		return r.in.Errorf("the scores fall down the list, so they are not costs; read Sockeye's output from before sockeye-rerank")
	}
	return nil
}

func (c *sockeyeCosts) addTo(hypothesis *record.Record, r *reading) error {
	for i, text := range c.numbers {
		number, err := r.number("the score", string(text))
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
