package outside

import (
	"crypto/sha256"
	"strings"
)

// remembered is how many questions are kept from earlier lists, to bound the memory.
const remembered = 200_000

// questions numbers the distinct lines that the command is sent.
type questions struct {
	count   int64
	unsent  []byte // the new lines of the latest list
	numbers map[digest]int64
}

type digest [16]byte

func (q *questions) beginList() {
	q.unsent = q.unsent[:0]
	if q.numbers == nil || len(q.numbers) > remembered {
		q.numbers = map[digest]int64{}
	}
}

// add returns the number, from 0, of the line that has these fields between tabs.
func (q *questions) add(fields []string) int64 {
	start := len(q.unsent)
	for _, field := range fields {
		q.unsent = append(append(q.unsent, strings.Map(inField, field)...), '\t')
	}
	q.unsent[len(q.unsent)-1] = '\n'
	sum := sha256.Sum256(q.unsent[start:])
	key := digest(sum[:])
	if number, known := q.numbers[key]; known {
		q.unsent = q.unsent[:start]
		return number
	}
	q.numbers[key] = q.count
	q.count++
	return q.count - 1
}

// inField makes a space of all that some reader takes for the end of a field or a line: those of Python's
// splitlines, and C's end of a string.
func inField(r rune) rune {
	switch r {
	case 0, '\t', '\n', '\v', '\f', '\r', 0x1c, 0x1d, 0x1e, 0x85, 0x2028, 0x2029:
		return ' '
	}
	return r
}
