package outside

import (
	"encoding/binary"
	"encoding/gob"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
	"github.com/shortlist-mt/shortlist/internal/compute/scratch"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A spool is a queue of lists, and the answers so far, on disk.
type spool struct {
	added, taken   int64 // lists
	lists, answers *scratchFile
	encoder        *gob.Encoder
	decoder        *gob.Decoder

	json   []byte
	list   nbest.List
	parser record.Parser
}

// An entry is a list in the spool.
type entry struct {
	File      string
	Lines     []int
	Records   string    // as JSON Lines
	Questions [][]int64 // the numbers of those about each record
}

const answerBytes = 8

func newSpool() (s *spool, err error) {
	s = &spool{}
	s.lists, err = newScratchFile()
	if err == nil {
		s.answers, err = newScratchFile()
	}
	if err != nil {
		return nil, err
	}
	s.encoder = gob.NewEncoder(s.lists)
	s.decoder = gob.NewDecoder(s.lists)
	return s, nil
}

func (s *spool) addList(list *nbest.List, questions [][]int64) error {
	s.json = s.json[:0]
	for i := range list.Records {
		s.json = list.Records[i].AppendJSON(s.json)
	}
	s.added++
	return s.encoder.Encode(entry{list.File, list.Lines, string(s.json), questions})
}

func (s *spool) addAnswer(answer float64) error {
	_, err := s.answers.Write(binary.NativeEndian.AppendUint64(nil, math.Float64bits(answer)))
	return err
}

func (s *spool) next() (e entry, err error) {
	s.taken++
	err = s.decoder.Decode(&e)
	return e, err
}

// take returns the oldest list, valid until the next call, and the answers about each of its records.
func (s *spool) take() (*nbest.List, [][]float64, error) {
	e, err := s.next()
	if err != nil {
		return nil, nil, err
	}
	size := len(e.Lines)
	s.list = nbest.List{File: e.File, Lines: e.Lines, Records: buffer.Resized(s.list.Records, size)}
	answers := make([][]float64, size)
	for i, line := range strings.SplitN(e.Records, "\n", size) {
		if err := s.parser.Parse(line, &s.list.Records[i]); err != nil {
			return nil, nil, s.list.Errorf(i, "%w", err)
		}
		answers[i], err = s.answersTo(e.Questions[i])
		if err != nil {
			return nil, nil, err
		}
	}
	return &s.list, answers, nil
}

func (s *spool) answersTo(questions []int64) ([]float64, error) {
	answers := make([]float64, len(questions))
	var bits [answerBytes]byte
	for k, number := range questions {
		if _, err := s.answers.ReadAt(bits[:], number*answerBytes); err != nil {
			return nil, err
		}
		answers[k] = math.Float64frombits(binary.NativeEndian.Uint64(bits[:]))
	}
	return answers, nil
}

// blame points a fault at the record that a question was about. It uses up the spool.
func (s *spool) blame(question int64, fault error) error {
	for s.taken < s.added {
		e, err := s.next()
		if err != nil {
			break
		}
		i := slices.IndexFunc(e.Questions, func(numbers []int64) bool { return slices.Contains(numbers, question) })
		if i >= 0 {
			return textio.LineErrorf(e.File, e.Lines[i], "%w", fault)
		}
	}
	return fault
}

// A scratchFile is written at its end, and read from its start.
type scratchFile struct {
	*scratch.File
	read int64
}

func newScratchFile() (*scratchFile, error) {
	file, err := scratch.New()
	return &scratchFile{File: file}, err
}

func (f *scratchFile) ReadAt(p []byte, offset int64) (int, error) {
	if err := f.Flush(); err != nil {
		return 0, err
	}
	return f.File.ReadAt(p, offset)
}

// Read reports no end while it has bytes to give, since more may follow them.
func (f *scratchFile) Read(p []byte) (int, error) {
	n, err := f.ReadAt(p, f.read)
	f.read += int64(n)
	if n > 0 && err == io.EOF {
		err = nil
	}
	return n, err
}
