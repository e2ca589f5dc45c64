package nbest

import (
	"fmt"
	"regexp"

	"github.com/shortlist-mt/shortlist/internal/format/form"
	"github.com/shortlist-mt/shortlist/internal/format/ids"
	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// readJSON reads an object for each sentence, as HyPoradise has them, and scripts around Whisper or Transformers.
func readJSON(r *reading) error {
	j := jsonLists{reading: r}
	for _, in := range r.inputs {
		if err := j.readFile(in); err != nil {
			return err
		}
	}
	return nil
}

type jsonLists struct {
	*reading
	parser jsontext.Parser
	count  int // of the items so far, in all files
	list   List

	// The first item settles these.
	keys     JSONKeys
	scored   bool
	numbered bool // its id is the number 0; numbers that start elsewhere are no line numbers
}

// A jsonItem is what one object holds.
type jsonItem struct {
	id, source                string
	texts, scores, references []string
}

func (j *jsonLists) readFile(in input) error {
	file, err := in.open()
	if err != nil {
		return err
	}
	defer file.Close()
	before := j.count
	return eachItem(file, func(text string, line int) error {
		item, err := j.parse(text, file.Name)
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

func (j *jsonLists) parse(text, file string) (item jsonItem, err error) {
	find := lookup{item: j.parser.Parse(shortenInfinity(text))}
	first := j.count == 0
	if first {
		j.keys = j.Keys.suitedTo(find.item)
		j.scored = find.has(j.keys.Scores)
	}
	item.texts = each(find.all(j.keys.Hypotheses, "--hypotheses-key"), jsontext.Value.Text)
	item.references = each(find.all(j.keys.References, "--references-key"), trimmedText)
	item.source = trimmedText(find.one(j.keys.Source, "--source-key"))
	id := find.one(j.keys.ID, "--id-key")
	item.id = spelling(id)
	if first {
		j.numbered = !id.IsString() && item.id == "0"
	}
	switch {
	case j.scored:
		item.scores = each(find.all(j.keys.Scores, "--scores-key"), spelling)
	case find.has(j.keys.Scores):
		find.failf("it has %q, and the first item has not; give scores to all or to none", j.keys.Scores)
	case first && j.Keys.Scores != "" && find.err == nil && j.parser.Err() == nil:
		j.Warn(textio.FileError(file, fmt.Errorf("the items have no %q, only %.200s, so the feature %s stands in "+
			"for scores", j.keys.Scores, keysOf(find.item), rankFeature)))
	}
	if j.scored && len(item.scores) != len(item.texts) {
		find.failf("there are %d hypotheses but %d scores; give each one number", len(item.texts), len(item.scores))
	}
	return item, find.err
}

func (j *jsonLists) idOf(item jsonItem) (record.ID, error) {
	if j.keys.ID == "" {
		return record.LineID(j.count), nil
	}
	id := record.KeyID(item.id)
	number, err := ids.Parse(item.id)
	if j.numbered && err == nil {
		id = number
	}
	if j.seen.Add(id) != nil {
		return id, fmt.Errorf("the id %.40q is that of an earlier item; "+
			"name another key with --id-key, or number the items with --id-key ''", item.id)
	}
	return id, nil
}

// whisperMark matches its special tokens, such as <|en|>, <|1.20|> and <|endoftext|>.
var whisperMark = regexp.MustCompile(`<\|[\w.-]+\|>`)

func (j *jsonLists) add(item jsonItem, file string, line int) error {
	if len(item.texts) > j.MaxListSize {
		return form.TooLong(j.MaxListSize)
	}
	id, err := j.idOf(item)
	if err != nil {
		return err
	}
	if len(item.texts) == 0 { // nothing was heard, and the references must still count
		item.texts, item.scores = []string{""}, []string{"0"}
	}
	for i, text := range item.texts {
		added := j.list.extend(file, line)
		added.ID = id
		if whisperMark.MatchString(text) {
			added.DecoderText, text = text, whisperMark.ReplaceAllString(text, "")
		}
		added.Text = textio.Trim(text)
		added.References = append(added.References, item.references...)
		if j.keys.Source != "" {
			added.SetSource(item.source)
		}
		if !j.scored {
			continue
		}
		added.Score, err = j.scale.parse(item.scores[i])
		if err != nil {
			return fmt.Errorf("the score %w; mend it, or leave that hypothesis out", err)
		}
	}
	return nil
}

func each(values []jsontext.Value, read func(jsontext.Value) string) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = read(value)
	}
	return texts
}

func trimmedText(v jsontext.Value) string { return textio.Trim(v.Text()) }

// spelling returns a number as it is written, with or without quotes.
func spelling(v jsontext.Value) string {
	if v.IsString() {
		return v.Text()
	}
	return v.Spelling()
}
