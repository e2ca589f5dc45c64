package nnlm

import (
	"math"

	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/learn"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A section is as much of the text as is in memory at once, and an epoch shuffles one after
// another. A long text's blocks are dealt out to them in turn, so each is a sample of the whole.
type section struct {
	learn.Text
	parts parts
}

const defaultSectionWords, blocksPerSection = 1 << 23, 2048

func (t *text) sections() int {
	words := max(t.tape.size, t.parts.weightedSize())
	return min(int(math.Ceil(float64(words)/float64(t.tape.most))), len(t.blocks))
}

// sectionParts returns where the corpora lie in section k.
func (t *text) sectionParts(k int) parts {
	sizes := make([]int, len(t.parts))
	for i, sections := k, t.sections(); i < len(t.blocks); i += sections {
		sizes[t.blocks[i].corpus] += t.blocks[i].to - t.blocks[i].from
	}
	var all parts
	from := 1
	for i, size := range sizes {
		all = append(all, part{from, from + size, t.parts[i].Weight})
		from += size
	}
	return all
}

// load makes s section k.
func (t *text) load(s *section, k int) error {
	s.parts, s.Source = t.sectionParts(k), t.source
	s.Words = append(s.Words[:0], network.Boundary)
	s.Anchors = append(s.Anchors[:0], 0)
	for i, sections := k, t.sections(); i < len(t.blocks); i += sections {
		b := t.blocks[i]
		s.Words = t.appendBlock(s.Words, b)
		if t.anchors != nil {
			s.Anchors = append(s.Anchors, t.anchors[b.from:b.to]...)
		}
	}
	return t.tape.err
}

// steps returns how many batches section k fills.
func (t *text) steps(k, batch int) int { return (t.sectionParts(k).weightedSize() + batch - 1) / batch }
