// Package worderrors shows a recogniser's errors: by speaker, by utterance and by word.
package worderrors

import (
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/shortlist-mt/shortlist/bleu/internal/summary"
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/testset"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/metric"
)

// lineWidth is where an alignment is folded, so that a terminal does not do it.
const lineWidth = 100

func checkMetric(set *testset.Set) error {
	if len(set.Metrics) != 1 || !set.Metrics[0].Aligns() {
		return cli.Usagef("errors are broken down for one metric, wer or cer; name just that with --metrics")
	}
	return nil
}

// align returns the alignment of each utterance, in the references' order.
func align(set *testset.Set, paths []string) ([][]metric.Pair, error) {
	if err := checkMetric(set); err != nil {
		return nil, err
	}
	set.Aligning = true
	hypotheses := map[int]string{}
	err := set.Read(paths, 1, func(list *testset.List) error {
		hypotheses[list.Sentence] = ""
		if list.Records != nil {
			hypotheses[list.Sentence] = strings.Clone(textio.TrimMarkers(list.Records[0].Text))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	alignments := make([][]metric.Pair, len(hypotheses))
	for i := range alignments {
		alignments[i] = set.Metrics[0].Align(set.References(i), hypotheses[i])
	}
	return alignments, nil
}

// WriteAlignments shows each hypothesis of the input under its reference.
func WriteAlignments(cmd *cli.Command, set *testset.Set) error {
	alignments, err := align(set, cmd.Inputs())
	if err != nil {
		return err
	}
	for i, pairs := range alignments {
		if cmd.WantsTable() {
			_, err = fmt.Fprintf(cmd.Out, "%s  %s\n%s\n", set.ID(i), counts(pairs), layOut(pairs))
		} else {
			err = cmd.Summarize(alignmentRow(summary.ID(set, i), pairs))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func alignmentRow(id any, pairs []metric.Pair) cli.Row {
	reference, hypothesis := make([]string, len(pairs)), make([]string, len(pairs))
	edits := make([]byte, len(pairs))
	for i, pair := range pairs {
		reference[i], hypothesis[i], edits[i] = pair.Reference, pair.Hypothesis, byte(pair.Edit)
	}
	return cli.Row{}.With("id", id).With("alignment", string(edits)).
		With("reference", reference).With("hypothesis", hypothesis)
}

func counts(pairs []metric.Pair) string {
	count := map[metric.Edit]int{}
	for _, pair := range pairs {
		count[pair.Edit]++
	}
	return fmt.Sprintf("correct %d, substituted %d, deleted %d, inserted %d",
		count[metric.Correct], count[metric.Substitution], count[metric.Deletion], count[metric.Insertion])
}

// layOut gives each pair a column, with stars for a word that is missing and a letter under each error.
func layOut(pairs []metric.Pair) string {
	var text strings.Builder
	for len(pairs) > 0 {
		lines := [3]string{"REF:", "HYP:", "    "}
		used := len(lines[0])
		for fitted := 0; len(pairs) > 0; fitted++ {
			cells, width := column(pairs[0])
			used += 1 + width
			if used > lineWidth && fitted > 0 {
				break
			}
			for k, cell := range cells {
				lines[k] += " " + cell + strings.Repeat(" ", width-uniseg.StringWidth(cell))
			}
			pairs = pairs[1:]
		}
		for _, line := range lines {
			text.WriteString(strings.TrimRight(line, " ") + "\n")
		}
	}
	return text.String()
}

func column(pair metric.Pair) (cells [3]string, width int) {
	width = max(1, uniseg.StringWidth(pair.Reference), uniseg.StringWidth(pair.Hypothesis))
	cells = [3]string{pair.Reference, pair.Hypothesis, string(pair.Edit)}
	switch pair.Edit {
	case metric.Insertion:
		cells[0] = strings.Repeat("*", width)
	case metric.Deletion:
		cells[1] = strings.Repeat("*", width)
	case metric.Correct:
		cells[2] = ""
	}
	return cells, width
}
