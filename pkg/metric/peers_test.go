package metric_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/internal/test/realdata"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/metric"
)

const debianWordNet = "/usr/share/wordnet"

func readLines(t *testing.T, path string) []string {
	lines, err := textio.ReadLines(path)
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

// A task has the "first" and the "last" hypothesis of each real list.
type task struct {
	references [][]string
	systems    map[string][]string
}

func readTask(t *testing.T, name string) task {
	dir := realdata.Path(t, name)
	var first, last []string
	for _, line := range readLines(t, filepath.Join(dir, "test.nbest.gz")) {
		fields := strings.Split(line, "|||")
		if textio.Trim(fields[0]) == strconv.Itoa(len(first)) {
			first, last = append(first, fields[1]), append(last, "")
		}
		last[len(last)-1] = fields[1]
	}
	references := make([][]string, len(first))
	paths, _ := filepath.Glob(filepath.Join(dir, "test.ref*"))
	for _, path := range paths {
		for s, line := range readLines(t, path) {
			references[s] = append(references[s], line)
		}
	}
	return task{references, map[string][]string{"first": first, "last": last}}
}

// The table holds the scores of sacreBLEU, mteval-v13a and METEOR 1.5.
func TestAgreesWithPeersOnRealLists(t *testing.T) {
	table := readLines(t, realdata.Path(t, "expected/metrics.tsv"))
	tasks := map[string]task{}
	for _, name := range []string{"news-en-sw", "ted-zh-en", "wiki-bn-en"} {
		tasks[name] = readTask(t, name)
	}
	variants := map[string]metric.Options{
		"13a":     {Tokenize: "13a"},
		"exact":   {Meteor: metric.MeteorOptions{Stages: []string{"exact"}}},
		"synonym": {Meteor: metric.MeteorOptions{WordNet: debianWordNet}},
	}
	for c, column := range strings.Fields(table[0])[1:] {
		t.Run(column, func(t *testing.T) {
			name, variant, _ := strings.Cut(column, "_")
			if _, err := os.Stat(debianWordNet); variant == "synonym" && err != nil {
				t.Skip("needs Debian's wordnet-base")
			}
			options, tolerance := variants[variant], 0.00005
			if name == "meteor" {
				tolerance = 0.1
			}
			var m *metric.Metric
			for _, line := range table[1:] {
				cells := strings.Fields(line)
				taskName, system, _ := strings.Cut(cells[0], "/")
				options.References = tasks[taskName].references
				if m == nil || name == "nist" {
					m = newMetric(t, name, options)
				}
				want, _ := strconv.ParseFloat(cells[c+1], 64)
				got := m.Score(m.Sum(measure(m, options.References, tasks[taskName].systems[system])))
				if !approx.Equal(got, want, tolerance) {
					t.Errorf("%s: got %.4f, want %v", cells[0], got, want)
				}
			}
		})
	}

	bleu := newMetric(t, "bleu", metric.Options{})
	pValues := map[string]struct{ p, tolerance float64 }{"news-en-sw": {0.001, 0.002}, "wiki-bn-en": {0.061, 0.02}}
	for name, want := range pValues {
		stats := func(system string) [][]float64 {
			return measure(bleu, tasks[name].references, tasks[name].systems[system])
		}
		c := metric.Compare(bleu, stats("last"), stats("first"), 1000, 1)
		if !approx.Equal(c.SacreBLEUP, want.p, want.tolerance) {
			t.Errorf("%s: p is %v, and sacreBLEU's %v", name, c.SacreBLEUP, want.p)
		}
	}
}
