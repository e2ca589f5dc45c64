// Package nbest converts between decoders' N-best formats and records. Each
// reader and writer has a file of its own, and this one holds what they share.
package nbest

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A List is the hypotheses of one sentence, at least one, and where they were read.
type List struct {
	Records []record.Record
	File    string
	Lines   []int
}

// ID returns the id that the records share.
func (l *List) ID() record.ID { return l.Records[0].ID }

// Errorf returns an error that points at the line of record i.
func (l *List) Errorf(i int, format string, args ...any) error {
	return textio.LineErrorf(l.File, l.Lines[i], format, args...)
}

// TooLong is the error for a list of more than limit hypotheses.
func TooLong(limit int) error {
	return fmt.Errorf("the list has more than %d hypotheses; if its ids are right, raise --max-list-size", limit)
}

// A Source calls emit with each of its lists in turn. A list may be changed
// during the call, but its memory is used again afterwards.
type Source func(emit func(*List) error) error

// A Format is a decoder's output that does not have a record, id included, on each line.
type Format struct {
	read    func(*reading) error
	scale   scale
	firstID int
}

// The one place where signs, bases and ids are set right. Package filter reads
// the ||| family, whose numbers need no change unless they are costs.
var formats = map[string]Format{
	"ctranslate2": {read: readCTranslate2, scale: naturalLog},
	"fairseq":     {read: readFairseq, scale: log2}, // or natural, after the log of 0.9
	"fairseq-0.9": {read: readFairseq, scale: naturalLog},
	"kaldi":       {read: readKaldi, scale: cost},
	"opennmt":     {read: readOpenNMT, scale: naturalLog},
	"sockeye":     {read: readSockeye, scale: cost, firstID: 1},
	"srilm":       {read: readSRILM, scale: log10}, // or bytelog, after a header
	"transcripts": {read: readTranscripts},
}

// FormatNamed returns the format that --from calls name.
func FormatNamed(name string) (Format, bool) {
	format, found := formats[name]
	return format, found
}

// FormatNames lists the names that FormatNamed knows.
func FormatNames() []string { return slices.Sorted(maps.Keys(formats)) }

// A scale is the factor that makes a format's number a natural logarithm, of
// which higher is better.
type scale float64

const (
	naturalLog scale = 1
	cost       scale = -1
	log2       scale = math.Ln2
	log10      scale = math.Ln10
)

var bytelog = scale(1024 * math.Log1p(0.0001))

func (s scale) parse(text string) (record.Number, error) {
	number, err := record.ParseNumber(text)
	if err != nil || s == naturalLog {
		return number, err
	}
	return finite(number.Float() * float64(s))
}

// append is the inverse of parse. Twelve digits hide the rounding of the two.
func (s scale) append(dst []byte, value float64) []byte {
	return strconv.AppendFloat(dst, withoutNegativeZero(value/float64(s)), 'g', 12, 64)
}

func finite(value float64) (record.Number, error) {
	if math.IsInf(value, 0) || math.IsNaN(value) {
		return record.Number{}, fmt.Errorf("works out as %v, which is not a finite number", value)
	}
	return record.NewNumber(withoutNegativeZero(value)), nil
}

func withoutNegativeZero(value float64) float64 {
	if value == 0 {
		return 0
	}
	return value
}

// The features of speech recognisers' lists.
const (
	Acoustic = "Acoustic"
	LM       = "LM"
)
