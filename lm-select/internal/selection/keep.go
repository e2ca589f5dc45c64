package selection

import (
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
	histogram := map[difference]int{}
	candidates := 0
	saved, err := m.save(text, func(d difference) {
		if d != blank {
			histogram[d]++
			candidates++
		}
	})
	if err != nil {
		return err
	}
	defer saved.Close()
	differences, err := saved.Rewind()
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
	for l, err := range text.lines {
		if err != nil {
			return err
		}
		d, err := readDifference(differences)
		if err == io.EOF {
			return errChanged
		}
		if err != nil {
			return err
		}
		if d == c.limit {
			c.ties--
		}
		if err := out.line(l, d, d < c.limit || d == c.limit && c.ties >= 0); err != nil {
			return err
		}
	}
	if _, err := readDifference(differences); err == nil {
		return errChanged
	}
	return nil
}
