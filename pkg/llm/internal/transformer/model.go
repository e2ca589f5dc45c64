// Package transformer evaluates GPT-2 and the Llama family on a prefix tree of tokens.
package transformer

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/store/safetensors"
	"github.com/shortlist-mt/shortlist/pkg/llm/internal/hub"
)

// A Model may be used by several goroutines at once.
type Model struct {
	Config

	// Few rows of these are needed, so they stay in their files.
	tokenEmbeddings, positionEmbeddings, outputEmbeddings safetensors.Floats

	blocks    []block
	finalNorm norm
	output    linear

	scratches chan *scratch // one for each thread
	passes    sync.Pool
}

type block struct {
	attentionNorm norm
	query         linear // gives the queries, the keys and the values
	merge         linear

	feedForwardNorm norm
	expand          linear // in a gated layer, gives the gates and then what they multiply
	contract        linear
}

// New finds a model's tensors and checks their shapes. Call [Model.Load] or [Model.LoadInt8] next.
func New(c Config, tensors *hub.Tensors) (*Model, error) {
	m := &Model{Config: c, scratches: make(chan *scratch, parallel.Threads())}
	for range cap(m.scratches) {
		m.scratches <- new(scratch)
	}
	m.passes.New = func() any { return &pass{Model: m, multiply: (*linear).apply} }

	f := finder{Config: c, tensors: tensors}
	if c.gpt2 {
		f.findGPT2(m)
	} else {
		f.findLlama(m)
	}
	m.outputEmbeddings = m.tokenEmbeddings
	f.prefix = ""
	if !c.tied || tensors.Has("lm_head.weight") {
		m.outputEmbeddings = f.tensor("lm_head.weight", c.Vocabulary, c.width)
	}
	m.output = linear{inputs: c.width, parts: []part{{m.outputEmbeddings, c.Vocabulary}}}
	m.output.bias = make([]float32, c.Vocabulary)
	return m, f.err
}

// A finder looks up tensors, until the first error.
type finder struct {
	Config
	tensors *hub.Tensors
	prefix  string
	err     error
}

func (f *finder) findGPT2(m *Model) {
	if !f.tensors.Has("wte.weight") {
		f.prefix = "transformer."
	}
	m.tokenEmbeddings = f.tensor("wte.weight", f.Vocabulary, f.width)
	m.positionEmbeddings = f.tensor("wpe.weight", f.Positions, f.width)
	m.finalNorm = f.norm("ln_f")
	for i := 0; i < f.layers && f.err == nil; i++ {
		h := fmt.Sprintf("h.%d.", i)
		m.blocks = append(m.blocks, block{
			attentionNorm:   f.norm(h + "ln_1"),
			query:           f.linear(f.width, true, named{h + "attn.c_attn", 3 * f.width}),
			merge:           f.linear(f.width, true, named{h + "attn.c_proj", f.width}),
			feedForwardNorm: f.norm(h + "ln_2"),
			expand:          f.linear(f.width, true, named{h + "mlp.c_fc", f.inner}),
			contract:        f.linear(f.inner, true, named{h + "mlp.c_proj", f.width}),
		})
	}
}

func (f *finder) findLlama(m *Model) {
	if !f.tensors.Has("embed_tokens.weight") {
		f.prefix = "model."
	}
	m.tokenEmbeddings = f.tensor("embed_tokens.weight", f.Vocabulary, f.width)
	m.finalNorm = f.norm("norm")
	queries, keys := f.heads*f.headWidth, f.groups*f.headWidth
	for i := 0; i < f.layers && f.err == nil; i++ {
		h := fmt.Sprintf("layers.%d.", i)
		m.blocks = append(m.blocks, block{
			attentionNorm: f.norm(h + "input_layernorm"),
			query: f.linear(f.width, f.queryBias, named{h + "self_attn.q_proj", queries},
				named{h + "self_attn.k_proj", keys}, named{h + "self_attn.v_proj", keys}),
			merge:           f.linear(queries, f.mergeBias, named{h + "self_attn.o_proj", f.width}),
			feedForwardNorm: f.norm(h + "post_attention_layernorm"),
			expand: f.linear(f.width, f.feedForwardBias,
				named{h + "mlp.gate_proj", f.inner}, named{h + "mlp.up_proj", f.inner}),
			contract: f.linear(f.inner, f.feedForwardBias, named{h + "mlp.down_proj", f.width}),
		})
	}
}

func (f *finder) tensor(name string, shape ...int) safetensors.Floats {
	tensor, err := f.tensors.Floats(f.prefix+name, shape...)
	f.err = cmp.Or(f.err, err)
	return tensor
}

// vector reads a tensor, or gives zeros for one that the model does without.
func (f *finder) vector(name string, length int, stored bool) []float32 {
	var tensor safetensors.Floats
	if stored {
		tensor = f.tensor(name, length)
	}
	if f.err != nil {
		return nil
	}
	values := make([]float32, length)
	if stored {
		f.err = tensor.Read(values, 0)
	}
	return values
}

func (f *finder) norm(name string) norm {
	n := norm{gain: f.vector(name+".weight", f.width, true), epsilon: f.epsilon}
	if f.gpt2 {
		n.bias = f.vector(name+".bias", f.width, true)
		n.ones = ones(len(n.bias))
	}
	return n
}

type named struct {
	name    string
	outputs int
}

// linear makes one layer of several that have the same input.
func (f *finder) linear(inputs int, biased bool, layers ...named) linear {
	l := linear{inputs: inputs, transposed: f.gpt2}
	for _, layer := range layers {
		shape := []int{layer.outputs, inputs}
		if l.transposed {
			shape = []int{inputs, layer.outputs}
		}
		l.parts = append(l.parts, part{f.tensor(layer.name+".weight", shape...), layer.outputs})
		l.bias = append(l.bias, f.vector(layer.name+".bias", layer.outputs, biased)...)
	}
	return l
}
