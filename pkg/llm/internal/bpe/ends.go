package bpe

import (
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/pkg/llm/internal/hub"
)

// readEnds takes the start and the end from the first file that names an end. The tokenizer's
// files come first, as they do for transformers; the model's may name a start that it never saw.
func (r *reader) readEnds(folder hub.Folder) error {
	r.End = none
	for _, name := range []string{"tokenizer_config.json", "special_tokens_map.json", "config.json"} {
		if !folder.Has(name) {
			continue
		}
		err := folder.ReadJSON(name, func(parser *jsontext.Parser, root jsontext.Value) {
			r.parser = parser
			r.Start, r.End = r.special(root, "bos_token"), r.special(root, "eos_token")
			addsSpace := slices.ContainsFunc(r.splitters, func(s splitter) bool { return s.addSpace })
			if root.Field("add_prefix_space").Bool() && !addsSpace {
				hub.Refuse(parser, "add_prefix_space", "true here and false in tokenizer.json", "files that agree")
			}
		})
		if r.Start == none {
			r.Start = r.End
		}
		if err != nil || r.End != none {
			return err
		}
	}
	return fmt.Errorf("%s: the model has no end token; name one as eos_token in tokenizer_config.json", folder.Path)
}

// special returns a token that a file gives by its spelling or its id, or else none.
func (r *reader) special(file jsontext.Value, name string) int32 {
	token := file.Field(name)
	if token.IsObject() {
		token = token.Field("content")
	}
	if token.Present() {
		id, found := r.ids[token.Text()]
		if !found {
			r.parser.Failf(name, "%s %.80q is not in tokenizer.json; name one that is", name, token.Text())
		}
		return id
	}
	id := file.Field(name + "_id")
	if id.IsArray() {
		for id = range id.Elements() {
			break
		}
	}
	if !id.Present() {
		return none
	}
	if id.Count() >= r.Size {
		r.parser.Failf(name+"_id", "%s_id %d is not in tokenizer.json; name one that is", name, id.Count())
	}
	return int32(id.Count())
}
