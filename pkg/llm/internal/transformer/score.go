package transformer

import (
	"slices"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/internal/compute/prefix"
)

// A Context is what is known of some tokens that most sequences begin with.
type Context struct {
	tokens     []int32
	keysValues []kernel.Matrix // [layer][token][keys, values]
	x          kernel.Matrix   // [token][width]
}

// Extend returns the context of some tokens, which begin with those of c.
func (m *Model) Extend(c *Context, tokens []int32) (*Context, error) {
	p := m.passes.Get().(*pass)
	defer m.passes.Put(p)
	return p.extend(c, tokens, len(tokens))
}

// extend evaluates the tokens, and returns the context of the first few.
func (p *pass) extend(c *Context, tokens []int32, kept int) (*Context, error) {
	head := func(m kernel.Matrix) kernel.Matrix {
		rows := kernel.Dense(kept, m.Cols)
		rows.CopyFrom(m)
		return rows
	}
	p.begin(c)
	p.insert(nil, tokens)
	extended := &Context{tokens: tokens[:kept]}
	err := p.forward(func(layer kernel.Matrix) { extended.keysValues = append(extended.keysValues, head(layer)) })
	extended.x = head(p.x)
	return extended, err
}

func (p *pass) begin(c *Context) {
	p.context = c
	p.tree.Reset()
	p.insert(nil, c.tokens)
}

// insert adds tokens to the tree, and appends their nodes to path.
func (p *pass) insert(path, tokens []int32) []int32 {
	node := int32(prefix.Root)
	for _, token := range tokens {
		node = p.tree.Child(node, token)
		path = append(path, node)
	}
	return path
}

// A Sequence asks for the log probabilities of its last tokens, as many as LogProbs has room for.
type Sequence struct {
	Tokens   []int32
	LogProbs []float32
}

// A question is a token that may follow a node.
type question struct {
	node, token int32
	answer      *float32
}

// passNodes bounds the memory of a pass. The sequences are sorted, so two passes share just one branch.
const passNodes = 4096

// Score answers the sequences, and reorders them.
func (m *Model) Score(c *Context, sequences []Sequence) error {
	p := m.passes.Get().(*pass)
	defer m.passes.Put(p)
	slices.SortFunc(sequences, func(a, b Sequence) int { return slices.Compare(a.Tokens, b.Tokens) })
	var path []int32
	for len(sequences) > 0 {
		p.begin(c)
		var questions []question
		for ; len(sequences) > 0 && len(p.tree.Nodes) < len(c.tokens)+passNodes; sequences = sequences[1:] {
			s := sequences[0]
			path = p.insert(path[:0], s.Tokens[:len(s.Tokens)-1])
			first := len(s.Tokens) - len(s.LogProbs)
			for i := range s.LogProbs {
				questions = append(questions, question{path[first+i-1], s.Tokens[first+i], &s.LogProbs[i]})
			}
		}
		if err := p.forward(nil); err != nil {
			return err
		}
		if err := p.answer(questions); err != nil {
			return err
		}
	}
	return nil
}

// answer finds the softmax's denominator for each node that is asked about, and each token's own logit in float32.
func (p *pass) answer(questions []question) error {
	p.finalNorm.apply(p.x, p.x)
	var asked []int
	places := make([]int, len(p.tree.Nodes)) // in asked, from 1
	for _, q := range questions {
		if places[q.node] == 0 {
			asked = append(asked, int(q.node))
			places[q.node] = len(asked)
		}
	}
	logZ := make([]float32, len(asked))
	p.eachChunk(0, len(asked), func(s *scratch, from, to int) {
		s.narrow.Resize(to-from, p.width)
		for i, node := range asked[from:to] {
			copy(s.narrow.Row(i), p.x.Row(node))
		}
		p.output.logSumExp(logZ[from:to], s.narrow)
	})
	embedding := make([]float32, p.width)
	for _, q := range questions {
		if err := p.outputEmbeddings.Read(embedding, int(q.token)*p.width); err != nil {
			return err
		}
		logit := kernel.Dot(p.x.Row(int(q.node)), embedding)
		*q.answer = min(logit-logZ[places[q.node]-1], 0) // rounding can take a certain token past 1
	}
	return nil
}
