package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

const expected = "expected the JSON of bleu, tune, nnlm-train --log, a scorer's --perplexity, " +
	"lm-mix --compare, or qe-score --labels"

// kinds tells each program's output by the fields that it always has. The first that fits is taken.
var kinds = []struct {
	fields []string
	add    func(r *Report, label string, object []byte) error
}{
	{[]string{"id", "text", "label"}, (*Report).addPrediction},
	{[]string{"id", "text"}, refuse("these records have no label; give hypotheses to --system, and predictions as qe-score --labels --per-sentence writes them")},
	{[]string{"id", "metric"}, refuse("these are scores of single sentences; run bleu without --per-sentence")},
	{[]string{"metric", "score", "depth"}, (*Report).addOracle},
	{[]string{"metric", "score"}, (*Report).addScore},
	{[]string{"member", "epoch", "perplexity_known"}, (*Report).addEpoch},
	{[]string{"words", "oov", "perplexity", "perplexity_known"}, (*Report).addPerplexity},
	{[]string{"weights", "influence", "objective", "before", "after"}, (*Report).addTuning},
	{[]string{"mae", "rmse"}, (*Report).addAccuracy},
}

func refuse(message string) func(*Report, string, []byte) error {
	return func(*Report, string, []byte) error { return errors.New(message) }
}

// Read adds the contents of a file, named as [LABEL=]FILE.
func (r *Report) Read(argument string) error {
	label, path := splitLabel(argument)
	in, err := textio.Open(path)
	if err != nil {
		return err
	}
	defer in.Close()
	r.Files = append(r.Files, in.Name)
	decoder := json.NewDecoder(&lineFeed{in: in})
	for count := 0; ; count++ {
		var object json.RawMessage
		switch err := decoder.Decode(&object); {
		case in.Err() != nil:
			return in.Err()
		case err == io.EOF && count == 0:
			return fmt.Errorf("%s is empty; %s", in.Name, expected)
		case err == io.EOF:
			return nil
		case err != nil:
			return in.Errorf("%v; %s", err, expected)
		}
		if err := r.add(label, object); err != nil {
			return in.Errorf("%w", err)
		}
	}
}

func (r *Report) add(label string, object []byte) error {
	var fields map[string]json.RawMessage
	if json.Unmarshal(object, &fields) != nil {
		return errors.New("this is not a JSON object; " + expected)
	}
	absent := func(name string) bool { return fields[name] == nil || string(fields[name]) == "null" }
	for _, kind := range kinds {
		if slices.ContainsFunc(kind.fields, absent) {
			continue
		}
		err := kind.add(r, label, object)
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return fmt.Errorf("the field %s cannot be this %s; %s", strings.ToLower(mismatch.Field), mismatch.Value, expected)
		}
		return err
	}
	return errors.New("these are not the fields of any result; " + expected)
}

// splitLabel lets both the label and the path hold "=": it cuts where the rest is a file.
func splitLabel(argument string) (label, path string) {
	exists := func(path string) bool {
		_, err := os.Stat(path)
		return err == nil || path == "-"
	}
	if argument == "-" {
		return textio.Name(argument), argument
	}
	for i := 1; i < len(argument) && !exists(argument); i++ {
		if argument[i] == '=' && exists(argument[i+1:]) {
			return argument[:i], argument[i+1:]
		}
	}
	label = textio.PlainName(argument)
	if stem := strings.TrimSuffix(label, filepath.Ext(label)); stem != "" {
		label = stem
	}
	return label, argument
}

func errRepeated(label, what string) error {
	return fmt.Errorf("%q already has %s; tell the files apart as LABEL=FILE", label, what)
}

// A lineFeed gives a decoder one line at a time, so that the reader's line is
// where an object ends, even after jq has spread it over several.
type lineFeed struct {
	in   *textio.Reader
	rest string
}

func (f *lineFeed) Read(p []byte) (int, error) {
	if f.rest == "" {
		if !f.in.Scan() {
			return 0, io.EOF
		}
		f.rest = f.in.Text() + "\n"
	}
	n := copy(p, f.rest)
	f.rest = f.rest[n:]
	return n, nil
}
