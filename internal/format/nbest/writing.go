package nbest

import (
	"io"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A Writer is given each list of the output in turn, and appends its lines to dst.
type Writer interface {
	Append(dst []byte, l *List) ([]byte, error)
}

// WriteOptions choose among the ways of writing a format.
type WriteOptions struct {
	Warn func(error)

	// Text and lines
	Keys        bool // start each line with the id
	WithSource  bool // put the source and a tab before the text
	DecoderText bool // write the text as it was before cleaning

	Feature string // whose values are the scores

	// Kaldi and SRILM. A feature may also be "total".
	AcousticFeature, LMFeature string
	AcousticCosts, LMCosts     io.Writer // Kaldi's archives, where wanted
	Directory                  string    // for SRILM's files
}

// NewWriter returns a writer of the format that --to calls name, or nil.
func NewWriter(name string, options WriteOptions) Writer {
	switch name {
	case "moses":
		return &mosesWriter{WriteOptions: options}
	case "text":
		return &textWriter{WriteOptions: options}
	case "lines":
		return &linesWriter{WriteOptions: options}
	case "scores":
		return &scoresWriter{WriteOptions: options}
	case "kaldi":
		return &kaldiWriter{WriteOptions: options}
	case "srilm":
		return &srilmWriter{WriteOptions: options}
	}
	return nil
}

func appendID(dst []byte, id record.ID) []byte {
	if line, numbered := id.Line(); numbered {
		return strconv.AppendInt(dst, int64(line), 10)
	}
	return append(dst, id.String()...)
}

// totalOf returns what the record was last ranked by.
func totalOf(r *record.Record) record.Number {
	if r.Total.IsSet() {
		return r.Total
	}
	return r.Score
}

// valueOf returns record i's feature of that name, which must be one number.
func valueOf(l *List, i int, name string) (float64, error) {
	r := &l.Records[i]
	if f := r.Feature(name); f != nil && len(f.Values) == 1 {
		return f.Values[0].Float(), nil
	}
	if name == "total" && totalOf(r).IsSet() {
		return totalOf(r).Float(), nil
	}
	return 0, l.Errorf(i, "the record has no single number called %s; name another with --lm-feature or --acoustic-feature", name)
}

func checkOneLine(l *List, i int, text string) error {
	if strings.Contains(text, "\n") {
		return l.Errorf(i, "the text holds a line break, which would shift the lines after it; remove it, or use --to lines")
	}
	return nil
}
