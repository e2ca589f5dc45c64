package worderrors

import (
	"cmp"
	"maps"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/testset"
	"github.com/shortlist-mt/shortlist/pkg/metric"
)

var kinds = []struct {
	edit metric.Edit
	name string
}{{metric.Substitution, "substitution"}, {metric.Deletion, "deletion"}, {metric.Insertion, "insertion"}}

// WriteConfusions lists the commonest errors of each kind in the input, up to most of each.
func WriteConfusions(cmd *cli.Command, set *testset.Set, most int) error {
	alignments, err := align(set, cmd.Inputs())
	if err != nil {
		return err
	}
	counts := map[metric.Pair]int{}
	for _, pair := range slices.Concat(alignments...) {
		counts[pair]++
	}
	ranked := slices.SortedFunc(maps.Keys(counts), func(a, b metric.Pair) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.Reference, b.Reference), cmp.Compare(a.Hypothesis, b.Hypothesis))
	})
	var rows []cli.Row
	for _, kind := range kinds {
		start := len(rows)
		for _, pair := range ranked {
			if pair.Edit == kind.edit && len(rows)-start < most {
				rows = append(rows, cli.Row{}.With("error", kind.name).With("count", counts[pair]).
					With("reference", pair.Reference).With("hypothesis", pair.Hypothesis))
			}
		}
	}
	return cmd.Summarize(rows...)
}
