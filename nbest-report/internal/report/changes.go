package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/testset"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A Pair names two outputs for one test set, each as [LABEL=]FILE.
type Pair struct {
	Baseline, System string
	Source           string // a file with a line for each sentence, or ""
	Sentences        int    // how many gains to show, and how many losses
}

// changes are the sentences in which a system differs most from its baseline.
type changes struct {
	Baseline, System, Metric string
	Sentences, Changed       int
	Gains, Losses            ranking
}

type ranking struct {
	Count int
	Shown []change
}

type change struct {
	ID, Source    string
	References    []string
	Before, After version
	Effect        float64 // on the score of the whole set

	sentence int
}

type version struct {
	Label string
	Score float64
	Spans []span
}

// An output is the first hypothesis of each list, by sentence.
type output struct {
	label          string
	texts, sources map[int]string
	stats          [][]float64
}

// Compare ranks sentences by what each alone does to the score of the whole set.
// Their own scores would put the shortest first.
func (r *Report) Compare(set *testset.Set, pair Pair) error {
	after, err := r.readOutput(set, pair.System)
	if err != nil {
		return err
	}
	before, err := r.readOutput(set, pair.Baseline)
	if err != nil {
		return err
	}
	sources, err := readSources(set, pair.Source, len(after.stats))
	if err != nil {
		return err
	}
	m := set.Metrics[0]
	r.Changes = &changes{Baseline: before.label, System: after.label, Metric: m.Name(), Sentences: len(after.stats)}
	gains, losses := r.Changes.measure(set, before, after)
	rank := func(all []change) ranking {
		slices.SortStableFunc(all, largerEffectFirst)
		shown := all[:min(len(all), pair.Sentences)]
		for k := range shown {
			c := &shown[k]
			i := c.sentence
			c.ID = set.ID(i).String()
			c.Source = cmp.Or(sources[i], after.sources[i], before.sources[i])
			for _, reference := range set.References(i) {
				c.References = append(c.References, textio.Trim(reference))
			}
			removed, added := markDifferences(before.texts[i], after.texts[i])
			c.Before = version{before.label, m.SentenceScore(before.stats[i]), removed}
			c.After = version{after.label, m.SentenceScore(after.stats[i]), added}
		}
		return ranking{len(all), shown}
	}
	r.Changes.Gains, r.Changes.Losses = rank(gains), rank(losses)
	return nil
}

func largerEffectFirst(a, b change) int { return cmp.Compare(math.Abs(b.Effect), math.Abs(a.Effect)) }

func (c *changes) measure(set *testset.Set, before, after *output) (gains, losses []change) {
	m := set.Metrics[0]
	sum := m.Sum(before.stats)
	swapped := make([]float64, m.Size())
	for i := range after.stats {
		if before.texts[i] == after.texts[i] {
			continue
		}
		c.Changed++
		floats.Add(floats.SubTo(swapped, after.stats[i], before.stats[i]), sum)
		effect := m.Score(swapped) - m.Score(sum)
		switch {
		case m.Sign()*effect > 0:
			gains = append(gains, change{sentence: i, Effect: effect})
		case m.Sign()*effect < 0:
			losses = append(losses, change{sentence: i, Effect: effect})
		}
	}
	return gains, losses
}

func (r *Report) readOutput(set *testset.Set, argument string) (*output, error) {
	label, path := cli.SplitLabel(argument)
	r.Files = append(r.Files, path)
	o := &output{label: label, texts: map[int]string{}, sources: map[int]string{}}
	return o, set.Read([]string{path}, 1, func(list *testset.List) error {
		o.stats = append(o.stats, make([][]float64, max(0, list.Sentence+1-len(o.stats)))...)
		o.stats[list.Sentence] = list.Stats[0]
		if list.Records != nil {
			first := &list.Records[0]
			o.texts[list.Sentence] = strings.Join(textio.AppendWords(nil, first.Text), " ")
			o.sources[list.Sentence] = strings.Clone(first.Source)
		}
		return nil
	})
}

// readSources returns a line for each sentence, all empty if there is no file.
func readSources(set *testset.Set, path string, sentences int) ([]string, error) {
	if path == "" {
		return make([]string, sentences), nil
	}
	for i := range sentences {
		if line, _ := set.ID(i).Line(); line != i {
			return nil, fmt.Errorf("%s: the ids are keys, or do not count from 0, so it is not clear which line is "+
				"whose; add the sources to the records with nbest-read --source", path)
		}
	}
	lines, err := textio.ReadSentences(path)
	if err != nil {
		return nil, err
	}
	for i := range lines {
		lines[i] = textio.Trim(lines[i])
	}
	if len(lines) < sentences || textio.Filled(lines) > sentences {
		return nil, fmt.Errorf("%s has %d lines, but the references have %d; check that the files belong together",
			path, len(lines), sentences)
	}
	return lines, nil
}
