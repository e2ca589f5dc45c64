package filter

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/test/realdata"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
)

// A Go program must get from a file the lists, lines and errors that a filter gets.
func TestTheLibraryReadsAsTheLoopDoes(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(realdata.Path(t, "dialects"), "*.nbest"))
	for _, path := range append(paths, realdata.Path(t, "news-en-sw/dev.src")) {
		var want, got strings.Builder
		show := func(out *strings.Builder, l *nbest.List) error {
			fmt.Fprintln(out, l.File, l.Lines)
			for i := range l.Records {
				out.Write(l.Records[i].AppendJSON(nil))
			}
			return nil
		}
		collect := func(b *Batch) error {
			return b.EachList(func(l *nbest.List) error { return show(&want, l) })
		}
		loop, _ := newLoop(2)
		wantErr := loop.RunFiles([]string{path}, func() Stage { return Stage{Collect: collect} })

		reader, _ := nbest.Open(nbest.ReadOptions{}, path)
		for reader.Scan() {
			show(&got, reader.List())
		}
		if fmt.Sprint(reader.Err()) != fmt.Sprint(wantErr) {
			t.Errorf("%s: got %v, want %v", path, reader.Err(), wantErr)
		}
		if wantErr == nil && (got.Len() == 0 || got.String() != want.String()) {
			t.Errorf("%s:\n got %.200s\nwant %.200s", path, &got, &want)
		}
	}
}
