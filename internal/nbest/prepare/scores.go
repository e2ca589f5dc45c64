package prepare

import (
	"github.com/shortlist-mt/shortlist/internal/nbest"
	"github.com/shortlist-mt/shortlist/internal/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// withScores adds a feature from a file that has a number for each record.
func withScores(lists nbest.Source, path, name string) nbest.Source {
	return func(emit func(*nbest.List) error) error {
		in, err := textio.Open(path)
		if err != nil {
			return err
		}
		defer in.Close()
		records, numbers := 0, 0
		err = lists(func(l *nbest.List) error {
			for i := 0; i < len(l.Records) && scanFilled(in); i++ {
				number, err := record.ParseNumber(textio.Trim(in.Text()))
				if err != nil {
					return in.Errorf("%w; expected one number on each line", err)
				}
				if l.Records[i].Feature(name) != nil {
					return l.Errorf(i, "the feature %s is already there; choose another with --name", name)
				}
				l.Records[i].AddFeature(name, number)
				numbers++
			}
			if records += len(l.Records); numbers < records {
				return in.Err() // and otherwise go on counting, for the message
			}
			return emit(l)
		})
		if err != nil {
			return err
		}
		for scanFilled(in) {
			numbers++
		}
		if in.Err() == nil && numbers != records {
			return textio.LineErrorf(in.Name, max(1, in.Line()),
				"the file has %d numbers, but the input has %d records; score the output of nbest-write --to lines", numbers, records)
		}
		return in.Err()
	}
}

// scanFilled advances to the next line that is not blank.
func scanFilled(in *textio.Reader) bool {
	for in.Scan() {
		if textio.Trim(in.Text()) != "" {
			return true
		}
	}
	return false
}
