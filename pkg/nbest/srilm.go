package nbest

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/format/ids"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// readSRILM reads one file for each utterance, in any of three formats:
//
//	ascore lscore nwords w1 w2 ...                  with no header
//	(score) w1 w2 ...                               after NBestList1.0
//	(score) w1 ( st: T et: T g: LM a: AC ) w2 ...   after NBestList2.0
func readSRILM(r *reading) error {
	s := srilm{reading: r}
	for _, named := range r.inputs {
		files, err := expandFolder(named)
		if err != nil {
			return err
		}
		for _, file := range files {
			if err := s.readFile(file); err != nil {
				return err
			}
		}
	}
	return nil
}

// expandFolder returns the files in a folder, or else the input alone.
func expandFolder(in input) ([]input, error) {
	info, err := os.Stat(in.path)
	if err != nil || !info.IsDir() || in.stream != nil {
		return []input{in}, nil
	}
	entries, err := os.ReadDir(in.path)
	if err != nil {
		return nil, textio.FileError(in.path, err)
	}
	var files []input
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			files = append(files, input{path: filepath.Join(in.path, entry.Name())})
		}
	}
	slices.SortStableFunc(files, func(a, b input) int { return ids.Compare(asNumber(a.path), asNumber(b.path)) })
	return files, nil
}

const srilmSuffix = ".score"

// srilmID returns the key that a file's name gives. Standard input is sentence 0.
func srilmID(path string) record.ID {
	if path == "-" {
		return record.LineID(0)
	}
	return record.KeyID(strings.TrimSuffix(strings.TrimSuffix(textio.PlainName(path), srilmSuffix), ".nbest"))
}

// asNumber returns an id by which 9.score sorts before 10.score.
func asNumber(path string) record.ID {
	key := srilmID(path)
	id, err := ids.Parse(key.String())
	if err == nil {
		return id
	}
	return key
}

// withoutPauses removes the marks that SRILM does not count as words.
func withoutPauses(text string) string {
	const pause = "-pau-"
	if strings.Contains(text, pause) {
		words := textio.AppendWords(nil, text)
		text = strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == pause }), " ")
	}
	return textio.TrimMarkers(text)
}

type srilm struct {
	*reading
	id     record.ID
	header string
	list   List
}

func (s *srilm) readFile(file input) error {
	s.id = srilmID(file.path)
	s.header, s.scale = "", log10
	if err := s.scan(file, s.line); err != nil {
		return err
	}
	return s.send(&s.list)
}

func (s *srilm) line(line string) error {
	line = textio.Trim(line)
	switch {
	case line == "":
		return nil
	case (line == "NBestList1.0" || line == "NBestList2.0") && len(s.list.Records) == 0:
		s.header, s.scale = line, bytelog
		return nil
	}
	added, err := s.add(&s.list, s.id, "")
	if err != nil {
		return err
	}
	if s.header == "" {
		err = s.columns(line, added)
	} else {
		err = s.afterHeader(line, added)
	}
	added.Text = withoutPauses(added.Text)
	return err
}

func (s *srilm) columns(line string, r *record.Record) error {
	first, rest := textio.NextWord(line)
	second, rest := textio.NextWord(rest)
	third, text := textio.NextWord(rest)
	acoustic, acousticErr := s.number("the acoustic score", first)
	lm, lmErr := s.number("the language model's score", second)
	count, err := strconv.ParseUint(third, 10, 32)
	if err != nil {
		return s.in.Errorf("expected two scores and the number of words, " +
			"or a header such as NBestList1.0 on the first line")
	}
	r.AddFeature(acousticFeature, acoustic)
	r.AddFeature(lmFeature, lm)
	r.AddFeature("WordCount", record.NewNumber(float64(count)))
	r.Text = text
	return cmp.Or(acousticErr, lmErr)
}

func (s *srilm) afterHeader(line string, r *record.Record) (err error) {
	line, opened := strings.CutPrefix(line, "(")
	score, text, closed := strings.Cut(line, ")")
	if !opened || !closed {
		return s.in.Errorf("expected a score in parentheses, as the header %s says", s.header)
	}
	r.Score, err = s.number("the score", score)
	if err != nil || s.header == "NBestList1.0" {
		r.Text = text
		return err
	}
	return s.timedWords(textio.AppendWords(nil, text), r)
}

const timedWordFields = 11

func isTimedWord(unit []string) bool {
	return len(unit) == timedWordFields && unit[1] == "(" && unit[10] == ")" &&
		unit[2] == "st:" && unit[4] == "et:" && unit[6] == "g:" && unit[8] == "a:"
}

// timedWords reads "word ( st: T et: T g: LM a: AC )" any number of times. Phones
// and states are written alike, and told by lying within the time of their word.
func (s *srilm) timedWords(fields []string, r *record.Record) error {
	var words []string
	var wordStart, wordEnd, lm, acoustic float64
	for unit := range slices.Chunk(fields, timedWordFields) {
		if !isTimedWord(unit) {
			return s.in.Errorf("expected ( st: START et: END g: LM a: ACOUSTIC ) after %.40q", unit[0])
		}
		var values [4]float64
		for i := range values {
			number, err := record.ParseNumber(unit[3+2*i])
			if err != nil {
				return s.in.Errorf("after %.40q, %w", unit[0], err)
			}
			values[i] = number.Float()
		}
		start, end := values[0], values[1]
		if len(words) == 0 || start < wordStart || end > wordEnd {
			words = append(words, unit[0])
			wordStart, wordEnd = start, end
			lm += values[2]
			acoustic += values[3]
		}
	}
	acousticSum, acousticErr := finite(acoustic * float64(s.scale))
	lmSum, lmErr := finite(lm * float64(s.scale))
	if err := cmp.Or(acousticErr, lmErr); err != nil {
		return s.in.Errorf("the sum of the scores %w", err)
	}
	r.AddFeature(acousticFeature, acousticSum)
	r.AddFeature(lmFeature, lmSum)
	r.Text = strings.Join(words, " ")
	return nil
}
