package bpe

import (
	"math"
	"regexp"
	"strings"
	"unicode"

	"github.com/dlclark/regexp2/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/pkg/llm/internal/hub"
)

// A reader fills a tokenizer from tokenizer.json.
type reader struct {
	*Tokenizer
	parser    *jsontext.Parser
	ids       map[string]int32 // by a token's spelling in the file
	byteLevel bool             // that pre-tokeniser has been read
}

// Read reads a model's tokenizer. Truncation, padding and the post-processor do not concern a text's own ids.
func Read(folder hub.Folder) (*Tokenizer, error) {
	r := reader{Tokenizer: new(Tokenizer), ids: map[string]int32{}}
	err := folder.ReadJSON("tokenizer.json", func(parser *jsontext.Parser, root jsontext.Value) {
		r.parser = parser
		r.checkModel(root.Field("model"))
		r.readNormalizer(root.Field("normalizer"))
		r.readPreTokenizer(root.Field("pre_tokenizer"))
		if !r.byteLevel {
			hub.Refuse(parser, "pre_tokenizer", "not ByteLevel", "byte-level BPE")
		}
		r.readVocabulary(root.Field("model"))
		r.readMerges(root.Field("model").Field("merges"))
		r.readAdded(root.Field("added_tokens"))
	})
	if err != nil {
		return nil, err
	}
	return r.Tokenizer, r.readEnds(folder)
}

func (r *reader) checkModel(model jsontext.Value) {
	kind := model.Field("type")
	if kind.Present() && kind.Text() != "BPE" {
		hub.Refuse(r.parser, "model", kind.Text(), "byte-level BPE")
	}
	for _, name := range []string{"byte_fallback", "dropout", "continuing_subword_prefix", "end_of_word_suffix"} {
		switch value := model.Field(name).Spelling(); value {
		case "", `""`, "false", "0", "0.0":
		default:
			hub.Refuse(r.parser, name, value, "plain byte-level BPE")
		}
	}
}

func (r *reader) readNormalizer(normalizer jsontext.Value) {
	switch kind := normalizer.Field("type").Text(); kind {
	case "":
	case "NFC":
		r.nfc = true
	case "Sequence":
		for step := range normalizer.Field("normalizers").Elements() {
			r.readNormalizer(step)
		}
	default:
		hub.Refuse(r.parser, "normalizer", kind, "NFC or none")
	}
}

// gpt2Pieces is what ByteLevel cuts a text into.
const gpt2Pieces = `'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`

func (r *reader) readPreTokenizer(step jsontext.Value) {
	kind := step.Field("type").Text()
	switch {
	case kind == "":
	case r.byteLevel:
		hub.Refuse(r.parser, "pre_tokenizer", kind+" after ByteLevel", "ByteLevel last")
	case kind == "Sequence":
		for step := range step.Field("pretokenizers").Elements() {
			r.readPreTokenizer(step)
		}
	case kind == "ByteLevel":
		r.byteLevel = true
		r.splitters = append(r.splitters, splitter{addSpace: step.Field("add_prefix_space").Bool()})
		if step.Field("use_regex").Spelling() != "false" {
			r.addPattern(gpt2Pieces)
		}
	case kind == "Digits" && step.Field("individual_digits").Bool():
		r.addPattern(`\p{N}`)
	case kind == "Digits":
		r.addPattern(`\p{N}+`)
	case kind == "Split":
		if behavior := step.Field("behavior").Text(); behavior != "Isolated" {
			hub.Refuse(r.parser, "behavior", behavior, "Isolated")
		}
		pattern := step.Field("pattern")
		r.addPattern(pattern.Field("Regex").Text() + regexp2.Escape(pattern.Field("String").Text()))
	default:
		hub.Refuse(r.parser, "pre_tokenizer", kind, "ByteLevel, Split and Digits alone")
	}
}

// dialect finds what means one thing to Oniguruma, which tokenizers uses, and another to regexp2.
var dialect = regexp.MustCompile(`&&|\[:|\[\[|-\[|\\[hHwWbB]|[\d,]\}\+|\{,|\(\?[a-z]*m`)

