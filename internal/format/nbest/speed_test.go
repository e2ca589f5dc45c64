package nbest

import (
	"testing"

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
	layout, _ := DetectLayout(lines[0])
	list := List{Records: make([]record.Record, len(lines))}
	var jsonLines []string
	for i, line := range lines {
		layout.Parse(line, &list.Records[i])
		jsonLines = append(jsonLines, asJSON(&list.Records[i]))
	}
	var parser record.Parser
	var out []byte
	writer := NewWriter("moses", WriteOptions{})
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
	each("write Moses", func(i int, _ *record.Record) { out, _ = writer.Append(out[:0], &List{Records: list.Records[i : i+1]}) })
}
