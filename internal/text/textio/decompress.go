package textio

import (
	"bufio"
	"compress/bzip2"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxWindow is the most history that the zstd and xz commands can be told to use.
const maxWindow = 1 << 31

// decode returns the text in raw, as UTF-8.
func decode(raw *bufio.Reader) (io.Reader, error) {
	head, err := peekHead(raw)
	if err != nil {
		return nil, err
	}
	if len(head) < len(byteOrderMark) && strings.HasSuffix(head, "\n") {
		return raw, nil // the decoder would hold this line back until it had three bytes
	}
	plain, err := decompress(raw, head)
	if err != nil {
		return nil, err
	}
	return transform.NewReader(plain, unicode.BOMOverride(transform.Nop)), nil
}

// peekHead returns enough bytes to tell the compression. It does not wait past
// the end of a line, since the writer may be waiting for an answer.
func peekHead(raw *bufio.Reader) (string, error) {
	const longestMark = 10
	for size := 1; ; size++ {
		head, err := raw.Peek(size)
		if err == io.EOF {
			return string(head), nil
		}
		if err != nil || size == longestMark || head[size-1] == '\n' {
			return string(head), err
		}
	}
}

// decompress tells the compression by the first bytes, since a pipe has no name.
func decompress(raw io.Reader, head string) (io.Reader, error) {
	switch {
	case strings.HasPrefix(head, "\x1f\x8b"):
		return gzip.NewReader(raw)
	case strings.HasPrefix(head, "\x28\xb5\x2f\xfd"), strings.HasPrefix(head, "P*M\x18"): // the second is from pzstd
		return zstd.NewReader(raw, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	case strings.HasPrefix(head, "\xfd7zXZ\x00"):
		return xz.NewReader(raw, maxWindow)
	case isBzip2(head):
		return bzip2.NewReader(raw), nil
	}
	return raw, nil
}

// isBzip2 wants the mark of a block or of the end too, since text can begin with BZh.
func isBzip2(head string) bool {
	const blockMark, endMark = "1AY&SY", "\x17rE8P\x90"
	return strings.HasPrefix(head, "BZh") && (strings.HasSuffix(head, blockMark) || strings.HasSuffix(head, endMark))
}
