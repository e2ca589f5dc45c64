package prepare

import (
	"iter"

	"github.com/shortlist-mt/shortlist/internal/format/table"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
)

// withScores adds a feature from a file that has a number for each record.
func withScores(lists stream, path, name string) stream {
	return func(emit func(*nbest.List) error) error {
		in, err := textio.Open(path)
		if err != nil {
			return err
		}
		defer in.Close()
		next, stop := iter.Pull2(table.Stream(in))
		defer stop()
		records, numbers := 0, 0
		err = lists(func(l *nbest.List) error {
			records += len(l.Records)
			for i := range l.Records {
				number, err, found := next()
				if err != nil || !found {
					return err // if there is none, go on counting, for the message
				}
				if l.Records[i].Feature(name) != nil {
					return l.Errorf(i, "the feature %s is already there; choose another with --name", name)
				}
				l.Records[i].AddFeature(name, number)
				numbers++
			}
			return emit(l)
		})
		for found := true; err == nil && found; {
			_, err, found = next()
			if found {
				numbers++
			}
		}
		if err == nil && numbers != records {
			return textio.LineErrorf(in.Name, max(1, in.Line()),
				"the file has %d numbers, but the input has %d records; "+
					"score the output of nbest-write --to lines, and give any header a name in words", numbers, records)
		}
		return err
	}
}
