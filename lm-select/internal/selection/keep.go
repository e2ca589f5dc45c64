package selection

import (
	"encoding/binary"
	"errors"
	"io"
	"maps"
	"slices"
)

// KeepBelow writes the lines whose difference, in nats a word, is at most
// threshold. It reads the text once.
func (m *Models) KeepBelow(text Text, threshold float64, out *Writer) error {
	limit := newDifference(threshold)
	return m.each(text, func(l line, d difference) error { return out.line(l, d, d <= limit) })
}

// KeepBest writes the lines of the lowest difference, in their own order, and
// of equals the first. Given how many lines have words, count says how many to
// keep. It reads the text twice, and meanwhile has the differences on disk.
func (m *Models) KeepBest(text Text, count func(candidates int) int, out *Writer) error {
	saved, err := newSpool()
	if err != nil {
		return err
	}
	defer saved.Close()
	histogram := map[difference]int{}
	candidates := 0
	err = m.each(text, func(_ line, d difference) error {
		if d != blank {
			histogram[d]++
			candidates++
		}
		saved.Write(binary.LittleEndian.AppendUint32(saved.AvailableBuffer(), uint32(d)))
		return nil
	})
	if err != nil {
		return err
	}
	differences, err := saved.rewind()
	if err != nil {
		return err
	}
	return cutAt(histogram, count(candidates)).write(text, differences, out)
}

// A cut admits the differences below limit, and so many equal to it.
type cut struct {
	limit difference
	ties  int
}

func cutAt(histogram map[difference]int, count int) cut {
	for _, d := range slices.Sorted(maps.Keys(histogram)) {
		if count <= histogram[d] {
			return cut{d, count}
		}
		count -= histogram[d]
	}
	return cut{limit: blank}
}

var errChanged = errors.New("the general text changed while it was being read; run again when it is complete")

func (c cut) write(text Text, differences io.Reader, out *Writer) error {
	saved := make([]byte, 4)
	for l, err := range text.lines {
		if err != nil {
			return err
		}
		_, err = io.ReadFull(differences, saved)
		if err == io.EOF {
			return errChanged
		}
		if err != nil {
			return spoolError(err)
		}
		d := difference(binary.LittleEndian.Uint32(saved))
		if d == c.limit {
			c.ties--
		}
		if err := out.line(l, d, d < c.limit || d == c.limit && c.ties >= 0); err != nil {
			return err
		}
	}
	unread, _ := differences.Read(saved)
	if unread > 0 {
		return errChanged
	}
	return nil
}
