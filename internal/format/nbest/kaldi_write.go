package nbest

import (
	"cmp"
	"io"
	"strconv"
)

// A kaldiWriter writes an archive of words, and beside it those of costs.
type kaldiWriter struct {
	WriteOptions
	line []byte
}

func (w *kaldiWriter) Append(dst []byte, l *List) ([]byte, error) {
	if !isWord(l.ID().String()) {
		return dst, l.Errorf(0, "the id %.40q cannot be a key of Kaldi's; use one word", l.ID())
	}
	keep := hasKaldiKeys(l)
	for i := range l.Records {
		r, start := &l.Records[i], len(dst)
		if keep {
			dst = append(dst, r.Extra[0]...)
		} else {
			dst = strconv.AppendInt(append(appendID(dst, r.ID), '-'), int64(i+1), 10)
		}
		dst = append(dst, ' ')
		if err := cmp.Or(w.writeCost(w.LMCosts, w.LMFeature, dst[start:], l, i),
			w.writeCost(w.AcousticCosts, w.AcousticFeature, dst[start:], l, i), checkOneLine(l, i, r.Text)); err != nil {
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
		if utterance, _, ok := splitKaldiKey(extra[0]); !ok || utterance != l.ID().String() {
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
	w.line = append(cost.append(append(w.line[:0], key...), value), '\n')
	_, err = archive.Write(w.line)
	return err
}
