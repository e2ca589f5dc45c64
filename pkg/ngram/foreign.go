package ngram

import (
	"errors"
	"io"
	"iter"
	"math"
	"slices"
	"sync"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/arpa"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/kenlm"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"
)

// A foreign is one of KenLM's binary models, which is queried as it lies.
type foreign struct {
	*kenlm.Model
	ids []uint32 // KenLM's, for each of ours
}

func loadKenLM(data []byte) (*Model, error) {
	model, err := kenlm.Load(data)
	if err != nil {
		return nil, err
	}
	f := &foreign{model, make([]uint32, len(corpus.Markers))}
	vocab := slices.Clone(corpus.Markers)
	for id, word := range model.Words {
		if marker := slices.Index(corpus.Markers, word); marker >= 0 {
			f.ids[marker] = uint32(id)
		} else {
			vocab, f.ids = append(vocab, word), append(f.ids, uint32(id))
		}
	}
	m, err := newModel(&trie.Trie{Vocab: vocab}, nil)
	m.foreign, m.order = f, len(model.Counts)
	return m, err
}

// fill sets the logProbs of a batch. An n-gram's context comes before it there, and leaves it its back-off weights.
func (f *foreign) fill(b *batch) {
	contexts := b.order - 1
	b.backoffs = buffer.Resized(b.backoffs, len(b.grams)*contexts)
	clear(b.backoffs)
	words := make([]uint32, 0, b.order)
	for g := range b.grams {
		words = words[:0]
		for at := uint32(g); len(words) < b.order; at = b.grams[at].previous {
			words = append(words, f.ids[max(b.grams[at].word, corpus.Unknown)])
			if at == 0 {
				break
			}
		}
		ending := f.Endings(words, b.backoffs[g*contexts:][:contexts])
		before := b.backoffs[int(b.grams[g].previous)*contexts:][:contexts]
		b.logProbs[g] = backedOff(ending, before)
	}
}

// backedOff takes the back-off weights of the context's endings, from the shortest up.
func backedOff(ending kenlm.Ending, backoffs []float32) float64 {
	logProb := float64(ending.LogProb)
	for _, backoff := range backoffs[min(ending.Length-1, len(backoffs)):] {
		logProb += float64(backoff)
	}
	return logProb
}

// A foreignStepper has to remember the words of its states, which KenLM's structures do not tell.
type foreignStepper struct {
	*foreign
	contexts sync.Map // State → foreignContext
}

type foreignContext struct {
	words    []uint32 // newest first
	backoffs []float32
}

func (s *foreignStepper) step(state State, word WordID) (logProb float32, next State) {
	var before foreignContext
	if known, found := s.contexts.Load(state); found {
		before = known.(foreignContext)
	}
	longest := len(s.Counts) - 1
	after := foreignContext{append([]uint32{s.ids[word]}, before.words...), make([]float32, longest)}
	ending := s.Endings(after.words, after.backoffs)
	logProb = float32(backedOff(ending, before.backoffs) * math.Ln10)
	if ending.Length > longest {
		ending = s.Endings(after.words[:longest], nil)
	}
	next = State{uint32(ending.Length) | uint32(ending.Index>>32)<<8, uint32(ending.Index)}
	s.contexts.LoadOrStore(next, foreignContext{after.words[:ending.Length], after.backoffs[:ending.Length]})
	return logProb, next
}

// Listed returns a model that can be written, mixed, pruned and summed over: m itself unless it is
// one of KenLM's. A trie of KenLM's is then read into memory, and a probing model is an error.
func (m *Model) Listed() (*Model, error) {
	if m.foreign == nil {
		return m, nil
	}
	if err := m.foreign.Listable(); err != nil {
		return nil, err
	}
	in, out := io.Pipe()
	var group sync.WaitGroup
	defer group.Wait()
	defer in.Close()
	group.Go(func() { out.CloseWithError(m.foreign.writeARPA(out)) })
	return readARPA(in, "the KenLM model")
}

func (f *foreign) writeARPA(w io.Writer) error {
	var sizes []int
	for _, count := range f.Counts {
		sizes = append(sizes, int(count))
	}
	var listErr error
	err := arpa.WriteBlocks(w, sizes, func(k int) iter.Seq[arpa.Block] {
		return func(yield func(arpa.Block) bool) {
			const blockBytes = 256 << 10
			var lines []byte
			more := true
			flush := func() {
				full := lines
				more = more && yield(func(text []byte) []byte { return append(text, full...) })
				lines = nil
			}
			listErr = errors.Join(listErr, f.List(k+1, func(words []uint32, logProb, backoff float32) {
				lines = arpa.AppendEntry(lines, f.Words, words, logProb, backoff)
				if len(lines) > blockBytes {
					flush()
				}
			}))
			flush()
		}
	})
	return errors.Join(listErr, err)
}
