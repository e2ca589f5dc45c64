package llm

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/approx"
	"github.com/shortlist-mt/shortlist/pkg/llm/internal/hub"
	"github.com/shortlist-mt/shortlist/pkg/lm"
)

var families = []string{"gpt2", "llama", "qwen2"}

// A peerCase is what tokenizers and transformers gave; testdata/make.py asked them.
type peerCase struct {
	Model, Prompt, Source string
	Change                map[string]any // to config.json
	Answers               []struct {
		Text  string
		IDs   []int32
		Words []float64
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readJSON[T any](path string) (value T) {
	err := json.Unmarshal(must(os.ReadFile(path)), &value)
	return must(value, err)
}

// changed returns a copy of a tiny model, with some keys of one file replaced.
func changed(t *testing.T, family, file string, change map[string]any) string {
	folder := t.TempDir()
	path := filepath.Join(folder, file)
	if err := os.CopyFS(folder, os.DirFS("testdata/"+family)); err != nil {
		t.Fatal(err)
	}
	settings := readJSON[map[string]any](path)
	for key, value := range change {
		object, merges := value.(map[string]any)
		if old, found := settings[key].(map[string]any); found && merges {
			maps.Copy(old, object)
		} else {
			settings[key] = value
		}
	}
	if err := os.WriteFile(path, must(json.Marshal(settings)), 0o666); err != nil {
		t.Fatal(err)
	}
	return folder
}

func open(t *testing.T, model string, o Options) *Model {
	t.Helper()
	m, err := Open(model, o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { m.Close() })
	return m
}

func (c peerCase) open(t *testing.T, precision Precision) *Model {
	model := c.Model
	if slices.Contains(families, model) {
		model = changed(t, model, "config.json", c.Change)
	} else if folder, err := hub.Find(model); err != nil || !folder.Has("model.safetensors") {
		t.Skipf("needs %s in the Hugging Face cache", model)
	}
	return open(t, model, Options{Precision: precision, Prompt: c.Prompt})
}

// scores returns those of each answer's words.
func (c peerCase) scores(t *testing.T, m *Model) (all [][]float64) {
	var sentences []lm.Sentence
	for _, answer := range c.Answers {
		sentences = append(sentences, lm.Sentence{Text: answer.Text, Source: c.Source})
	}
	var scores lm.Scores
	if err := m.Score(sentences, &scores); err != nil {
		t.Fatal(err)
	}
	for i := range sentences {
		var words []float64
		for _, word := range scores.Sentence(i) {
			words = append(words, float64(word.LogProb))
		}
		all = append(all, words)
	}
	return all
}

func TestScoresAreThoseOfTransformers(t *testing.T) {
	for _, c := range readJSON[[]peerCase]("testdata/expected.json") {
		t.Run(fmt.Sprint(c.Model, c.Change, c.Prompt), func(t *testing.T) {
			m := c.open(t, Float32)
			for i, got := range c.scores(t, m) {
				want := c.Answers[i]
				ids := appendIDs(nil, must(m.tokenizer.Encode(following(c.Prompt, want.Text))))
				if !slices.Equal(ids, want.IDs) {
					t.Errorf("%q has the ids %v, want %v", want.Text, ids, want.IDs)
				}
				if !approx.EqualSlices(got, want.Words, 1e-3) {
					t.Errorf("%q scores %v, want %v", want.Text, got, want.Words)
				}
			}
		})
	}
}

func TestInt8IsNear(t *testing.T) {
	for _, c := range readJSON[[]peerCase]("testdata/expected.json") {
		if len(c.Change) > 0 || c.Prompt != "" {
			continue
		}
		t.Run(c.Model, func(t *testing.T) {
			distance, tokens := 0.0, 0
			for i, words := range c.scores(t, c.open(t, Int8)) {
				for j, got := range words {
					distance += math.Abs(got - c.Answers[i].Words[j])
				}
				tokens += len(c.Answers[i].IDs) + 1
			}
			if mean := distance / float64(tokens); !approx.Equal(mean, 0, 0.05) || mean < 1e-4 {
				t.Errorf("the scores are off by %g a token", mean)
			}
		})
	}
}

// There are enough nodes for several passes, each of several chunks.
func TestScoresDoNotDependOnBatchOrThreads(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("the cat sat on a mat you sure")
	sentences := make([]lm.Sentence, 700)
	for i := range sentences {
		sentences[i].Source = words[i/100]
		for range random.IntN(16) {
			sentences[i].Text += words[random.IntN(len(words))] + " "
		}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, family := range families[:2] {
		for _, precision := range []Precision{Float32, Int8} {
			options := Options{Precision: precision, Prompt: "the {source}:"}
			var together, alone lm.Scores
			runtime.GOMAXPROCS(3)
			err := open(t, "testdata/"+family, options).Score(sentences, &together)
			runtime.GOMAXPROCS(1)
			m := open(t, "testdata/"+family, options)
			for i := 0; i < len(sentences); i += 7 {
				if err := errors.Join(err, m.Score(sentences[i:i+1], &alone)); err != nil {
					t.Fatal(err)
				}
				if !slices.Equal(alone.Words, together.Sentence(i)) {
					t.Fatalf("%s, %s: %v alone, but %v in a batch", family, precision, alone.Words, together.Sentence(i))
				}
			}
		}
	}
}

func TestTextIsPrepared(t *testing.T) {
	prepared := open(t, "testdata/llama", Options{Lowercase: true, Detokenize: true, Prompt: "The cat  "})
	plain := open(t, "testdata/llama", Options{Prompt: "The cat"})
	got := must(lm.ScoreTexts(prepared, "I &apos;M SURE , you ?"))[0]
	want := must(lm.ScoreTexts(plain, "i'm sure, you?"))[0]
	if !slices.Equal(got, want) || len(got) != 4 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLengthIsRefusedNeverCut(t *testing.T) {
	const room = 79 // the start token takes one position, and the end none
	m := open(t, "testdata/llama", Options{})
	if _, err := lm.ScoreTexts(m, strings.Repeat("~", room)); err != nil {
		t.Error(err)
	}
	for _, length := range []int{room + 1, 1 << 24} {
		_, err := lm.ScoreTexts(m, "short", strings.Repeat("~", length))
		refusal, ok := errors.AsType[*lm.SentenceError](err)
		if !ok || refusal.Index != 1 || !strings.Contains(err.Error(), "room for 79") {
			t.Errorf("%d tokens: %v", length, err)
		}
	}
	_, err := Open("testdata/llama", Options{Prompt: strings.Repeat("~", room+1)})
	if err == nil || !strings.Contains(err.Error(), "the prompt has 80 tokens") {
		t.Errorf("a long prompt: %v", err)
	}
}
