package llm

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestWhatIsNotImplementedIsRefusedByName(t *testing.T) {
	const config, tokenizer = "config.json", "tokenizer.json"
	for _, c := range []struct{ family, file, change, want string }{
		{"gpt2", config, `{"model_type":"bert"}`, "model_type is bert"},
		{"gpt2", config, `{"architectures":["GPT2ForTokenClassification"]}`, "architectures is GPT2For"},
		{"gpt2", config, `{"activation_function":"gelu"}`, "activation_function is gelu,"},
		{"gpt2", config, `{"pruned_heads":{"0":[1]}}`, "pruned_heads is"},
		{"gpt2", config, `{"n_head":0}`, "n_head must be from 1"},
		{"gpt2", config, `{"n_head":5}`, "n_head must divide"},
		{"gpt2", config, `{"n_layer":"two"}`, "expected a finite number"},
		{"gpt2", config, `{"n_layer":16000000}`, `no tensor "transformer.h.2.ln_1.weight"`},
		{"gpt2", config, `{"n_embd":16000000}`, "has the shape [350 32], not [350 16000000]"},
		{"gpt2", config, `{"tie_word_embeddings":false}`, `no tensor "lm_head.weight"`},
		{"gpt2", config, `{"vocab_size":300}`, "vocab_size is 300"},
		{"gpt2", config, `{"eos_token_id":null}`, "no end token"},
		{"gpt2", config, `{"eos_token_id":[9000]}`, "eos_token_id 9000 is not in"},
		{"llama", config, `{"rope_parameters":{"rope_type":"yarn"}}`, "rope_parameters is of type yarn"},
		{"llama", config, `{"rope_scaling":{"type":"dynamic","factor":2}}`, "rope_scaling is of type dynamic"},
		{"llama", config, `{"rope_scaling":{"type":"linear"}}`, "factor must be"},
		{"llama", config, `{"partial_rotary_factor":0.5}`, "partial_rotary_factor is 0.5"},
		{"llama", config, `{"quantization_config":{"bits":4}}`, "quantization_config is"},
		{"llama", config, `{"auto_map":{"AutoModel":"mine.Model"}}`, "auto_map is"},
		{"llama", config, `{"is_causal":false}`, "is_causal is false"},
		{"llama", config, `{"num_key_value_heads":3}`, "num_key_value_heads must divide"},
		{"qwen2", config, `{"layer_types":["sliding_attention"]}`, "layer_types is sliding_attention"},
		{"qwen2", config, `{"layer_types":null,"use_sliding_window":true,"max_window_layers":1}`, "use_sliding_window"},
		{"llama", "model.safetensors.index.json", `{"weight_map":{"x":"../y"}}`, "outside the model's folder"},
		{"llama", "model.safetensors.index.json", `{"weight_map":{"x":"y"}}`, "the model has no y"},
		{"llama", "tokenizer_config.json", `{"bos_token":{"content":"<none>"}}`, `bos_token "<none>" is not in`},
		{"llama", "tokenizer_config.json", `{"add_prefix_space":true}`, "add_prefix_space is"},
		{"llama", tokenizer, `{"model":{"type":"Unigram"}}`, "model is Unigram"},
		{"llama", tokenizer, `{"model":{"byte_fallback":true}}`, "byte_fallback is true"},
		{"llama", tokenizer, `{"model":{"dropout":0.1}}`, "dropout is 0.1"},
		{"llama", tokenizer, `{"model":{"merges":["no such"]}}`, "does not fit the vocabulary"},
		{"gpt2", tokenizer, `{"model":{"unk_token":"<|start|>"}}`, "unk_token is"},
		{"llama", tokenizer, `{"normalizer":{"type":"Lowercase"}}`, "normalizer is Lowercase"},
		{"llama", tokenizer, `{"pre_tokenizer":null}`, "pre_tokenizer is not ByteLevel"},
		{"llama", tokenizer, `{"pre_tokenizer":{"type":"Metaspace"}}`, "pre_tokenizer is Metaspace"},
		{"llama", tokenizer, `{"pre_tokenizer":{"type":"Split","behavior":"Removed"}}`, "behavior is Removed"},
		{"llama", tokenizer, `{"pre_tokenizer":{"type":"Split","behavior":"Isolated","pattern":{"Regex":"[a&&b]"}}}`,
			"pattern is [a&&b]"},
		{"llama", tokenizer, `{"added_tokens":[{"id":341,"content":"<x>","lstrip":true}]}`, "lstrip is set for <x>"},
	} {
		var change map[string]any
		if err := json.Unmarshal([]byte(c.change), &change); err != nil {
			t.Fatal(err)
		}
		_, err := Open(changed(t, c.family, c.file, change), Options{})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %s: got %v, want %s", c.family, c.change, err, c.want)
		}
	}
}
