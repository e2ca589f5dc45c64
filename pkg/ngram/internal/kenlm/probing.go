package kenlm

// probing has an array of unigrams, and a hash table for each higher order. Its keys
// are the hashes of whole n-grams, so it cannot tell which n-grams it has.
type probing struct {
	unigrams     []byte // each a log probability, a back-off weight, and perhaps a rest cost
	unigramBytes uint64
	tables       []table
}

// A table's entries are a key of 8 bytes, which is 0 where there is none, and then values as for a unigram.
// The highest order has a log probability alone. Collisions go on to the next bucket.
type table struct {
	data                []byte
	buckets, entryBytes uint64
}

func readProbing(in *cursor, h header, counts []uint64) *probing {
	readTable := func(entries, entryBytes uint64) table {
		buckets := max(entries+1, uint64(h.Multiplier*float32(entries)))
		return table{in.take(buckets * entryBytes), buckets, entryBytes}
	}
	in.take(8)
	readTable(counts[0], 12) // of the words' hashes
	p := &probing{unigramBytes: 8}
	if h.Kind == probingWithRestCosts {
		p.unigramBytes += 4
	}
	p.unigrams = in.take((counts[0] + 1) * p.unigramBytes)
	for _, count := range counts[1 : len(counts)-1] {
		p.tables = append(p.tables, readTable(count, 8+p.unigramBytes))
	}
	p.tables = append(p.tables, readTable(counts[len(counts)-1], 12))
	return p
}

func (p *probing) Endings(words []uint32, backoffs []float32) Ending {
	const oldFactor, newFactor = 8978948897894561157, 17894857484156487943
	key := uint64(words[0])
	longest := Ending{Length: 1, Index: key}
	values := p.unigrams[key*p.unigramBytes:]
	for {
		longest.LogProb = logProbOf(little.Uint32(values))
		if longest.Length <= len(backoffs) {
			backoffs[longest.Length-1] = floatAt(values, 4)
		}
		if longest.Length == len(words) {
			return longest
		}
		t := &p.tables[longest.Length-1]
		key = key*oldFactor ^ uint64(words[longest.Length]+1)*newFactor
		bucket, found := t.find(key)
		if !found {
			return longest
		}
		values = t.data[bucket*t.entryBytes+8:]
		longest.Length++
		longest.Index = bucket
	}
}

func (t *table) find(key uint64) (bucket uint64, found bool) {
	bucket = key % t.buckets
	for range t.buckets { // a damaged table may have no empty one
		held := little.Uint64(t.data[bucket*t.entryBytes:])
		if held == key || held == 0 {
			return bucket, held != 0
		}
		bucket++
		if bucket == t.buckets {
			bucket = 0
		}
	}
	return 0, false
}
