package nbest

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/store/atomicfile"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// An srilmWriter writes the format with no header.
type srilmWriter struct {
	WriteOptions
	lists int
}

func (w *srilmWriter) append(dst []byte, l *List) ([]byte, error) {
	w.lists++
	if w.lists > 1 && w.Directory == "" {
		return dst, l.Errorf(0, "a second list starts here, and SRILM has a file for each; "+
			"name a folder for them with --directory")
	}
	start := len(dst)
	for i := range l.Records {
		acoustic, lm, err := w.scores(l, i)
		text := l.Records[i].Text
		if err := cmp.Or(err, checkOneLine(l, i, text)); err != nil {
			return dst, err
		}
		dst = append(log10.append(dst, acoustic), ' ')
		dst = append(log10.append(dst, lm), ' ')
		dst = append(strconv.AppendInt(dst, int64(textio.CountWords(text)), 10), ' ')
		dst = append(append(dst, text...), '\n')
	}
	if w.Directory == "" {
		return dst, nil
	}
	return dst[:start], w.writeFile(l, dst[start:])
}

// scores puts the total in the first column for a list that is not a recogniser's.
func (w *srilmWriter) scores(l *List, i int) (acoustic, lm float64, err error) {
	r := &l.Records[i]
	onlyTotal := w.AcousticFeature == acousticFeature && r.Feature(acousticFeature) == nil
	if onlyTotal {
		acoustic = totalOf(r).Float()
	} else {
		acoustic, err = valueOf(l, i, w.AcousticFeature)
	}
	if err != nil || onlyTotal && w.LMFeature == lmFeature {
		return acoustic, 0, err
	}
	lm, err = valueOf(l, i, w.LMFeature)
	return acoustic, lm, err
}

func (w *srilmWriter) writeFile(l *List, lines []byte) error {
	id := l.ID().String()
	if id == "" || id[0] == '.' || strings.ContainsAny(id, "/\\\x00") {
		return l.Errorf(0, "the id %.40q cannot be the name of a file", id)
	}
	if err := os.MkdirAll(w.Directory, 0o777); err != nil {
		return fmt.Errorf("making the folder %w", textio.FileError(w.Directory, err))
	}
	return atomicfile.Write(filepath.Join(w.Directory, id+srilmSuffix), func(file io.Writer) error {
		_, err := file.Write(lines)
		return err
	})
}
