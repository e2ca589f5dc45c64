package nbest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/format/form"
	"github.com/shortlist-mt/shortlist/internal/format/moses"
)

// A format is a decoder's output that does not have a record, id included, on each line.
type format struct {
	read    func(*reading) error
	scale   scale
	firstID int
	counted bool // it has no ids, so it needs ListSize
	ranked  bool // a list without scores gets rankFeature
}

// The one place where signs, bases and ids are set right. The numbers of the
// ||| family, which readRecordLines reads, need no change unless they are costs.
var formats = map[string]format{
	"ctranslate2": {read: readCTranslate2, scale: naturalLog, counted: true},
	"espnet":      {read: readESPnet, scale: naturalLog, ranked: true},
	"fairseq":     {read: readFairseq, scale: log2}, // or natural, after the log of 0.9
	"fairseq-0.9": {read: readFairseq, scale: naturalLog},
	"json":        {read: readJSON, scale: naturalLog, ranked: true},
	"kaldi":       {read: readKaldi, scale: cost},
	"mlqe":        {read: readMLQE, scale: naturalLog},
	"nemo":        {read: readNeMo, scale: naturalLog, counted: true, ranked: true},
	"opennmt":     {read: readOpenNMT, scale: naturalLog, counted: true},
	"sockeye":     {read: readSockeye, scale: cost, firstID: 1},
	"srilm":       {read: readSRILM, scale: log10}, // or bytelog, after a header
	"systems":     {read: readSystems, ranked: true},
	"transcripts": {read: readTranscripts},
}

// Formats returns the names of the formats that a Reader knows.
func Formats() []string {
	return slices.Concat(moses.Decoders, slices.Sorted(maps.Keys(formats)), []string{"jsonl", "text"})
}

// ReadOptions are what a file does not say itself. Those that do not concern the format have no effect.
type ReadOptions struct {
	// Format is one of Formats. If it is empty, each file's first line tells a ||| list, records or plain text.
	Format string

	// Warn, if set, hears of what is read but may not be what was meant.
	Warn func(error)

	// MaxListSize refuses a list of more hypotheses. It is 200,000 if left at 0.
	MaxListSize int

	// Fields name those of a ||| list in order, from id, text, source, features, score, cost and extra.
	// If they are nil, the first line tells.
	Fields []string

	// CTranslate2, NeMo and OpenNMT write no ids.
	ListSize      int  // the hypotheses for each sentence
	TrustListSize bool // even against the order of the scores

	Detokenized bool // fairseq: take the text from the D lines

	Keys JSONKeys // json: where its items have their parts

	// Kaldi's archives of costs have lines such as "utt-A-1 14.2". Parallel jobs may each give one.
	LMCosts, AcousticCosts []string // paths
	OtherCosts             []string // each as FEATURE=PATH
	AcousticScale          *float64 // if nil, 1/12, which the ranks must bear out
}

// Validate returns the error, if any, for which Open and NewReader would refuse the options.
func (o ReadOptions) Validate() error {
	switch {
	case o.Format != "" && !slices.Contains(Formats(), o.Format):
		return fmt.Errorf("--from must be one of %s, not %q", strings.Join(Formats(), ", "), o.Format)
	case o.MaxListSize < 0:
		return errors.New("--max-list-size must be 1 or more")
	case formats[o.Format].counted && o.ListSize < 1:
		return fmt.Errorf("%s writes no ids; give the number of hypotheses for each sentence with --list-size",
			o.Format)
	case o.AcousticScale != nil && !(0 <= *o.AcousticScale && *o.AcousticScale <= math.MaxFloat64):
		return errors.New("--acoustic-scale must be a finite number, 0 or more")
	}
	_, syntaxErr := form.Named(o.Format, o.Fields)
	_, costsErr := o.costArchives()
	return cmp.Or(syntaxErr, costsErr)
}
