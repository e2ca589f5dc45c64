package nbest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/format/ids"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// readESPnet reads the folders of ESPnet2's inference, one job at a time:
//
//	logdir/output.JOB/RANKbest_recog/text    key words…
//	logdir/output.JOB/RANKbest_recog/score   key tensor(-10.1089)
func readESPnet(r *reading) error {
	e := espnet{reading: r, jobOf: map[string]string{}}
	for _, in := range r.inputs {
		jobs, err := espnetJobs(in)
		if err != nil {
			return err
		}
		for _, job := range jobs {
			if err := e.readJob(job); err != nil {
				return err
			}
		}
	}
	return nil
}

// espnetJobs returns the jobs' folders, given one of them, their logdir, or the folder that holds that.
func espnetJobs(in input) ([]string, error) {
	if in.stream != nil || in.path == "-" {
		return nil, textio.FileError(in.name(), errors.New("ESPnet's lists are in folders; name its logdir"))
	}
	logdir := filepath.Join(in.path, "logdir")
	if !exists(logdir) {
		logdir = in.path
	}
	jobs, err := numberedEntries(logdir, "output.", "")
	if err == nil && len(jobs) == 0 {
		jobs = []string{in.path}
	}
	return jobs, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// numberedEntries returns the paths in a folder that are named prefix, number and suffix, from 1 with none left out.
func numberedEntries(folder, prefix, suffix string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, textio.FileError(folder, err)
	}
	var numbers []int
	for _, entry := range entries {
		digits := strings.TrimSuffix(strings.TrimPrefix(entry.Name(), prefix), suffix)
		number, err := strconv.Atoi(digits)
		if err == nil && number > 0 && entry.Name() == prefix+strconv.Itoa(number)+suffix {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	paths := make([]string, len(numbers))
	for i, number := range numbers {
		name := prefix + strconv.Itoa(i+1) + suffix
		if number != i+1 {
			return nil, textio.FileError(folder, fmt.Errorf("%s is missing, though %s%d%s is there; "+
				"copy or decode it again", name, prefix, number, suffix))
		}
		paths[i] = filepath.Join(folder, name)
	}
	return paths, nil
}

type espnet struct {
	*reading
	jobOf  map[string]string // by key
	job    string
	lists  ids.Collection[List]
	scored bool
}

func (e *espnet) readJob(job string) error {
	ranks, err := numberedEntries(job, "", "best_recog")
	if err != nil {
		return err
	}
	if len(ranks) == 0 {
		return textio.FileError(job, errors.New("this is a folder, but has no 1best_recog or output.1 of ESPnet's; "+
			"name a logdir whose jobs have finished, or files, or use --from srilm"))
	}
	if e.job == "" {
		e.scored = exists(filepath.Join(ranks[0], "score"))
	}
	e.job, e.lists = job, ids.Collection[List]{}
	for index, folder := range ranks {
		if err := e.readRank(folder, index); err != nil {
			return err
		}
	}
	return e.lists.Drain(e.send)
}

// readRank reads the hypotheses that have one index in their lists. A list may end before the last rank.
func (e *espnet) readRank(folder string, index int) error {
	var unscored []*List
	err := e.scanKeyed(filepath.Join(folder, "text"), func(key, text string) error {
		l := e.lists.Of(record.KeyID(key))
		unscored = append(unscored, l)
		return e.addText(l, index, key, text)
	})
	if err != nil || !e.scored {
		return err
	}
	err = e.scanKeyed(filepath.Join(folder, "score"), func(key, score string) (err error) {
		records := e.lists.Of(record.KeyID(key)).Records
		if len(records) <= index || records[index].Score.IsSet() {
			return e.in.Errorf("the key %.40q has more scores than texts; %s", key, jobCutOff)
		}
		records[index].Score, err = e.number("the score", withoutTensor(score))
		return err
	})
	for _, l := range unscored {
		if err == nil && !l.Records[index].Score.IsSet() {
			return e.in.Errorf("the key %.40q has a text but no score; %s", l.ID(), jobCutOff)
		}
	}
	return err
}

const jobCutOff = "if the job was cut off, run it again"

func (e *espnet) scanKeyed(path string, use func(key, rest string) error) error {
	return e.scan(input{path: path}, func(line string) error {
		key, rest := textio.NextWord(line)
		if key == "" {
			return nil
		}
		return use(key, textio.Trim(rest))
	})
}

func (e *espnet) addText(l *List, index int, key, text string) error {
	earlier, known := e.jobOf[key]
	switch {
	case known && index == 0 || len(l.Records) > index:
		return e.in.Errorf("the key %.40q is in %s already; remove what an earlier run has left", key, earlier)
	case len(l.Records) < index:
		return e.in.Errorf("the key %.40q is not in %dbest_recog; %s", key, index, jobCutOff)
	}
	e.jobOf[strings.Clone(key)] = e.job
	_, err := e.add(l, record.KeyID(key), text)
	return err
}

// withoutTensor takes the number out of PyTorch's tensor(-1.5) or tensor([-1.5], device='cuda:0').
func withoutTensor(score string) string {
	inner, isTensor := strings.CutPrefix(score, "tensor(")
	inner, closed := strings.CutSuffix(inner, ")")
	number, settings, hasSettings := strings.Cut(inner, ",")
	firstSetting, _, _ := strings.Cut(settings, ",")
	if !isTensor || !closed || hasSettings && !strings.Contains(firstSetting, "=") {
		return score
	}
	return strings.Trim(number, "[]")
}
