package nbest

import (
	"cmp"
	"io"
	"strconv"

	"github.com/shortlist-mt/shortlist/internal/format/ids"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A kaldiWriter writes an archive of words, and beside it those of costs.
type kaldiWriter struct {
	WriteOptions
	line []byte
}

func (w *kaldiWriter) append(dst []byte, l *List) ([]byte, error) {
	if !textio.IsWord(l.ID().String()) {
		return dst, l.Errorf(0, "the id %.40q cannot be a key of Kaldi's; use one word", l.ID())
	}
	keep := hasKaldiKeys(l)
	for i := range l.Records {
		r := &l.Records[i]
		start := len(dst)
		if keep {
			dst = append(dst, r.Extra[0]...)
		} else {
			dst = append(ids.Append(dst, r.ID), '-')
			dst = strconv.AppendInt(dst, int64(i+1), 10)
		}
		dst = append(dst, ' ')
		key := dst[start:]
		err := cmp.Or(
			w.writeCost(w.LMCosts, w.LMFeature, key, l, i),
			w.writeCost(w.AcousticCosts, w.AcousticFeature, key, l, i),
			checkOneLine(l, i, r.Text),
		)
		if err != nil {
			return dst, err
		}
		dst = append(append(dst, r.Text...), '\n')
	}
	return dst, nil
}

// hasKaldiKeys reports whether the records still have the keys that they were
// read with, which are also those of their alignments.
func hasKaldiKeys(l *List) bool {
	seen := make(map[string]bool, len(l.Records))
	for i := range l.Records {
		extra := l.Records[i].Extra
		if len(extra) == 0 || seen[extra[0]] {
			return false
		}
		utterance, _, ok := splitKaldiKey(extra[0])
		if !ok || utterance != l.ID().String() {
			return false
		}
		seen[extra[0]] = true
	}
	return true
}

func (w *kaldiWriter) writeCost(archive io.Writer, feature string, key []byte, l *List, i int) error {
	if archive == nil {
		return nil
	}
	value, err := valueOf(l, i, feature)
	if err != nil {
		return err
	}
	w.line = append(w.line[:0], key...)
	w.line = append(cost.append(w.line, value), '\n')
	_, err = archive.Write(w.line)
	return err
}
