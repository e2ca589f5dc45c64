package nbest

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// WriteOptions choose a format, and among the ways of writing it. Those that do not concern it have no effect.
type WriteOptions struct {
	// Format is jsonl, which is the default, or moses, text, lines, scores, transcripts, trn, kaldi or srilm.
	Format string

	// Warn, if set, hears of what is written but may not be what was meant.
	Warn func(error)

	Keys        bool   // text: start each line with the id
	WithSource  bool   // lines: put the source and a tab before the text
	DecoderText bool   // text, lines, transcripts and trn: write the text as it was before cleaning
	References  bool   // the same formats: write each list's references in place of its hypotheses
	Feature     string // scores: whose values they are

	// Kaldi and SRILM take two scores from these features, by default Acoustic and LM. Either may be "total".
	AcousticFeature, LMFeature string
	AcousticCosts, LMCosts     io.Writer // Kaldi's archives, where wanted
	Directory                  string    // for SRILM's files, one for each list
}

// A Writer writes one list after another. It holds nothing back, so it needs no flush; for
// many short lists, give it a bufio.Writer.
type Writer struct {
	out        io.Writer
	format     appender
	references bool
	lines      []byte
}

// An appender is given each list of the output in turn, and appends its lines to dst.
type appender interface {
	append(dst []byte, l *List) ([]byte, error)
}

// NewWriter returns a writer to out.
func NewWriter(options WriteOptions, out io.Writer) (*Writer, error) {
	options.AcousticFeature = cmp.Or(options.AcousticFeature, acousticFeature)
	options.LMFeature = cmp.Or(options.LMFeature, lmFeature)
	if options.Warn == nil {
		options.Warn = func(error) {}
	}
	w := &Writer{out: out, references: options.References}
	switch options.Format {
	case "", "jsonl":
		w.format = recordWriter{}
	case "moses":
		w.format = &mosesWriter{WriteOptions: options}
	case "text":
		w.format = &textWriter{WriteOptions: options}
	case "lines":
		w.format = &linesWriter{WriteOptions: options}
	case "scores":
		w.format = &scoresWriter{WriteOptions: options}
	case "transcripts":
		w.format = &transcriptWriter{options, signs.Leading}
	case "trn":
		w.format = &transcriptWriter{options, signs.Trailing}
	case "kaldi":
		w.format = &kaldiWriter{WriteOptions: options}
	case "srilm":
		w.format = &srilmWriter{WriteOptions: options}
	default:
		return nil, fmt.Errorf("the format must be jsonl, moses, text, lines, scores, transcripts, trn, kaldi or srilm, "+
			"not %q", options.Format)
	}
	return w, nil
}

// Write writes a list. If the format cannot hold it, the error is an [*Error], and out gets none of it.
func (w *Writer) Write(l *List) (err error) {
	if len(l.Records) == 0 {
		return nil
	}
	for i := range l.Records {
		if l.Records[i].ID != l.ID() {
			return l.Errorf(i, "id %.40s is in the list of id %.40s; write each as a list of its own",
				l.Records[i].ID, l.ID())
		}
	}
	if w.references {
		l, err = referencesOf(l)
		if err != nil {
			return err
		}
	}
	w.lines, err = w.format.append(w.lines[:0], l)
	if err != nil || len(w.lines) == 0 {
		return err
	}
	_, err = w.out.Write(w.lines)
	return err
}

// referencesOf returns a list whose texts are l's references.
func referencesOf(l *List) (*List, error) {
	first := &l.Records[0]
	if len(first.References) == 0 {
		return nil, l.Errorf(0, "id %.40s has no references; they come from fairseq's T lines, "+
			"or from nbest-read --references-key", l.ID())
	}
	references := &List{File: l.File, Lines: l.Lines}
	for _, text := range first.References {
		references.Records = append(references.Records,
			record.Record{ID: first.ID, Text: text, Source: first.Source, HasSource: first.HasSource})
	}
	return references, nil
}

type recordWriter struct{}

func (recordWriter) append(dst []byte, l *List) ([]byte, error) {
	for i := range l.Records {
		dst = l.Records[i].AppendJSON(dst)
	}
	return dst, nil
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
	return 0, l.Errorf(i, "the record has no single number called %s; "+
		"name another with --lm-feature or --acoustic-feature", name)
}

func checkOneLine(l *List, i int, text string) error {
	if strings.Contains(text, "\n") {
		return l.Errorf(i, "the text holds a line break, which would shift the lines after it; "+
			"remove it, or use --to lines")
	}
	return nil
}
