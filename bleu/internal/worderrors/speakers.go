package worderrors

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/testset"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/metric"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A speaker has the statistics of some utterances, and perhaps the baseline's.
type speaker struct {
	name             string // "" for all of them together
	system, baseline [][]float64
}

// WriteSpeakers breaks down the input's errors for each speaker, in the references' order,
// and then for all. The files utt2spk and baseline may be "".
func WriteSpeakers(cmd *cli.Command, set *testset.Set, utt2spk, baseline string) error {
	if err := checkMetric(set); err != nil {
		return err
	}
	stats, err := set.ReadAll(cmd.Inputs(), 1)
	if err != nil {
		return err
	}
	all := &speaker{system: stats[0]}
	if baseline != "" {
		stats, err = set.ReadAll([]string{baseline}, 1)
		if err != nil {
			return err
		}
		all.baseline = stats[0]
	}
	speakers, err := all.divide(set, utt2spk)
	if err != nil {
		return err
	}
	row := (*speaker).counts
	if cmd.WantsTable() {
		row = (*speaker).percentages
	}
	var rows []cli.Row
	for _, s := range append(speakers, all) {
		rows = append(rows, row(s, set.Metrics[0]))
	}
	return cmd.Summarize(rows...)
}

// divide shares the utterances of the whole set among their speakers.
func (s *speaker) divide(set *testset.Set, utt2spk string) (speakers []*speaker, err error) {
	nameOf := speakerInKey
	if utt2spk != "" {
		nameOf, err = readSpeakers(utt2spk)
		if err != nil {
			return nil, err
		}
	}
	named := map[string]*speaker{}
	for i := range s.system {
		name, err := nameOf(set.ID(i))
		if err != nil {
			return nil, err
		}
		own := named[name]
		if own == nil {
			own = &speaker{name: name}
			named[name] = own
			speakers = append(speakers, own)
		}
		own.system = append(own.system, s.system[i])
		if s.baseline != nil {
			own.baseline = append(own.baseline, s.baseline[i])
		}
	}
	return speakers, nil
}

// speakerInKey follows sclite's -i rm.
func speakerInKey(id record.ID) (string, error) {
	const remedy = "name a file with an id and its speaker on each line with --utt2spk"
	if _, numbered := id.Line(); numbered {
		return "", errors.New("the ids are line numbers, which name no speaker; " + remedy)
	}
	for _, separator := range []string{"-", "_"} {
		name, _, found := strings.Cut(id.String(), separator)
		if found && name != "" {
			return name, nil
		}
	}
	return "", fmt.Errorf("the key %.40q does not start with a speaker and - or _; %s", id, remedy)
}

// readSpeakers reads Kaldi's utt2spk.
func readSpeakers(path string) (func(record.ID) (string, error), error) {
	lines, err := textio.ReadLines(path)
	if err != nil {
		return nil, err
	}
	file := textio.Name(path)
	names := map[string]string{}
	for i, line := range lines {
		words := textio.AppendWords(nil, line)
		switch {
		case len(words) == 0:
		case len(words) != 2:
			return nil, textio.LineErrorf(file, i+1, "expected an utterance's id and its speaker, as in Kaldi's utt2spk")
		case names[words[0]] != "" && names[words[0]] != words[1]:
			return nil, textio.LineErrorf(file, i+1, "%.40q has a second speaker; give it one", words[0])
		default:
			names[words[0]] = words[1]
		}
	}
	return func(id record.ID) (string, error) {
		name, found := names[id.String()]
		if !found {
			return "", fmt.Errorf("%s has no speaker for %.40q; check that the files belong together", file, id)
		}
		return name, nil
	}, nil
}

// counts returns a line of JSON.
func (s *speaker) counts(m *metric.Metric) (row cli.Row) {
	if s.name != "" {
		row = row.With("speaker", s.name)
	}
	sum := m.Sum(s.system)
	row = row.With("metric", m.Name()).With("score", testset.Rounded(m.Score(sum)))
	row = append(row, s.change(m)...)
	for _, d := range m.Details(sum) {
		row = row.With(d.Name, testset.Rounded(d.Values[0]))
	}
	return row.With("signature", m.Signature())
}

// percentages returns a line of sclite's summary.
func (s *speaker) percentages(m *metric.Metric) cli.Row {
	count := map[string]float64{}
	for _, d := range m.Details(m.Sum(s.system)) {
		count[d.Name] = d.Values[0]
	}
	length := count["reference_length"]
	row := cli.Row{
		{Name: "speaker", Value: s.name},
		{Name: "sentences", Value: len(s.system)},
		{Name: map[string]string{"wer": "words", "cer": "characters"}[m.Name()], Value: int(math.Round(length))},
		percentage("correct", length-count["substitutions"]-count["deletions"], length),
		percentage("sub", count["substitutions"], length),
		percentage("del", count["deletions"], length),
		percentage("ins", count["insertions"], length),
		percentage(m.Name(), count["edits"], length),
		percentage("ser", count["sentence_errors"], count["sentences"]),
	}
	if s.name == "" {
		row[0].Text = "(all)"
	}
	return append(row, s.change(m)...)
}

// percentage rounds a half up, as sclite does.
func percentage(name string, part, whole float64) cli.Field {
	if whole == 0 {
		return cli.Field{Name: name, Text: "-"}
	}
	return cli.Field{Name: name, Text: fmt.Sprintf("%.1f", math.Round(1000*part/whole)/10)}
}

func (s *speaker) change(m *metric.Metric) cli.Row {
	if s.baseline == nil {
		return nil
	}
	before, after := m.Score(m.Sum(s.baseline)), m.Score(m.Sum(s.system))
	return cli.Row{}.With("baseline", testset.Rounded(before)).With("difference", testset.Rounded(after-before))
}
