// Package prefix merges sequences that begin alike, so that a model that reads
// from left to right evaluates each distinct beginning once.
package prefix

// Root is the parent of the nodes that start a sequence.
const Root = -1

// A Node is a beginning: that of its parent, and one more symbol.
type Node struct {
	Parent, Symbol int32
	Depth          int32 // how many symbols come before this one
}

// A Tree numbers its nodes from 0, each after its parent. The zero value is empty.
type Tree struct {
	Nodes []Node

	children map[uint64]int32 // by parent and symbol
	levels   [][]int32
}

// Reset empties t and keeps its memory.
func (t *Tree) Reset() {
	t.Nodes = t.Nodes[:0]
	clear(t.children)
}

// Child returns the node that continues parent with a symbol, and adds it if it is new.
func (t *Tree) Child(parent, symbol int32) int32 {
	key := uint64(uint32(parent))<<32 | uint64(uint32(symbol))
	if child, found := t.children[key]; found {
		return child
	}
	if t.children == nil {
		t.children = map[uint64]int32{}
	}
	node := Node{Parent: parent, Symbol: symbol}
	if parent != Root {
		node.Depth = t.Nodes[parent].Depth + 1
	}
	child := int32(len(t.Nodes))
	t.Nodes = append(t.Nodes, node)
	t.children[key] = child
	return child
}

// Levels returns the nodes of each depth, which can be evaluated together. They are valid until the next call.
func (t *Tree) Levels() [][]int32 {
	depths := 0
	for i, node := range t.Nodes {
		if int(node.Depth) == depths {
			if depths == len(t.levels) {
				t.levels = append(t.levels, nil)
			}
			t.levels[depths] = t.levels[depths][:0]
			depths++
		}
		t.levels[node.Depth] = append(t.levels[node.Depth], int32(i))
	}
	return t.levels[:depths]
}
