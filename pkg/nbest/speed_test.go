package nbest

import (
	"io"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/format/moses"
	"github.com/shortlist-mt/shortlist/internal/test/realdata"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// The four steps that every pipe is made of, on one thread.
func BenchmarkRealList(b *testing.B) {
	lines, err := textio.ReadLines(realdata.Path(b, "ted-zh-en/test.nbest.gz"))
	if err != nil {
		b.Fatal(err)
	}
	lines = lines[:1000]
	layout, _ := moses.DetectLayout(lines[0])
	list := List{Records: make([]record.Record, len(lines))}
	var jsonLines []string
	for i, line := range lines {
		layout.Parse(line, &list.Records[i])
		jsonLines = append(jsonLines, strings.TrimSpace(string(list.Records[i].AppendJSON(nil))))
	}
	var parser record.Parser
	var out []byte
	writer, _ := NewWriter(WriteOptions{Format: "moses"}, io.Discard)
	each := func(name string, step func(i int, r *record.Record)) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i = (i + 1) % len(lines) {
				step(i, &list.Records[i])
			}
		})
	}
	each("read Moses", func(i int, r *record.Record) { layout.Parse(lines[i], r) })
	each("read JSON", func(i int, r *record.Record) { parser.Parse(jsonLines[i], r) })
	each("write JSON", func(_ int, r *record.Record) { out = r.AppendJSON(out[:0]) })
	each("write Moses", func(i int, _ *record.Record) { writer.Write(&List{Records: list.Records[i : i+1]}) })
}
