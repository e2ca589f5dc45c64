package nbest

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/format/form"
	"github.com/shortlist-mt/shortlist/internal/format/ids"
	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// JSONKeys say where each item of the format json has its parts. A key such as "nbest.text" reaches into an object,
// or into each object of an array. One that is left empty is its own name in lower case, if the first item has that.
type JSONKeys struct {
	Hypotheses, Scores, References, Source, ID string

	IgnoreIDs bool // number the items from 0, whatever ids they have
}

// readJSON reads an object for each sentence, as HyPoradise has them, and scripts around Whisper or Transformers.
func readJSON(r *reading) error {
	j := jsonLists{reading: r, keys: r.Keys}
	for _, in := range r.inputs {
		if err := j.readFile(in); err != nil {
			return err
		}
	}
	return nil
}

type jsonLists struct {
	*reading
	keys     JSONKeys // once the first item has settled them, an empty one is not in use
	numbered bool     // the items' ids are line numbers
	parser   jsontext.Parser
	count    int // of the items so far, in all files
	list     List
}

// A jsonItem is what one object holds.
type jsonItem struct {
	id                                 record.ID
	texts, scores, references, sources []string
}

func (j *jsonLists) readFile(in input) error {
	file, err := in.open()
	if err != nil {
		return err
	}
	defer file.Close()
	before := j.count
	return eachItem(file, func(text string, line int) error {
		item, err := j.parse(text)
		if j.parser.Err() != nil {
			err = j.parser.Err()
			line += j.parser.Line() - 1
		}
		if err == nil {
			err = j.add(item, file.Name, line)
		}
		j.count++
		if err != nil {
			return textio.LineErrorf(file.Name, line, "item %d: %w", j.count-before, err)
		}
		return j.pass(&j.list)
	})
}

func (j *jsonLists) parse(text string) (item jsonItem, err error) {
	object := j.parser.Parse(shortenInfinity(text))
	if j.count == 0 {
		j.settleKeys(object)
	}
	read := func(key, flag string, as func(jsontext.Value) string) []string {
		if key == "" || err != nil {
			return nil
		}
		values, found := appendValuesAt(nil, object, key, as)
		if !found {
			err = fmt.Errorf("there is no %q, only %.200s; name the key with %s", key, keysOf(object), flag)
		}
		return values
	}
	item.texts = read(j.keys.Hypotheses, "--hypotheses-key", jsontext.Value.Text)
	item.scores = read(j.keys.Scores, "--scores-key", spelling)
	item.references = read(j.keys.References, "--references-key", trimmedText)
	item.sources = read(j.keys.Source, "--source-key", trimmedText)
	names := read(j.keys.ID, "--id-key", j.idText)
	switch {
	case err != nil:
	case j.keys.Scores != "" && len(item.scores) != len(item.texts):
		err = fmt.Errorf("there are %d hypotheses but %d scores; give each hypothesis one number",
			len(item.texts), len(item.scores))
	case j.keys.Source != "" && len(item.sources) != 1:
		err = fmt.Errorf("%q must be one string, to be the source; name another key with --source-key", j.keys.Source)
	case j.keys.ID != "" && len(names) != 1:
		err = fmt.Errorf("%q must be one string or number, to be the id; %s", j.keys.ID, otherIDs)
	default:
		item.id, err = j.idOf(names)
	}
	return item, err
}

const otherIDs = "name another key with --id-key, or number the items with --id-key ''"

func (j *jsonLists) settleKeys(first jsontext.Value) {
	ifPresent := func(key string) string {
		if first.Field(key).Present() {
			return key
		}
		return ""
	}
	k := &j.keys
	k.Hypotheses = cmp.Or(k.Hypotheses, "hypotheses")
	k.Scores = cmp.Or(k.Scores, ifPresent("scores"))
	k.References = cmp.Or(k.References, ifPresent("references"))
	k.Source = cmp.Or(k.Source, ifPresent("source"))
	if !k.IgnoreIDs {
		k.ID = cmp.Or(k.ID, ifPresent("id"))
	}
}

// idText also notes whether the first id is the number 0. Numbers that start elsewhere are no line numbers.
func (j *jsonLists) idText(id jsontext.Value) string {
	if j.count == 0 {
		j.numbered = !id.IsString() && id.Spelling() == "0"
	}
	if !id.IsString() {
		id.Number()
	}
	return spelling(id)
}

func (j *jsonLists) idOf(names []string) (record.ID, error) {
	if len(names) == 0 {
		return record.LineID(j.count), nil
	}
	id := record.KeyID(names[0])
	if j.numbered {
		id, _ = ids.Parse(names[0])
	}
	if id.String() != names[0] || j.seen.Add(id) != nil {
		return id, fmt.Errorf("the id %.40q does not tell this item from the others; %s", names[0], otherIDs)
	}
	return id, nil
}

// whisperMark matches its special tokens, such as <|en|>, <|1.20|> and <|endoftext|>.
var whisperMark = regexp.MustCompile(`<\|[\w.-]+\|>`)

func (j *jsonLists) add(item jsonItem, file string, line int) (err error) {
	if len(item.texts) > j.MaxListSize {
		return form.TooLong(j.MaxListSize)
	}
	if len(item.texts) == 0 { // nothing was heard, and the references must still count
		item.texts, item.scores = []string{""}, []string{"0"}
	}
	for i, text := range item.texts {
		added := j.list.extend(file, line)
		added.ID = item.id
		if whisperMark.MatchString(text) {
			added.DecoderText, text = text, whisperMark.ReplaceAllString(text, "")
		}
		added.Text = textio.Trim(text)
		added.References = append(added.References, item.references...)
		if j.keys.Source != "" {
			added.SetSource(item.sources[0])
		}
		if j.keys.Scores == "" {
			continue
		}
		added.Score, err = j.scale.parse(item.scores[i])
		if err != nil {
			return fmt.Errorf("the score %w; mend it, or leave that hypothesis out", err)
		}
	}
	return nil
}

// appendValuesAt appends what a key leads to, with arrays flattened. It reports false if some object lacks the key.
func appendValuesAt(dst []string, v jsontext.Value, key string, as func(jsontext.Value) string) ([]string, bool) {
	switch {
	case v.IsArray():
		for element := range v.Elements() {
			var found bool
			dst, found = appendValuesAt(dst, element, key, as)
			if !found {
				return dst, false
			}
		}
		return dst, true
	case key == "":
		return append(dst, as(v)), true
	case !v.IsObject():
		return dst, false
	case v.Field(key).Present():
		return appendValuesAt(dst, v.Field(key), "", as)
	}
	outer, inner, _ := strings.Cut(key, ".")
	if inner == "" {
		return dst, false
	}
	return appendValuesAt(dst, v.Field(outer), inner, as)
}

// keysOf lists the keys that an object has values for, for a message.
func keysOf(object jsontext.Value) string {
	var keys []string
	object.EachField(func(name string, value jsontext.Value) {
		if value.Present() {
			keys = append(keys, name)
		}
	})
	return fmt.Sprintf("%q", keys)
}

func trimmedText(v jsontext.Value) string { return textio.Trim(v.Text()) }

// spelling returns a number as it is written, with or without quotes.
func spelling(v jsontext.Value) string {
	if v.IsString() {
		return v.Text()
	}
	return v.Spelling()
}
