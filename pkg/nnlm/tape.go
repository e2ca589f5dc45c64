package nnlm

import (
	"cmp"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/scratch"
	"github.com/shortlist-mt/shortlist/internal/store/mapped"
)

// A tape holds word ids in memory up to a number, and from then all on disk. It keeps its first error.
type tape struct {
	size, most int
	memory     []int32
	file       *scratch.File
	err        error
}

const idBytes = 4

func (t *tape) write(ids []int32) {
	t.size += len(ids)
	if t.err != nil {
		return
	}
	if t.size <= t.most {
		t.memory = append(t.memory, ids...)
		return
	}
	if t.file == nil {
		ids, t.memory = append(t.memory, ids...), nil
		t.file, t.err = scratch.New()
	}
	if t.err == nil {
		_, t.err = t.file.Write(mapped.Bytes(ids))
	}
}

// read appends to ids those from one position up to another, or as many zeros after an error.
func (t *tape) read(ids []int32, from, to int) []int32 {
	ids = slices.Grow(ids, to-from)
	room := ids[len(ids):][:to-from]
	switch {
	case t.err != nil:
		clear(room)
	case t.file == nil:
		copy(room, t.memory[from:to])
	default:
		flushErr := t.file.Flush()
		_, err := t.file.ReadAt(mapped.Bytes(room), idBytes*int64(from))
		t.err = cmp.Or(flushErr, err)
	}
	return ids[:len(ids)+len(room)]
}
