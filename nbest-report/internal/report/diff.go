package report

import (
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A span is a run of words that two sentences share, or that only one has.
type span struct {
	Text    string
	Differs bool
}

// markDifferences marks the words outside a longest common subsequence.
func markDifferences(before, after string) (removed, added []span) {
	a, b := textio.AppendWords(nil, before), textio.AppendWords(nil, after)
	inA, inB := commonWords(a, b)
	return spans(a, inA), spans(b, inB)
}

func commonWords(a, b []string) (inA, inB []bool) {
	inA, inB = make([]bool, len(a)), make([]bool, len(b))
	// The table is quadratic, so whole documents are aligned only at their start.
	const mostWords = 2000
	a, b = a[:min(len(a), mostWords)], b[:min(len(b), mostWords)]
	longest := make([][]int16, len(a)+1) // for a[i:] and b[k:]
	longest[len(a)] = make([]int16, len(b)+1)
	for i := len(a) - 1; i >= 0; i-- {
		longest[i] = make([]int16, len(b)+1)
		for k := len(b) - 1; k >= 0; k-- {
			if a[i] == b[k] {
				longest[i][k] = longest[i+1][k+1] + 1
			} else {
				longest[i][k] = max(longest[i+1][k], longest[i][k+1])
			}
		}
	}
	for i, k := 0, 0; i < len(a) && k < len(b); {
		switch {
		case a[i] == b[k]:
			inA[i], inB[k] = true, true
			i++
			k++
		case longest[i+1][k] >= longest[i][k+1]:
			i++
		default:
			k++
		}
	}
	return inA, inB
}

func spans(words []string, common []bool) (spans []span) {
	start := 0
	for end := 1; end <= len(words); end++ {
		if end == len(words) || common[end] != common[start] {
			spans = append(spans, span{strings.Join(words[start:end], " "), !common[start]})
			start = end
		}
	}
	return spans
}
