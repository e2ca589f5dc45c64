package transformer

import (
	"cmp"
	"math"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/pkg/llm/internal/hub"
)

// A Config is the shape of a model. Its defaults are those of transformers.
type Config struct {
	Vocabulary, Positions int

	gpt2                     bool // learned positions, layer norm and plain layers; else rotary, RMS norm and gated
	layers, width, inner     int
	heads, groups, headWidth int // a group of heads shares its keys and values
	epsilon                  float32
	activation               activation
	rotary                   rotary
	tied                     bool // the embeddings may serve as the output layer

	scaleByWidth, scaleByLayer            bool // what the attention's logits are divided by
	queryBias, mergeBias, feedForwardBias bool
}

// An activation is the constants of kernel.Swish.
type activation struct{ linear, cubic float32 }

var gelu = activation{2 * math.Sqrt2 / math.SqrtPi, 0.044715 * 2 * math.Sqrt2 / math.SqrtPi}

var activations = map[string]activation{
	"gelu_new": gelu, "gelu_fast": gelu, "gelu_pytorch_tanh": gelu, "silu": {1, 0}, "swish": {1, 0},
}

// ReadConfig reads a model's config.json.
func ReadConfig(folder hub.Folder) (c Config, err error) {
	err = folder.ReadJSON("config.json", func(parser *jsontext.Parser, root jsontext.Value) {
		s := settings{parser, root}
		switch kind := s.Field("model_type").Text(); kind {
		case "gpt2":
			c = s.gpt2()
		case "llama":
			c = s.llama(32000, 11008, 2048, 0)
			c.queryBias = s.flag("attention_bias", false)
			c.mergeBias = c.queryBias
			c.feedForwardBias = s.flag("mlp_bias", false)
		case "qwen2":
			c = s.llama(151936, 22016, 32768, 32)
			c.queryBias = true
			s.refuseSlidingWindow(c.layers)
		default:
			hub.Refuse(parser, "model_type", cmp.Or(kind, "missing"), "gpt2, llama or qwen2")
		}
		s.refuseExtensions()
	})
	return c, err
}

// settings is an object in config.json.
type settings struct {
	parser *jsontext.Parser
	jsontext.Value
}

func (s settings) size(name string, otherwise int) int {
	if !s.Field(name).Present() {
		return otherwise
	}
	size := s.Field(name).Count()
	if size < 1 || size > 1<<24 {
		s.parser.Failf(name, "%s must be from 1 to %d; is the file damaged?", name, 1<<24)
		return 1
	}
	return size
}

func (s settings) positive(name string, otherwise float64) float64 {
	number := otherwise
	if s.Field(name).Present() {
		number = s.Field(name).Float()
	}
	if number <= 0 {
		s.parser.Failf(name, "%s must be a number above 0; is the file damaged?", name)
	}
	return number
}

func (s settings) flag(name string, otherwise bool) bool {
	if !s.Field(name).Present() {
		return otherwise
	}
	return s.Field(name).Bool()
}

func (s settings) activation(name, otherwise string) activation {
	kind := cmp.Or(s.Field(name).Text(), otherwise)
	found, known := activations[kind]
	if !known {
		hub.Refuse(s.parser, name, kind, "gelu_new or silu")
	}
	return found
}

func (s settings) gpt2() Config {
	c := Config{
		Vocabulary:   s.size("vocab_size", 50257),
		Positions:    s.size("max_position_embeddings", s.size("n_positions", 1024)),
		layers:       s.size("num_hidden_layers", s.size("n_layer", 12)),
		width:        s.size("hidden_size", s.size("n_embd", 768)),
		heads:        s.size("num_attention_heads", s.size("n_head", 12)),
		epsilon:      float32(s.positive("layer_norm_epsilon", 1e-5)),
		activation:   s.activation("activation_function", "gelu_new"),
		tied:         s.flag("tie_word_embeddings", true),
		scaleByWidth: s.flag("scale_attn_weights", true),
		scaleByLayer: s.flag("scale_attn_by_inverse_layer_idx", false),

		gpt2: true, queryBias: true, mergeBias: true, feedForwardBias: true,
	}
	c.inner = s.size("n_inner", 4*c.width)
	c.groups, c.headWidth = c.heads, c.width/c.heads
	if c.width%c.heads != 0 {
		s.parser.Failf("n_head", "n_head must divide n_embd; is the file damaged?")
	}
	return c
}

// llama takes the defaults that differ in the family.
func (s settings) llama(vocabulary, inner, positions, groups int) Config {
	c := Config{
		Vocabulary:   s.size("vocab_size", vocabulary),
		Positions:    s.size("max_position_embeddings", positions),
		layers:       s.size("num_hidden_layers", 32),
		width:        s.size("hidden_size", 4096),
		inner:        s.size("intermediate_size", inner),
		heads:        s.size("num_attention_heads", 32),
		epsilon:      float32(s.positive("rms_norm_eps", 1e-6)),
		activation:   s.activation("hidden_act", "silu"),
		tied:         s.flag("tie_word_embeddings", false),
		scaleByWidth: true,
	}
	c.groups = s.size("num_key_value_heads", cmp.Or(groups, c.heads))
	c.headWidth = s.size("head_dim", c.width/c.heads)
	if c.heads%c.groups != 0 || c.headWidth%2 != 0 || c.headWidth == 0 {
		s.parser.Failf("num_attention_heads",
			"num_key_value_heads must divide num_attention_heads, and head_dim be even; is the file damaged?")
	}
	c.rotary = s.rotary(c.headWidth, c.Positions)
	return c
}

func (s settings) refuseSlidingWindow(layers int) {
	for kind := range s.Field("layer_types").Elements() {
		if kind.Text() != "full_attention" {
			hub.Refuse(s.parser, "layer_types", kind.Text(), "full_attention alone")
		}
	}
	fullLayers := 28
	if s.Field("max_window_layers").Present() {
		fullLayers = s.Field("max_window_layers").Count()
	}
	if s.flag("use_sliding_window", false) && !s.Field("layer_types").Present() && fullLayers < layers {
		hub.Refuse(s.parser, "use_sliding_window", true, "full attention")
	}
}

// refuseExtensions looks for the settings that make another model of one of ours.
func (s settings) refuseExtensions() {
	for architecture := range s.Field("architectures").Elements() {
		name := architecture.Text()
		if strings.Contains(name, "For") && !strings.HasSuffix(name, "ForCausalLM") {
			hub.Refuse(s.parser, "architectures", name, "the output layer of a language model")
		}
	}
	for _, name := range []string{"quantization_config", "auto_map", "pruned_heads", "add_cross_attention",
		"rope_interleaved", "per_layer_config", "transformers_weights"} {
		value := s.Field(name).Spelling()
		if value != "" && value != "{}" && value != "false" {
			hub.Refuse(s.parser, name, value, "no such setting")
		}
	}
	if !s.flag("is_causal", true) {
		hub.Refuse(s.parser, "is_causal", false, "causal attention")
	}
}
