// Package tune finds the weights under which the best hypotheses of N-best
// lists score highest on a metric.
//
// On a few hundred sentences, the peak of that score is mostly noise. So the
// default method climbs a smoothed score, with L2 regularisation toward the starting
// weights, whose strength cross-validation chooses. The classic searches for the
// peak itself, the simplex and MERT, are here too.
package tune

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/metric"
	"github.com/shortlist-mt/shortlist/pkg/record"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// A Problem holds the features and the statistics of a development set, at four bytes a number.
type Problem struct {
	metric   *metric.Metric
	options  Options
	recovery *weights.Recovery

	lists      []*list
	hypotheses int
	words      int        // in all of them
	features   []*feature // in the order of their first appearance
	byName     map[string]*feature
	columns    int // one for each value of each feature

	table [][]float64 // the list being added, by column; empty where it lacks the feature
	used  []int       // the columns that it has
}

// A feature is a run of columns.
type feature struct {
	weights.Weight
	first   int
	records int  // how many have it
	derived bool // made from the score or the text
}

// A RecordError is a fault in one of the records given to [Problem.Add]. From
// [Problem.Tune], it is a fault that all the records share.
type RecordError struct {
	Index int
	Err   error
}

func (e *RecordError) Error() string { return e.Err.Error() }

// A feature times a weight, both of this size, still fits a float32.
const maxValue = 1e18

// NewProblem returns a problem without lists.
func NewProblem(m *metric.Metric, options Options) (*Problem, error) {
	options.Method = cmp.Or(options.Method, "smooth")
	options.Starts = cmp.Or(options.Starts, defaultStarts)
	p := &Problem{metric: m, options: options, recovery: options.recovery(), byName: map[string]*feature{}}
	for _, name := range m.Stored() {
		if slices.Contains(options.Fix, name) {
			return nil, fmt.Errorf("%s is in the objective, so it cannot have a weight; do not fix it", name)
		}
	}
	return p, options.check()
}

// Add takes in the hypotheses of one sentence, with their statistics from
// [metric.Metric.Stats]. For a sentence without hypotheses, give no records and
// the statistics of an empty text. After an error the problem is of no use.
func (p *Problem) Add(records []record.Record, stats []float64) error {
	size := max(1, len(records))
	if len(stats) != size*p.metric.Size() {
		return fmt.Errorf("%d statistics do not fit %d hypotheses", len(stats), size)
	}
	if slices.ContainsFunc(stats, func(v float64) bool { return !(math.Abs(v) <= maxValue) }) {
		return errors.New("a statistic of the metric is too large to tune on, or is not a number")
	}
	records, unrecovered := p.completed(records)
	for h := range records {
		if err := p.addRecord(&records[h], h, size); err != nil {
			return &RecordError{h, err}
		}
	}
	if unrecovered != nil {
		return &RecordError{0, unrecovered}
	}
	l := p.takeTable(size)
	l.stats = make([]float32, len(stats))
	for h := range size {
		for k, value := range stats[h*p.metric.Size():][:p.metric.Size()] {
			l.stats[k*size+h] = float32(value)
		}
	}
	p.lists = append(p.lists, l)
	p.hypotheses += len(records)
	return nil
}

// completed returns the records with the features that Moses does not print. The caller's stay as they are.
func (p *Problem) completed(records []record.Record) ([]record.Record, error) {
	if p.recovery == nil {
		return records, nil
	}
	records = slices.Clone(records)
	for h := range records {
		records[h].Features = slices.Clip(records[h].Features)
	}
	return records, p.recovery.Complete(records)
}

func (p *Problem) addRecord(r *record.Record, h, size int) (err error) {
	words := textio.CountWords(r.Text)
	p.words += words
	set := func(name string, derived bool, values ...record.Number) {
		f := p.feature(name, len(values))
		if len(values) != len(f.Values) {
			err = fmt.Errorf("the feature %s has %d values here and %d in earlier records; "+
				"give it the same number in all", name, len(values), len(f.Values))
			return
		}
		f.records++
		f.derived = derived
		for k, value := range values {
			if math.Abs(value.Float()) > maxValue {
				err = fmt.Errorf("the value %v of %s is too large to tune on; keep features within ±%g",
					value, name, maxValue)
			}
			p.column(f.first+k, size)[h] = value.Float() / f.Divisor(words)
		}
	}
	for i := range r.Features {
		set(r.Features[i].Name, false, r.Features[i].Values...)
	}
	if r.Score.IsSet() && r.Feature(weights.DecoderScore) == nil {
		set(weights.DecoderScore, true, r.Score)
	}
	if r.Feature(weights.WordCount) == nil {
		set(weights.WordCount, true, record.NewNumber(float64(words)))
	}
	return err
}

// feature returns the feature of that name, and gives a new one its columns.
func (p *Problem) feature(name string, width int) *feature {
	f := p.byName[name]
	if f == nil {
		f = &feature{first: p.columns}
		f.Name = strings.Clone(name)
		f.Values = make([]float64, width)
		f.LengthPower = p.options.lengthPower(name)
		p.features = append(p.features, f)
		p.byName[f.Name] = f
		p.columns += width
		p.table = append(p.table, make([][]float64, width)...)
		if slices.Contains(p.metric.Stored(), name) { // to rank by the objective itself would be to see the answers
			p.options.Drop = append(slices.Clip(p.options.Drop), f.Name)
		}
	}
	return f
}

func (p *Problem) column(c, size int) []float64 {
	if len(p.table[c]) == 0 {
		p.table[c] = make([]float64, size)
		p.used = append(p.used, c)
	}
	return p.table[c]
}

// takeTable empties the table into a list.
func (p *Problem) takeTable(size int) *list {
	// A weight that magnified such differences would drown the others in combine's totals.
	const roundingError = 1e-11
	l := &list{size: size}
	slices.Sort(p.used)
	for _, c := range p.used {
		lowest, highest := slices.Min(p.table[c]), slices.Max(p.table[c])
		if highest-lowest > roundingError*max(highest, -lowest) {
			l.columns = append(l.columns, int32(c))
		}
	}
	l.values = make([]float32, 0, size*len(l.columns))
	for _, c := range l.columns {
		for _, value := range p.table[c] {
			l.values = append(l.values, float32(value-p.table[c][0]))
		}
	}
	for _, c := range p.used {
		p.table[c] = nil
	}
	p.used = p.used[:0]
	return l
}
