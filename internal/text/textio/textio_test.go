package textio

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
)

func readAll(src io.Reader) ([]string, error) {
	var lines []string
	r := NewReader(src, "f")
	for r.Scan() {
		lines = append(lines, r.Text())
	}
	return lines, r.Err()
}

// twoBlocks is the text of TestFilesAsPeopleSaveThem, after xz --block-size=12.
//
//go:embed testdata/blocks.xz
var twoBlocks string

// asBzip2 is that text too. Go has no writer of the format.
const asBzip2 = "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\x3f\x75\xaf\x06\x00\x00\x02\xd7\x5d\x00\x12\x40" +
	"\x00\x10\x00\x00\x10\x3c\x40\x42\x00\x00\x40\x00\x04\x18\x00\x10\x00\x20\x00\x22\x99\x34" +
	"\x68\xd3\x27\x94\x28\x69\xa6\x00\x2b\x8a\xf0\xae\x9a\x9a\x82\x01\x00\xfc\x5d\xc9\x14\xe1" +
	"\x42\x40\xfd\xd6\xbc\x18"

func compressed(text string) map[string]string {
	var gz, zst bytes.Buffer
	zstdWriter, _ := zstd.NewWriter(&zst)
	for _, w := range []io.WriteCloser{gzip.NewWriter(&gz), zstdWriter} {
		io.WriteString(w, text)
		w.Close()
	}
	return map[string]string{"gzip": gz.String(), "zstd": zst.String()}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := []string{"BZh ü", "", "a\rb\u0085c\u2028d"}
	clean := strings.Join(want, "\n") + "\n"
	files := compressed("\ufeff" + clean)
	files["clean"] = clean
	files["xz"] = twoBlocks
	files["joined files with marks"] = "\ufeff" + strings.Join(want, "\n\ufeff\ufeff") + "\n"
	files["CRLF"] = strings.ReplaceAll(clean, "\n", "\r\n")
	files["no final newline"] = strings.TrimSuffix(clean, "\n")
	files["joined gzip"] = compressed(clean[:5])["gzip"] + compressed(clean[5:])["gzip"]
	files["UTF-16LE"], _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(files["CRLF"])
	files["UTF-16BE"], _ = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	files["bzip2"] = asBzip2
	for name, file := range files {
		for _, src := range []io.Reader{strings.NewReader(file), iotest.OneByteReader(strings.NewReader(file))} {
			got, err := readAll(src)
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("%s gave %q, %v", name, got, err)
			}
		}
	}
}

func TestCutOffCompression(t *testing.T) {
	files := compressed(strings.Repeat("a line\n", 50))
	files["xz"] = twoBlocks
	for name, file := range files {
		for length := 10; length < len(file); length++ {
			lines, err := readAll(strings.NewReader(file[:length]))
			if err == nil || !strings.Contains(err.Error(), "the compressed data is") {
				t.Errorf("%s cut at %d of %d gave %d lines, %v", name, length, len(file), len(lines), err)
			}
		}
	}
}

func TestOtherEncodings(t *testing.T) {
	for file, want := range map[string]string{
		strings.Repeat("é\n", 40_000) + "caf\xe9\n": "f:40001: the text is not UTF-8",
		"a\rb\r": "f:1: the lines end in CR alone",
	} {
		_, err := readAll(strings.NewReader(file))
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestShortFirstLineNeedsNoMoreInput(t *testing.T) {
	for _, line := range []string{"", "a", "Hi.", "BZh"} {
		waited := false
		rest := readerFunc(func([]byte) (int, error) {
			waited = true
			return 0, io.EOF
		})
		r := NewReader(io.MultiReader(strings.NewReader(line+"\n"), rest), "f")
		if !r.Scan() || r.Text() != line || waited {
			t.Errorf("%q gave %q; waited: %v", line, r.Text(), waited)
		}
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestLineLimit(t *testing.T) {
	defer func(limit int) { MaxLineBytes = limit }(MaxLineBytes)
	for _, limit := range []int{1, 10, blockSize, 200_000} {
		MaxLineBytes = limit
		longest := strings.Repeat("x", MaxLineBytes)
		for _, end := range []string{"", "\n", "\na\n"} {
			lines, err := readAll(strings.NewReader("a\n" + longest + end))
			if err != nil || lines[1] != longest {
				t.Errorf("a line of %d bytes: %v", MaxLineBytes, err)
			}
			_, err = readAll(strings.NewReader("a\nx" + longest + end))
			if err == nil || !strings.HasPrefix(err.Error(), "f:2: the line is longer") {
				t.Errorf("a line of over %d bytes: %v", MaxLineBytes, err)
			}
		}
	}
}

func TestWordsSplitAtASCIISpaceOnly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{" ", "\t", "\r", "\v", "\f", "\n", "\x00", "\x1f", "!",
		"\u00a0", "\u0085", "\u3000", "a", "word", "eightlng"}
	for range 20_000 {
		var text string
		for range random.IntN(12) {
			text += pieces[random.IntN(len(pieces))]
		}
		const spaces = " \t\n\v\f\r"
		want := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(spaces, r) })
		got := AppendWords(nil, text)
		if !slices.Equal(got, want) || CountWords(text) != len(want) || Trim(text) != strings.Trim(text, spaces) {
			t.Fatalf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestTrimMarkers(t *testing.T) {
	for sentence, want := range map[string]string{
		" <s> a b </s> ": "a b", "<s> </s>": "", "</s>": "",
		"<s>a b</s>": "<s>a b</s>", "<s> <s> a </s> b": "<s> a </s> b",
	} {
		got := TrimMarkers(sentence)
		if got != want {
			t.Errorf("%q gave %q, want %q", sentence, got, want)
		}
	}
}
