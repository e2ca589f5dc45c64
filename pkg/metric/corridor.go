package metric

import "slices"

// longTable is the number of cells from which it pays to find a corridor first.
const longTable = 1 << 22

// bestInCorridor returns the last path of the table, but fills only the cells near the ways that have the fewest edits.
// It finds where those cross some rows from the distances to both ends, which take 64 cells at a step.
func bestInCorridor(reference, hypothesis []symbol) path {
	const crossings, unreached = 256, path(1) << 62
	rows, fromEnd := make([]int, crossings+1), make([]int, crossings+1)
	for k := range rows {
		rows[k] = k * len(reference) / crossings
		fromEnd[crossings-k] = len(reference) - rows[k]
	}
	a, b, kinds := numbered(reference, hypothesis)
	forward := distanceRows(a, b, kinds, rows)
	slices.Reverse(a)
	slices.Reverse(b)
	backward := distanceRows(a, b, kinds, fromEnd)

	paths := fewestEdits.firstRow(nil, hypothesis)
	low, reached := 0, len(hypothesis)
	before, after := make([]int32, len(paths)), make([]int32, len(paths))
	for k := 1; k <= crossings; k++ {
		forward[k].expand(before, rows[k])
		backward[crossings-k].expand(after, fromEnd[crossings-k])
		nextLow, high := cheapest(before, after)
		for j := reached + 1; j <= high; j++ {
			paths[j] = unreached
		}
		fewestEdits.advance(paths[low:high+1], reference[rows[k-1]:rows[k]], hypothesis[low:high])
		low, reached = nextLow, high
	}
	return paths[len(hypothesis)]
}

// cheapest returns the first and the last column through which a whole way costs least. after is in reverse.
func cheapest(before, after []int32) (first, last int) {
	least := before[0] + after[len(after)-1]
	for j, distance := range before {
		whole := distance + after[len(after)-1-j]
		if whole < least {
			least, first = whole, j
		}
		if whole == least {
			last = j
		}
	}
	return first, last
}

func numbered(a, b []symbol) (numbersOfA, numbersOfB []int32, kinds int) {
	numbers := map[symbol]int32{}
	number := func(text []symbol) []int32 {
		all := make([]int32, len(text))
		for i, s := range text {
			if _, found := numbers[s]; !found {
				numbers[s] = int32(len(numbers))
			}
			all[i] = numbers[s]
		}
		return all
	}
	numbersOfA, numbersOfB = number(a), number(b)
	return numbersOfA, numbersOfB, len(numbers)
}

// A distanceRow has a bit for each cell of a row of Levenshtein's table that is above its left neighbour, and for each below.
type distanceRow []struct{ rises, falls uint64 }

func (r distanceRow) expand(distances []int32, first int) {
	distance := int32(first)
	distances[0] = distance
	for j := range distances[1:] {
		bits := r[j/64]
		distance += int32(bits.rises>>(j%64)&1) - int32(bits.falls>>(j%64)&1)
		distances[j+1] = distance
	}
}

// distanceRows returns the given rows of the table of a against b, by the algorithm of Myers (1999), 64 columns at a time.
func distanceRows(a, b []int32, kinds int, rows []int) []distanceRow {
	kept := make([]distanceRow, len(rows))
	places := make([]uint64, kinds)
	carries := slices.Repeat([]uint8{1}, len(a)) // down the last column: bit 0 if it rises, and bit 1 if it falls
	for strip := range slices.Chunk(b, 64) {
		for j, kind := range strip {
			places[kind] |= 1 << j
		}
		rises, falls, i := ^uint64(0), uint64(0), 0
		for k, row := range rows {
			for ; i < row; i++ {
				inRises, inFalls := uint64(carries[i]&1), uint64(carries[i]>>1)
				equal := places[a[i]]
				across := equal | falls
				equal |= inFalls
				down := (equal&rises + rises) ^ rises | equal
				risesDown, fallsDown := falls|^(down|rises), rises&down
				carries[i] = uint8(risesDown>>63 | fallsDown>>63<<1)
				risesDown, fallsDown = risesDown<<1|inRises, fallsDown<<1|inFalls
				rises, falls = fallsDown|^(across|risesDown), risesDown&across
			}
			kept[k] = append(kept[k], struct{ rises, falls uint64 }{rises, falls})
		}
		for _, kind := range strip {
			places[kind] = 0
		}
	}
	return kept
}
