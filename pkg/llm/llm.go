// Package llm scores sentences with a pretrained transformer: GPT-2 or one of
// the Llama family, in the files of Hugging Face's transformers.
package llm

import (
	"cmp"
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/pkg/llm/internal/bpe"
	"github.com/shortlist-mt/shortlist/pkg/llm/internal/hub"
	"github.com/shortlist-mt/shortlist/pkg/llm/internal/transformer"
)

// A Precision says how the weights are held and multiplied.
type Precision string

// The precisions.
const (
	Float32 Precision = "float32"
	Int8    Precision = "int8" // in blocks, with a scale for each
)

// Options says how to score. With the zero value, the text is scored as it stands, in float32.
type Options struct {
	Precision Precision

	// Prompt comes before each sentence, and is not scored. In it, {source} stands for the sentence's source.
	// A space comes between the two, unless the prompt ends with a new line.
	Prompt string

	// These change a private copy of each sentence and its source, but not the rest of the prompt.
	Lowercase  bool
	Detokenize bool   // undo Moses' tokenisation
	Language   string // for Detokenize; English by default
}

// Check reports an option that no model can take.
func (o Options) Check() error {
	if o.Precision != "" && o.Precision != Float32 && o.Precision != Int8 {
		return fmt.Errorf("the precision must be float32 or int8, not %q", o.Precision)
	}
	return nil
}

// A Model is an [lm.Model]. A word's score is the sum over its tokens, and no word is unknown.
type Model struct {
	options   Options
	tokenizer *bpe.Tokenizer
	tensors   *hub.Tensors
	network   *transformer.Model
	context   *transformer.Context // the start token, and the prompt up to any source
}

// Open reads a model from a folder or, by its name, from the user's Hugging Face cache. It downloads nothing.
func Open(model string, o Options) (*Model, error) {
	if err := cmp.Or(o.Check(), kernel.Check()); err != nil {
		return nil, err
	}
	folder, err := hub.Find(model)
	if err != nil {
		return nil, err
	}
	config, err := transformer.ReadConfig(folder)
	if err != nil {
		return nil, err
	}
	m := &Model{options: o}
	m.tokenizer, err = bpe.Read(folder)
	if err != nil {
		return nil, err
	}
	if m.tokenizer.Size > config.Vocabulary {
		return nil, fmt.Errorf("%s: tokenizer.json has %d tokens, but vocab_size is %d; use the model's own tokenizer",
			folder.Path, m.tokenizer.Size, config.Vocabulary)
	}
	m.tensors, err = folder.OpenTensors()
	if err != nil {
		return nil, err
	}
	if err := m.load(config); err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}

// sample shows int8 how large each layer's inputs are. Any ordinary text would do.
const sample = `The committee met on Tuesday, 14 March, and agreed that prices had risen by 3.5% since last year. ` +
	`"Why didn't you tell me?" she asked. he walked slowly down to the river and looked at the old house ` +
	`where they used to live but nobody was there so i would like to know what time it leaves in the morning`

func (m *Model) load(config transformer.Config) (err error) {
	m.network, err = transformer.New(config, m.tensors)
	if err != nil {
		return err
	}
	fixed, _, err := m.encode([]int32{m.tokenizer.Start}, m.options.fixedPrompt())
	if err != nil {
		return fmt.Errorf("the prompt %w", err)
	}
	if m.options.Precision == Int8 {
		tokens, _ := m.tokenizer.Encode(sample)
		m.context, err = m.network.LoadInt8(m.tokenizer.Start, appendIDs(nil, tokens))
	} else {
		m.context, err = m.network.Load(m.tokenizer.Start)
	}
	if err != nil {
		return err
	}
	m.context, err = m.network.Extend(m.context, fixed)
	return err
}

// Close closes the model's files.
func (m *Model) Close() error { return m.tensors.Close() }

// Normalized reports true: the scores are log probabilities.
func (m *Model) Normalized() bool { return true }
