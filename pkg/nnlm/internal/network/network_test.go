package network

import (
	"math/rand/v2"
	"testing"
)

func TestWeightCountsOfThePaper(t *testing.T) {
	for want, shape := range map[int]Shape{
		914_905:   {Order: 3, Projection: 224, Hidden: []int{200}, Inputs: 4105, Outputs: 4105},
		2_266_803: {Order: 6, Projection: 256, Hidden: []int{200}, Inputs: 10003, Outputs: 10003},
	} {
		n, stored := New(shape), 0
		for _, layer := range n.Layers {
			stored += len(layer.Weights.Data) + len(layer.Bias)
		}
		if counted := n.Shape().Weights(); stored != want || counted != want {
			t.Errorf("%+v: %d weights stored and %d counted, want %d", shape, stored, counted, want)
		}
	}
}

func TestNGramSetNumbersLikeAMap(t *testing.T) {
	var set NGramSet
	set.Reset(3)
	want, random := map[[3]int32]int32{}, rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		ngram := [3]int32{random.Int32N(20), random.Int32N(20), random.Int32N(20)}
		if _, seen := want[ngram]; !seen {
			want[ngram] = int32(len(want))
		}
		if got := set.Add(ngram[:]); got != want[ngram] || [3]int32(set.At(int(got))) != ngram {
			t.Fatalf("%v is number %d, want %d", ngram, got, want[ngram])
		}
	}
}

func TestACrowdedCacheForgetsButNeverLies(t *testing.T) {
	c := &cache{width: 2, entries: make([]int32, 60)}
	if _, found := c.get([]int32{0, 0}); found {
		t.Fatal("an empty cache had the context of zeros")
	}
	hits, random := 0, rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		context := []int32{random.Int32N(8), random.Int32N(8)}
		want := float32(8*context[0] + context[1])
		got, found := c.get(context)
		if !found {
			c.put(context, want)
			continue
		}
		hits++
		if got != want {
			t.Fatalf("%v gave %v", context, got)
		}
	}
	if hits < 400 || hits > 800 {
		t.Errorf("%d hits in 2000, with room for 20 of 64 contexts", hits)
	}
}
