// Package scorer is the program around any language model: it adds the model's
// score to records, or reports its perplexity.
package scorer

import (
	"errors"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/app/judge"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A Scorer holds the flags that every scoring program has.
type Scorer struct {
	BatchLists  int  // see [filter.Loop]
	NeedsSource bool // the model reads each record's source too

	cmd          *cli.Command
	loop         *filter.Loop
	name, field  string
	unknownCount string
	words        bool
	perplexity   bool
	keys, asIs   bool

	model  lm.Model
	tally  lm.Tally
	warned bool
	judge  *judge.Judge
}

// New adds the scoring flags to cmd. The feature is called name by default.
func New(cmd *cli.Command, name string) *Scorer {
	s := &Scorer{cmd: cmd}
	cmd.Flags.StringVar(&s.name, "name", name,
		"call the new feature `NAME`; with --field source, the default ends in Source")
	cmd.Flags.StringVar(&s.field, "field", "text", "score the record's `text|source`")
	cmd.Flags.BoolVar(&s.words, "words", false, "also record each word's score, for lm-mix")
	cmd.Flags.StringVar(&s.unknownCount, "count-unknown", "",
		"also add the number of unknown words, as the feature `NAME`")
	cmd.Flags.BoolVar(&s.perplexity, "perplexity", false, "print the perplexity of the input instead of records")
	cmd.Flags.BoolVar(&s.asIs, "as-is", false, "score text that is tokenised or cased unlike the model's")
	cmd.KeysFlag()
	cmd.FormatFlag()
	s.loop = filter.New(cmd)
	s.loop.Slow = true
	return s
}

// Run scores the command's input with model.
func (s *Scorer) Run(model lm.Model) error {
	s.model = model
	s.judge = judge.New(s.refusal)
	s.keys, _ = s.cmd.Flags.GetBool("keys")
	if s.field == "source" && !s.cmd.Flags.Changed("name") {
		s.name += "Source"
	}
	switch {
	case s.field != "text" && s.field != "source":
		return cli.Usagef("--field must be text or source, not %q", s.field)
	case s.field == "source" && lm.IsJoint(model):
		return cli.Usagef("a joint model scores the text given its source, so it takes no --field source")
	case s.field == "source" && s.NeedsSource:
		return cli.Usagef("the model is shown the source before the text, so it takes no --field source")
	case s.name == "" || s.name == s.unknownCount:
		return cli.Usagef("--name must not be empty, or the same as --count-unknown")
	case s.perplexity && !model.Normalized():
		return cli.Usagef("--perplexity needs probabilities, and these scores are not normalised; " +
			"use --normalizer exact")
	}
	s.loop.BatchLists = s.BatchLists
	s.loop.WritesRecords = !s.perplexity
	if err := s.loop.Run(s.newStage); err != nil {
		return err
	}
	s.warnOfUnknownWords()
	if !s.perplexity {
		return nil
	}
	return PrintPerplexity(s.cmd, &s.tally)
}

func (s *Scorer) newStage() filter.Stage {
	var sentences []lm.Sentence
	var scores lm.Scores
	work := func(b *filter.Batch) (err error) {
		if s.keys {
			takeKeys(b)
		}
		sentences, err = s.appendSentences(sentences[:0], b)
		if err != nil {
			return err
		}
		if err := lm.ScoreLines(s.model, sentences, &scores); err != nil {
			return located(b, err)
		}
		if s.perplexity {
			return nil
		}
		return s.write(b, &scores)
	}
	collect := func(b *filter.Batch) error {
		if err := s.judge.Observe(b); err != nil {
			return err
		}
		// The first sentences alone could be unusual, and a million words say enough.
		const enoughToJudge, noMoreToLearn = 100_000, 1_000_000
		if s.perplexity || s.tally.Words < noMoreToLearn {
			s.tally.Add(scores.Words)
		}
		if s.tally.Words >= enoughToJudge {
			s.warnOfUnknownWords()
		}
		return nil
	}
	return filter.Stage{Work: work, Collect: collect}
}

// located gives an error about one sentence its file and line.
func located(b *filter.Batch, err error) error {
	if fault, ok := errors.AsType[*lm.SentenceError](err); ok {
		return b.Errorf(fault.Index, "%w", fault.Err)
	}
	return err
}

func (s *Scorer) appendSentences(sentences []lm.Sentence, b *filter.Batch) ([]lm.Sentence, error) {
	joint := lm.IsJoint(s.model)
	for i := range b.Records {
		r := &b.Records[i]
		if (joint || s.NeedsSource || s.field == "source") && !r.HasSource {
			return nil, b.Errorf(i, "the record has no source; add it with nbest-read --source")
		}
		if joint && !r.Links.Present {
			return nil, b.Errorf(i, "the record has no links, which a joint model needs; add them with align-score")
		}
		sentences = append(sentences, s.sentence(r))
	}
	return sentences, nil
}

// sentence returns the field that is scored.
func (s *Scorer) sentence(r *record.Record) lm.Sentence {
	if s.field == "source" {
		return lm.Sentence{Text: r.Source}
	}
	return lm.Sentence{Text: r.Text, Source: r.Source, Links: r.Links.Text}
}

func (s *Scorer) write(b *filter.Batch, scores *lm.Scores) error {
	reading := lm.ReadingOf(s.model).String()
	for i := range b.Records {
		r := &b.Records[i]
		words := scores.Sentence(i)
		if err := AddScore(r, s.name, words, s.words); err != nil {
			return b.Errorf(i, "%w", err)
		}
		if s.words {
			kept := r.WordScores(s.name)
			kept.Unnormalized, kept.Reading = !s.model.Normalized(), reading
		}
		if s.unknownCount != "" {
			if r.Feature(s.unknownCount) != nil {
				return b.Errorf(i, "the feature %s is already there; give --count-unknown another name", s.unknownCount)
			}
			var tally lm.Tally
			tally.Add(words)
			r.AddFeature(s.unknownCount, record.NewNumber(float64(tally.Unknown)))
		}
		b.Out = r.AppendJSON(b.Out)
	}
	return nil
}

func (s *Scorer) warnOfUnknownWords() {
	if !s.warned && s.tally.Unknown*5 > s.tally.Words {
		s.warned = true
		s.cmd.Warnf("%d%% of the words are unknown to the model; "+
			"is the text tokenised and cased like its training text?", 100*s.tally.Unknown/s.tally.Words)
	}
}
