package summary

import (
	"fmt"
	"os"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/metric"
)

// An output is the file of one system.
type output struct{ label, path string }

// WriteSystems scores each input on its own. The baseline, unless it is "", comes first,
// and the others are compared with it on the same resamples.
func (r *Report) WriteSystems(cmd *cli.Command, baseline string) error {
	var rows []cli.Row
	for i, o := range outputs(baseline, cmd.Inputs()) {
		var err error
		r.system, err = r.Set.ReadAll([]string{o.path}, 1)
		if err != nil {
			return fmt.Errorf("%w (in the system %s)", err, o.label)
		}
		named := cli.Row{}.With("system", o.label)
		if r.Table {
			rows = append(rows, append(named, r.cells()...))
		} else {
			for _, row := range r.Corpus() {
				rows = append(rows, slices.Concat(named, row))
			}
		}
		if i == 0 && baseline != "" {
			r.baseline = r.system
		}
	}
	if err := cmd.Summarize(rows...); err != nil || !r.Table {
		return err
	}
	notes := "\n"
	if baseline != "" {
		notes += "Changes are from the first row; * marks p < 0.05, by the paired bootstrap.\n"
	}
	for _, m := range r.Set.Metrics {
		notes += r.signature(m) + "\n"
	}
	_, err := fmt.Fprint(cmd.Out, notes)
	return err
}

// outputs names the baseline once, though a pattern such as *.hyp has it too.
// Files that would share a label, such as a/hyp and b/hyp, go by their paths.
func outputs(baseline string, arguments []string) (all []output) {
	if baseline != "" {
		arguments = slices.Concat([]string{baseline}, arguments)
	}
	uses := map[string]int{}
	for i, argument := range arguments {
		label, path := cli.SplitLabel(argument)
		if i > 0 && baseline != "" && argument == path && sameFile(path, all[0].path) {
			continue
		}
		all = append(all, output{label, path})
		uses[label]++
	}
	for i, o := range all {
		if uses[o.label] > 1 {
			all[i].label = textio.Name(o.path)
		}
	}
	return all
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// cells returns a system's line of the table: each metric's score, with its change and p.
func (r *Report) cells() (row cli.Row) {
	for k, m := range r.Set.Metrics {
		cell := fmt.Sprintf("%5.2f", m.Score(m.Sum(r.system[k])))
		if r.baseline != nil {
			cell += change(r.compare(k))
		}
		row = row.With(m.Name(), cell)
	}
	return row
}

func change(c metric.Comparison) string {
	mark := " "
	if c.P < 0.05 {
		mark = "*"
	}
	return fmt.Sprintf(" %+6.2f%s p=%s", c.Score-c.Baseline, mark, shownP(c.P))
}