func (r *reader) addPattern(text string) {
	pattern, err := regexp2.Compile(text, regexp2.Multiline)
	if err != nil || dialect.MatchString(text) {
		hub.Refuse(r.parser, "pattern", text, "one like GPT-2's, Llama 3's or Qwen2's")
	}
	r.splitters = append(r.splitters, splitter{pattern: pattern})
}

// alphabet returns the characters that spell bytes in the file. A byte that
// prints is itself, and the others take the characters from U+0100 on.
func alphabet() map[rune]byte {
	bytes := map[rune]byte{}
	spare := rune(256)
	for b := range rune(256) {
		if unicode.IsPrint(b) && b != ' ' {
			bytes[b] = byte(b)
		} else {
			bytes[spare] = byte(b)
			spare++
		}
	}
	return bytes
}

func (r *reader) readVocabulary(model jsontext.Value) {
	model.Field("vocab").EachField(func(token string, id jsontext.Value) { r.define(token, id) })
	bytes := alphabet()
	for char, b := range bytes {
		id, found := r.ids[string(char)]
		if !found {
			id = none
		}
		r.bytes[b] = id
		if !found && model.Field("unk_token").Present() {
			hub.Refuse(r.parser, "unk_token", "used for some bytes", "a token for every byte")
		}
	}
	if !model.Field("ignore_merges").Bool() {
		return
	}
	r.whole = map[string]int32{}
	for token, id := range r.ids {
		var piece []byte
		for _, char := range token {
			piece = append(piece, bytes[char])
		}
		r.whole[string(piece)] = id
	}
}

func (r *reader) define(token string, number jsontext.Value) int32 {
	id := min(number.Count(), math.MaxInt32)
	r.ids[token] = int32(id)
	r.Size = max(r.Size, id+1)
	const shrinkage = 4 // NFC makes no text so many times shorter
	r.Longest = max(r.Longest, shrinkage*len(token))
	return int32(id)
}

func (r *reader) readMerges(merges jsontext.Value) {
	r.merges = map[[2]int32]rule{}
	rank := int32(0)
	for merge := range merges.Elements() {
		var parts []string
		if merge.IsString() {
			parts = strings.Split(merge.Text(), " ")
		} else {
			parts = jsontext.All(merge, jsontext.Value.Text)
		}
		var ids []int32
		for _, token := range append(parts, strings.Join(parts, "")) {
			if id, found := r.ids[token]; found {
				ids = append(ids, id)
			}
		}
		if len(parts) != 2 || len(ids) != 3 {
			r.parser.Failf("merges", "the merge %.40q does not fit the vocabulary; fetch the file again", parts)
			return
		}
		r.merges[[2]int32(ids)] = rule{rank, ids[2]}
		rank++
	}
}

func (r *reader) readAdded(tokens jsontext.Value) {
	raw, normalized := map[string]int32{}, map[string]int32{}
	for token := range tokens.Elements() {
		content := token.Field("content").Text()
		id := r.define(content, token.Field("id"))
		if token.Field("special").Bool() {
			id = none
		}
		for _, name := range []string{"single_word", "lstrip", "rstrip"} {
			if id != none && token.Field(name).Bool() {
				hub.Refuse(r.parser, name, "set for "+content, "added tokens that match as they stand")
			}
		}
		switch {
		case content == "":
		case !token.Field("normalized").Bool():
			raw[content] = id
		case r.nfc:
			normalized[norm.NFC.String(content)] = id
		default:
			normalized[content] = id
		}
	}
	r.raw, r.normalized = r.newAddedTokens(raw), r.newAddedTokens(normalized)
}

func (r *reader) newAddedTokens(ids map[string]int32) addedTokens {
	var contents []string
	allSpecial := true
	for content, id := range ids {
		contents = append(contents, regexp.QuoteMeta(content))
		allSpecial = allSpecial && id == none
	}
	if allSpecial {
		return addedTokens{}
	}
	pattern, err := regexp.Compile(strings.Join(contents, "|"))
	if err != nil {
		r.parser.Failf("added_tokens", "the added tokens are not UTF-8, or too many; fetch the file again")
		return addedTokens{}
	}
	pattern.Longest()
	return addedTokens{ids, pattern}
}
