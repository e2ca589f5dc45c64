package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/testset"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/metric"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
)

// The bootstrap is that of bleu's defaults, so that the two agree.
const resamples, seed = 1000, 1

// A Pair names two outputs for one test set, each as [LABEL=]FILE.
type Pair struct {
	Baseline, System string
	Source           string // a file with a line for each sentence, or ""
	Sentences        int    // how many gains to show, and how many losses
}

// An output is the first hypothesis of each list, by sentence.
type output struct {
	label          string
	labelled       bool // by the user
	texts, sources map[int]string
	stats          [][]float64 // of the whole list, if that was read
	reranked       bool        // so that its first hypotheses are not the decoder's
}

// Compare measures two outputs, and the baseline's oracle if it is the decoder's lists. Call it after Read.
func (r *Report) Compare(set *testset.Set, pair Pair) error {
	before, after, err := r.readPair(set, pair)
	if err != nil {
		return err
	}
	sources, err := readSources(set, pair.Source, len(after.stats))
	if err != nil {
		return err
	}
	m := set.Metrics[0]
	depths := metric.OracleDepths(m, before.stats)
	if len(depths) > 1 && !before.reranked {
		r.addOwnOracle(before.oracle(m, depths))
		if !before.labelled {
			before.label = "first-best"
		}
	}
	r.Changes = rankChanges(set, before, after, sources, pair.Sentences)
	r.Changes.score = after.score(m)
	r.Changes.score.compare(metric.Compare(m, after.stats, before.stats, resamples, seed))
	if len(r.systems) == 0 {
		r.systems = group[system]{{before.label, system{before.score(m)}}, {after.label, system{r.Changes.score}}}
	}
	return nil
}

// readPair starts with the one that has references, since the first to be read settles them.
func (r *Report) readPair(set *testset.Set, pair Pair) (before, after *output, err error) {
	if carriesReferences(pair.System) {
		after, err = r.readOutput(set, pair.System, 1)
	}
	if err == nil {
		before, err = r.readOutput(set, pair.Baseline, math.MaxInt)
	}
	if err == nil && after == nil {
		after, err = r.readOutput(set, pair.System, 1)
	}
	return before, after, err
}

// carriesReferences cannot look into a pipe.
func carriesReferences(argument string) bool {
	_, path := cli.SplitLabel(argument)
	if textio.IsPipe(path) {
		return false
	}
	lists, err := nbest.Open(nbest.ReadOptions{}, path)
	if err != nil {
		return false
	}
	defer lists.Close()
	return lists.Scan() && len(lists.List().Records[0].References) > 0
}

func (r *Report) readOutput(set *testset.Set, argument string, depth int) (*output, error) {
	label, path := cli.SplitLabel(argument)
	r.Files = append(r.Files, path)
	o := &output{label: label, labelled: argument != path, texts: map[int]string{}, sources: map[int]string{}}
	return o, set.Read([]string{path}, depth, func(list *testset.List) error {
		o.stats = append(o.stats, make([][]float64, max(0, list.Sentence+1-len(o.stats)))...)
		o.stats[list.Sentence] = list.Stats[0]
		if list.Records != nil {
			first := &list.Records[0]
			o.texts[list.Sentence] = strings.Join(textio.AppendWords(nil, first.Text), " ")
			o.sources[list.Sentence] = strings.Clone(first.Source)
			o.reranked = o.reranked || first.Total.IsSet()
		}
		return nil
	})
}

func (o *output) oracle(m *metric.Metric, depths []int) oracle {
	curve := oracle{column: column{Metric: m.Name(), signature: m.Signature()}}
	for d, reached := range metric.Oracle(m, o.stats, depths) {
		curve.points = append(curve.points, point{float64(depths[d]), testset.Rounded(reached)})
	}
	return curve
}

// score returns what bleu would write of the output.
func (o *output) score(m *metric.Metric) *score {
	sum := m.Sum(o.stats)
	details := map[string]float64{}
	for _, d := range m.Details(sum) {
		details[d.Name] = d.Values[0]
	}
	return &score{
		Metric: m.Name(), Signature: m.Signature(), Score: testset.Rounded(m.Score(sum)), sign: m.Sign(),
		Errors: newBreakdown(func(name string) float64 { return details[name] }),
	}
}

func (s *score) compare(c metric.Comparison) {
	sentences := float64(c.Better + c.Worse + c.Same)
	s.Baseline, s.Difference, s.P = new(testset.Rounded(c.Baseline)), c.Score-c.Baseline, c.P
	s.Interval, s.ScoreInterval = c.DifferenceInterval[:], c.ScoreInterval[:]
	s.Better, s.Worse = 100*float64(c.Better)/sentences, 100*float64(c.Worse)/sentences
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
