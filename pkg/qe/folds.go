package qe

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/pkg/qe/internal/svr"
)

// foldsOf cuts the rows into blocks of whole lists, and gives them to the folds in
// turn. Neighbours share a document and an annotator, so random folds would
// reward a model that remembers them; and one block a fold would fail on sorted rows.
func foldsOf(rows int, listStarts []int, count int) ([]svr.Fold, error) {
	const blocksPerFold = 5
	lists := cmp.Or(len(listStarts), rows)
	if lists < count {
		return nil, fmt.Errorf("%d sentences are too few for %d folds; "+
			"give more, or fewer folds, or one value each for cost, gamma and epsilon", lists, count)
	}
	folds := make([]svr.Fold, count)
	blocks := min(lists, count*blocksPerFold)
	for row := range rows {
		list := row
		if len(listStarts) > 0 {
			next, _ := slices.BinarySearch(listStarts, row+1)
			list = next - 1
		}
		for f := range folds {
			if f == list*blocks/lists%count {
				folds[f].HeldOut = append(folds[f].HeldOut, row)
			} else {
				folds[f].Training = append(folds[f].Training, row)
			}
		}
	}
	return folds, nil
}

// sample returns so many rows, in runs from all through the examples, and where lists start among them.
func sample(rows, wanted int, listStarts []int) (chosen, starts []int) {
	const runs = 200
	for row := range rows {
		if row*runs%rows >= wanted {
			continue
		}
		_, startsList := slices.BinarySearch(listStarts, row)
		if listStarts != nil && (startsList || len(chosen) == 0 || chosen[len(chosen)-1] != row-1) {
			starts = append(starts, len(chosen))
		}
		chosen = append(chosen, row)
	}
	return chosen, starts
}

func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

func pick[T any](all []T, places []int) []T {
	picked := make([]T, len(places))
	for k, place := range places {
		picked[k] = all[place]
	}
	return picked
}
