package outside

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// errDeaf stands for a broken pipe, which would otherwise pass for our own reader's leaving.
var errDeaf = errors.New("the command has stopped reading")

const oneForEach = "it must print one number for every line, empty ones too, and all else to standard error"

// A session is one run of the command. One goroutine feeds it, and another listens.
type session struct {
	task      Task
	out       io.Writer
	child     *process
	questions questions // only the feeder touches these

	mu              sync.Mutex // guards the rest, and is never held while the command is waited for
	spool           *spool
	asked, answered int64
	allAsked        bool
	requests        []request // those not yet answered
}

// A request is the place of a blank line in a live stream: after so many lists, and so many questions.
type request struct{ lists, asked int64 }

func (s *session) feed(loop *filter.Loop, paths []string) error {
	stage := filter.Stage{
		Collect: func(b *filter.Batch) error { return b.EachList(s.ask) },
		Awaited: s.await,
	}
	if err := loop.RunFiles(paths, func() filter.Stage { return stage }); err != nil {
		return err
	}
	if err := s.task.Done(); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.allAsked = true
	return s.child.input.Close()
}

func (s *session) ask(list *nbest.List) error {
	numbers := make([][]int64, len(list.Records))
	s.questions.beginList()
	err := s.task.Ask(list, func(i int, fields ...string) {
		numbers[i] = append(numbers[i], s.questions.add(fields))
	})
	if err != nil {
		return err
	}
	s.mu.Lock()
	s.asked = s.questions.count
	err = s.spool.addList(list, numbers)
	s.mu.Unlock()
	if err != nil || len(s.questions.unsent) == 0 {
		return err
	}
	if _, err := s.child.input.Write(s.questions.unsent); err != nil {
		return errDeaf
	}
	return nil
}

// await does not wait itself, since the command may want more input before it answers.
func (s *session) await() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request{s.spool.added, s.asked})
	return s.answerRequests()
}

func (s *session) answerRequests() error {
	for len(s.requests) > 0 && s.requests[0].asked <= s.answered {
		if err := s.write(s.requests[0].lists); err != nil {
			return err
		}
		if _, err := io.WriteString(s.out, "\n"); err != nil {
			return err
		}
		s.requests = s.requests[1:]
	}
	return nil
}

func (s *session) listen() error {
	in := textio.NewReader(s.child.output, "the output of "+s.child.name)
	for in.Scan() {
		if err := s.hear(textio.Trim(in.Text())); err != nil {
			return err
		}
	}
	if in.Err() != nil && !errors.Is(in.Err(), os.ErrDeadlineExceeded) {
		return in.Err()
	}
	if err := s.child.wait(); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.answered < s.asked {
		return s.tooFew()
	}
	return nil
}

func (s *session) hear(line string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	answer, err := record.ParseNumber(line)
	switch {
	case line == "" && s.allAsked && s.answered == s.asked:
		return nil
	case err != nil:
		return s.spool.blame(s.answered, fmt.Errorf("in line %d from %s, %w; %s",
			s.answered+1, s.child.name, err, oneForEach))
	case s.answered == s.asked:
		return fmt.Errorf("%s printed more lines than the %d that it was sent; %s", s.child.name, s.asked, oneForEach)
	}
	s.answered++
	if err := s.spool.addAnswer(answer.Float()); err != nil {
		return err
	}
	return s.answerRequests()
}

func (s *session) tooFew() error {
	return fmt.Errorf("%s ended with too few lines: it printed %d, and was sent %d; %s",
		s.child.name, s.answered, s.asked, oneForEach)
}

// finish follows the end of both the feeding and the command.
func (s *session) finish() error {
	if !s.allAsked || s.answered < s.asked {
		return s.tooFew()
	}
	return s.write(s.spool.added)
}

// write writes the lists that are still in the spool, until so many have left it.
func (s *session) write(lists int64) error {
	const flushBytes = 256 << 10
	var out []byte
	for s.spool.taken < lists {
		list, answers, err := s.spool.take()
		if err != nil {
			return err
		}
		out, err = s.task.Append(out, list, answers)
		if err != nil {
			return err
		}
		if len(out) < flushBytes && s.spool.taken < lists {
			continue
		}
		if _, err := s.out.Write(out); err != nil {
			return err
		}
		out = out[:0]
	}
	return nil
}
