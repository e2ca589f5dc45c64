package prepare

import (
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/format/form"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
)

// A stream calls emit with each of its lists in turn. A list may be changed
// during the call, but its memory is used again afterwards.
type stream func(emit func(*nbest.List) error) error

// changed returns the lists as change leaves them.
func changed(lists stream, change func(*nbest.List) error) stream {
	return func(emit func(*nbest.List) error) error {
		return lists(func(l *nbest.List) error {
			if err := change(l); err != nil {
				return err
			}
			return emit(l)
		})
	}
}

// input reads the files as one, or each on its own if ids may come back.
func (j *Job) input() stream {
	if !j.merge {
		return j.open(j.cmd.Inputs())
	}
	j.parts = make([]part, len(j.cmd.Inputs()))
	return func(emit func(*nbest.List) error) error {
		for i, path := range j.cmd.Inputs() {
			if err := j.readPart(path, &j.parts[i], emit); err != nil {
				return err
			}
		}
		return nil
	}
}

func (j *Job) readPart(path string, p *part, emit func(*nbest.List) error) error {
	p.name = textio.Name(path)
	p.counted = j.read.ListSize > 0 || j.read.Format == "text"
	return j.open([]string{path})(func(l *nbest.List) error {
		if j.plain && j.read.Format == "" {
			p.counted = true
			p.sample.Add(l.Records[0].Text)
		}
		p.add(l)
		return emit(l)
	})
}

// open leaves the forms that every filter reads to the loop, which parses them on all cores.
func (j *Job) open(paths []string) stream {
	if _, lineByLine := form.ByName[j.loop.From]; lineByLine {
		return j.fromLoop(paths)
	}
	return func(emit func(*nbest.List) error) error {
		reader, err := nbest.Open(j.read, paths...)
		if err != nil {
			return err
		}
		defer reader.Close()
		for reader.Scan() {
			if err := emit(reader.List()); err != nil {
				return err
			}
		}
		return reader.Err()
	}
}

func (j *Job) fromLoop(paths []string) stream {
	return func(emit func(*nbest.List) error) error {
		collect := func(b *filter.Batch) error {
			j.plain = b.PlainText
			if err := b.EachList(emit); err != nil {
				return err
			}
			return j.flush()
		}
		holdsLists := j.merge || j.source.path != "" && j.source.per == ""
		j.loop.WritesRecords = !holdsLists // or a blank line would end an answer that is yet to come
		return j.loop.RunFiles(paths, func() filter.Stage { return filter.Stage{Collect: collect} })
	}
}
