package testset

import (
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// references are matched to lists by line, until the input turns out to have keys.
type references struct {
	files     []referenceFile
	sentences [][]string // the references that each sentence has; none if all are blank
	settled   bool       // their number no longer depends on the input
	carried   bool       // they came in the records of the first input, which stands as their one file

	keys   []record.ID // of the sentences, or nil if those go by line
	places map[string]int
}

type referenceFile struct {
	name  string
	lines []string
	used  int // lines up to the last that is not blank
}

func (r *references) load(paths []string) error {
	longest := 0
	for _, path := range paths {
		lines, err := readReferences(path)
		if err != nil {
			return err
		}
		file := referenceFile{textio.Name(path), lines, textio.Filled(lines)}
		if file.used == 0 {
			return fmt.Errorf("%s: the file of references is empty", file.name)
		}
		r.files = append(r.files, file)
		longest = max(longest, len(lines))
	}
	r.sentences = make([][]string, longest)
	texts := make([]string, 0, longest*len(paths))
	for line := range r.sentences {
		start := len(texts)
		for _, file := range r.files {
			if line < file.used && textio.Trim(file.lines[line]) != "" {
				texts = append(texts, textio.TrimMarkers(file.lines[line]))
			}
		}
		r.sentences[line] = texts[start:]
	}
	r.sentences = r.sentences[:r.longest().used]
	return nil
}

// readReferences reads plain text, or the texts in a manifest such as NeMo's.
func readReferences(path string) ([]string, error) {
	lines, err := textio.ReadLines(path)
	if err != nil {
		return nil, err
	}
	sign := signs.Of(lines).NotSentences()
	if sign == nil || sign.Name != signs.Manifest.Name {
		return lines, textio.CheckPlain(textio.Name(path), lines)
	}
	return manifestTexts(textio.Name(path), lines)
}

func manifestTexts(file string, lines []string) ([]string, error) {
	const form = `expected a JSON object with the string "text"`
	var parser jsontext.Parser
	var texts []string
	for i, line := range lines {
		if textio.Trim(line) == "" {
			continue
		}
		text := parser.Parse(line).Field("text")
		if err := parser.Err(); err != nil {
			return nil, textio.LineErrorf(file, i+1, "%s: %w", form, err)
		}
		if !text.IsString() {
			return nil, textio.LineErrorf(file, i+1, form)
		}
		texts = append(texts, text.Text())
	}
	return texts, nil
}

// longest returns the file whose last reference is on the latest line.
func (r *references) longest() referenceFile {
	longest := r.files[0]
	for _, file := range r.files {
		if file.used > longest.used {
			longest = file
		}
	}
	return longest
}

// checkLines makes sure that the files are parallel. Blank lines at the end may differ.
func (r *references) checkLines() error {
	longest := r.longest()
	for _, file := range r.files {
		if len(file.lines) < longest.used {
			return fmt.Errorf("%s has %s, but %s has %d; "+
				"give each file a line for every sentence, blank where it has no reference",
				file.name, count(len(file.lines), "line"), longest.name, longest.used)
		}
	}
	return nil
}

// place returns the sentence that has the id. The blank lines that end the
// references count as sentences only if the input reaches them.
func (r *references) place(id record.ID) (sentence int, found bool) {
	if r.keys == nil {
		line, _ := id.Line()
		return line, line < len(r.sentences) || !r.settled && line < len(r.files[0].lines)
	}
	sentence, found = r.places[id.String()]
	return sentence, found
}

// References returns those of a sentence.
func (r *references) References(sentence int) []string {
	if sentence >= len(r.sentences) {
		return nil
	}
	return r.sentences[sentence]
}

// ID returns the id of a sentence.
func (r *references) ID(sentence int) record.ID {
	if r.keys != nil {
		return r.keys[sentence]
	}
	return record.LineID(sentence)
}
