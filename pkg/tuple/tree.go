package tuple

import (
	"iter"
	"slices"
	"sort"
)

// A tree is a prefix tree in flat arrays, whose nodes each hold a run of items.
// Node 0 is the root, and nodes are numbered level by level.
type tree struct {
	labels   []int32 // the symbol that leads to each node
	children []int32 // those of node i are from children[i] up to children[i+1]
	items    []int32 // likewise
}

const root, noNode = 0, -1

// newTree returns the tree of the items' keys, and the items in the order in
// which it numbers them. Those with equal keys keep their order.
func newTree[Item any](items []Item, key func(Item) []int32) (t tree, ordered []Item) {
	slices.SortStableFunc(items, func(a, b Item) int { return slices.Compare(key(a), key(b)) })
	type branch struct {
		items []Item
		depth int
	}
	queue := []branch{{items, 0}}
	t.labels = []int32{0}
	for node := 0; node < len(queue); node++ {
		rest, depth := queue[node].items, queue[node].depth
		t.children = append(t.children, int32(len(queue)))
		t.items = append(t.items, int32(len(ordered)))
		for len(rest) > 0 && len(key(rest[0])) == depth {
			ordered = append(ordered, rest[0])
			rest = rest[1:]
		}
		for len(rest) > 0 {
			label := key(rest[0])[depth]
			size := sort.Search(len(rest), func(i int) bool { return key(rest[i])[depth] > label })
			t.labels = append(t.labels, label)
			queue = append(queue, branch{rest[:size], depth + 1})
			rest = rest[size:]
		}
	}
	t.children = append(t.children, int32(len(queue)))
	t.items = append(t.items, int32(len(ordered)))
	return t, ordered
}

// itemsOf yields the items of a node, or of noNode, which has none.
func (t *tree) itemsOf(node int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		if node == noNode {
			return
		}
		for item := t.items[node]; item < t.items[node+1] && yield(item); item++ {
		}
	}
}

// child returns the node that label leads to, or noNode.
func (t *tree) child(node, label int32) int32 {
	if node == noNode {
		return noNode
	}
	first := t.children[node]
	i, found := slices.BinarySearch(t.labels[first:t.children[node+1]], label)
	if !found {
		return noNode
	}
	return first + int32(i)
}

// fits reports whether the arrays are those of a tree of so many items.
func (t *tree) fits(items int) bool {
	nodes := len(t.labels)
	return nodes > 0 && areOffsets(t.children, nodes, nodes) && areOffsets(t.items, nodes, items)
}

// rows are slices of unequal length in flat arrays.
type rows[T any] struct {
	offsets []int32
	values  []T
}

func (r *rows[T]) add(row []T) {
	if r.offsets == nil {
		r.offsets = []int32{0}
	}
	r.values = append(r.values, row...)
	r.offsets = append(r.offsets, int32(len(r.values)))
}

func (r *rows[T]) at(i int32) []T { return r.values[r.offsets[i]:r.offsets[i+1]] }

func (r *rows[T]) fits(count int) bool { return areOffsets(r.offsets, count, len(r.values)) }

func areOffsets(offsets []int32, count, end int) bool {
	return len(offsets) == count+1 && offsets[0] >= 0 && slices.IsSorted(offsets) && int(offsets[count]) == end
}
