package nbest

import (
	"github.com/shortlist-mt/shortlist/internal/format/form"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// readRecordLines reads the forms that have a record on each line: ||| lists, JSON Lines and plain text.
// It is the filter loop's reading, on one goroutine.
func readRecordLines(r *reading) error {
	given, err := form.Named(r.Format, r.Fields)
	if err != nil {
		return err
	}
	lines := recordLines{reading: r}
	for _, in := range r.inputs {
		lines.file = form.NewFile(in.name(), given, lines.line)
		if err := r.scan(in, lines.file.Add); err != nil {
			return err
		}
		if err := lines.file.End(); err != nil {
			return err
		}
		if err := r.send(&lines.list); err != nil {
			return err
		}
	}
	return nil
}

type recordLines struct {
	*reading
	file    *form.File
	json    record.Parser
	latest  record.Record
	list    List
	records int // in all files, to number plain text
}

func (r *recordLines) line(line string, number int) error {
	if err := r.file.Parse(&r.json, line, r.records, &r.latest); err != nil {
		return r.in.Errorf("%w", err)
	}
	r.records++
	if r.Format == "marian" {
		r.latest.SetText(textio.TrimMarkers(r.latest.Text)) // it leaves </s> after pieces that it has not joined
	}
	l := &r.list
	if len(l.Records) > 0 && l.ID() != r.latest.ID {
		if err := r.send(l); err != nil {
			return err
		}
	}
	added := l.extend(r.in.Name, number)
	*added, r.latest = r.latest, *added // so that each keeps memory of its own
	if err := r.file.CheckLast(l.Records, r.MaxListSize); err != nil {
		return r.in.Errorf("%w", err)
	}
	if r.file.Form == form.Text {
		return r.send(l)
	}
	return nil
}
