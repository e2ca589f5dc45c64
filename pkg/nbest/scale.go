package nbest

import (
	"fmt"
	"math"
	"strconv"

	"github.com/shortlist-mt/shortlist/pkg/record"
)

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
