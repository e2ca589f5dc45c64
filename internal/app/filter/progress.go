package filter

import (
	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// progress shows the share of the files read or, for a pipe, a count of records.
type progress struct {
	bar     *cli.Progress
	sized   bool
	records int64
}

func newProgress(cmd *cli.Command, paths []string, slow bool) *progress {
	size := totalSize(paths)
	if size > 0 {
		return &progress{bar: cmd.Progress("reading", size), sized: true}
	}
	if slow {
		return &progress{bar: cmd.Progress("records", 0)}
	}
	return &progress{}
}

// totalSize returns 0 unless all the inputs are files.
func totalSize(paths []string) int64 {
	total := int64(0)
	for _, path := range paths {
		info, err := textio.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			return 0
		}
		total += info.Size()
	}
	return total
}

func (p *progress) advance(offset int64, records int) {
	p.records += int64(records)
	if p.sized {
		p.bar.Set(offset)
	} else {
		p.bar.Set(p.records)
	}
}

func (p *progress) close() {
	p.bar.Close()
	p.bar = nil
}
