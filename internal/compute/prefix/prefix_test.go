package prefix

import (
	"fmt"
	"testing"
)

func TestSequencesShareTheirBeginnings(t *testing.T) {
	var tree Tree
	for _, c := range []struct {
		sequences    []string
		ends, levels string
	}{
		{[]string{"cat", "car", "at", "ca", "cart"}, "[2 3 5 1 6]", "[[0 4] [1 5] [2 3] [6]]"},
		{[]string{"at", "", "a"}, "[1 -1 0]", "[[0] [1]]"},
	} {
		tree.Reset()
		var ends []int32
		for _, sequence := range c.sequences {
			node := int32(Root)
			for _, symbol := range sequence {
				node = tree.Child(node, symbol)
			}
			ends = append(ends, node)
		}
		if fmt.Sprint(ends) != c.ends || fmt.Sprint(tree.Levels()) != c.levels {
			t.Errorf("%q end at %v, in the levels %v", c.sequences, ends, tree.Levels())
		}
	}
}
