package prepare

import "github.com/shortlist-mt/shortlist/pkg/nbest"

// newUniquer returns a function that drops the hypotheses that a list already has.
func newUniquer() func(*nbest.List) error {
	type hypothesis struct{ text, source string }
	seen := map[hypothesis]bool{}
	return func(l *nbest.List) error {
		clear(seen)
		for i := range l.Records {
			h := hypothesis{l.Records[i].Text, l.Records[i].Source}
			if seen[h] {
				continue
			}
			// Swapping leaves each record's memory with one record, for its reuse.
			kept := len(seen)
			l.Records[kept], l.Records[i] = l.Records[i], l.Records[kept]
			l.Lines[kept] = l.Lines[i]
			seen[h] = true
		}
		l.Records, l.Lines = l.Records[:len(seen)], l.Lines[:len(seen)]
		return nil
	}
}
