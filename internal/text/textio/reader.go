// Package textio reads text the one way that every program does: plain or
// compressed, in lines that know their file and number, and in words.
package textio

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"
)

const blockSize = 64 << 10

const byteOrderMark = "\ufeff"

// MaxLineBytes is the longest line that a Reader accepts. Set it before reading.
var MaxLineBytes = 16 << 20

// ErrNotUTF8 is the cause of an error about text in another encoding.
var ErrNotUTF8 = errors.New("the text is not UTF-8; convert it first, for example with iconv -f latin1 -t utf-8")

// A Reader yields the lines of a file, without their LF or CRLF, or a byte-order
// mark. The strings are cut from larger blocks: they stay valid, but one that is
// kept keeps its block alive, so clone those that are few and long-lived.
type Reader struct {
	Name string // for messages
	Size int64  // bytes on disk, or 0 for a pipe

	AnyBytes bool // yield lines that are not UTF-8 too; set it before reading

	raw     *bufio.Reader
	counter countingReader
	text    io.Reader
	file    *os.File
	buf     []byte   // read but not yet cut into lines
	lines   []string // cut but not yet scanned
	spare   []string
	current string
	line    int
	err     error
}

// Open opens a file, or standard input if path is "-".
func Open(path string) (*Reader, error) {
	copied := reopen(path)
	if copied != nil {
		return copied, nil
	}
	file, err := OpenFile(path)
	if err != nil {
		return nil, err
	}
	r := NewReader(file, Name(path))
	r.file = file
	info, err := file.Stat()
	if err == nil && info.Mode().IsRegular() {
		r.Size = info.Size()
	}
	return r, nil
}

// NewReader reads from src, which messages will call name.
func NewReader(src io.Reader, name string) *Reader {
	r := &Reader{Name: name}
	r.counter.src = src
	r.raw = bufio.NewReaderSize(&r.counter, blockSize)
	return r
}

// Close releases the file.
func (r *Reader) Close() {
	if r.file != nil && r.file != os.Stdin {
		r.file.Close()
	}
}

// Scan advances to the next line. When it returns false, check Err.
func (r *Reader) Scan() bool {
	if !r.refill() {
		return false
	}
	r.current = r.lines[0]
	r.lines = r.lines[1:]
	r.line++
	return true
}

// Block returns the next lines, as many as come without waiting. It returns
// none at the end; then check Err.
func (r *Reader) Block() []string {
	if !r.refill() {
		return nil
	}
	block := r.lines
	r.lines, r.spare = nil, nil
	r.line += len(block)
	return block
}

// Read gives the text as it comes, unchecked, for a format that does not go by lines. Use it in place of Scan.
func (r *Reader) Read(p []byte) (n int, err error) {
	if r.text == nil {
		r.text, err = decode(r.raw)
	}
	if err == nil {
		n, err = r.text.Read(p)
	}
	r.line += bytes.Count(p[:n], []byte("\n"))
	return n, r.explain(err)
}

// Text returns the line that Scan reached.
func (r *Reader) Text() string { return r.current }

// Line returns the number, from 1, of the last line returned.
func (r *Reader) Line() int { return r.line }

// Offset returns the bytes read from the file so far. Any goroutine may call it.
func (r *Reader) Offset() int64 { return r.counter.count.Load() }

// Err returns what stopped the reading, or nil at a clean end.
func (r *Reader) Err() error {
	if r.err == io.EOF {
		return nil
	}
	return r.err
}

// Errorf returns an error that points at the last line returned.
func (r *Reader) Errorf(format string, args ...any) error {
	return LineErrorf(r.Name, r.line, format, args...)
}

func (r *Reader) refill() bool {
	for len(r.lines) == 0 && r.err == nil {
		searched := len(r.buf)
		err := r.read()
		if r.firstLineTooLong(searched) {
			r.err = LineErrorf(r.Name, r.line+1,
				"the line is longer than %d bytes; if this is the right file, raise --max-line-bytes", MaxLineBytes)
			break
		}
		whole := 0
		last := bytes.LastIndexByte(r.buf[searched:], '\n')
		if last >= 0 {
			whole = searched + last + 1
		}
		if err == io.EOF {
			whole = len(r.buf)
		}
		if whole > 0 {
			r.cut(string(r.buf[:whole]))
			r.buf = r.buf[:copy(r.buf, r.buf[whole:])]
		}
		if r.err == nil {
			r.err = r.explain(err)
		}
	}
	return len(r.lines) > 0
}

// firstLineTooLong need not look at later lines, which lie within one read.
func (r *Reader) firstLineTooLong(searched int) bool {
	return len(r.buf) > MaxLineBytes && bytes.IndexByte(r.buf[searched:MaxLineBytes+1], '\n') < 0
}

// read appends up to a block to buf, and stops early rather than wait on a pipe.
func (r *Reader) read() error {
	if r.text == nil {
		text, err := decode(r.raw)
		if err != nil {
			return err
		}
		r.text = text
	}
	size := min(blockSize, MaxLineBytes)
	r.buf = slices.Grow(r.buf, size)
	limit := len(r.buf) + size
	for {
		n, err := r.text.Read(r.buf[len(r.buf):limit])
		r.buf = r.buf[:len(r.buf)+n]
		if err != nil || len(r.buf) == limit || r.raw.Buffered() == 0 {
			return err
		}
	}
}

// cut splits text into lines, up to the first that is not UTF-8.
func (r *Reader) cut(text string) {
	if r.line == 0 && !strings.Contains(text, "\n") && strings.Contains(strings.TrimSuffix(text, "\r"), "\r") {
		r.err = LineErrorf(r.Name, 1,
			`the lines end in CR alone, and only LF ends a line; convert them with tr '\r' '\n'`)
		return
	}
	valid := r.AnyBytes || utf8.ValidString(text)
	r.lines = slices.Grow(r.spare[:0], strings.Count(text, "\n")+1)
	r.spare = r.lines
	for line := range strings.Lines(text) {
		if !valid && !utf8.ValidString(line) {
			r.err = LineErrorf(r.Name, r.line+len(r.lines)+1, "%w", ErrNotUTF8)
			return
		}
		for strings.HasPrefix(line, byteOrderMark) { // left by cat, where it joined files
			line = line[len(byteOrderMark):]
		}
		r.lines = append(r.lines, strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
	}
}

func (r *Reader) explain(err error) error {
	if err == nil || err == io.EOF {
		return err
	}
	if _, fromSystem := errors.AsType[*os.PathError](err); fromSystem {
		return FileError(r.Name, err)
	}
	line := r.line + len(r.lines) + 1
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return LineErrorf(r.Name, line, "the compressed data is cut off; copy or make the file again")
	}
	return LineErrorf(r.Name, line, "the compressed data is damaged (%v); copy or make the file again", err)
}

// ReadLines returns all the lines of a file.
func ReadLines(path string) ([]string, error) {
	r, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	var lines []string
	for r.Scan() {
		lines = append(lines, r.Text())
	}
	return lines, r.Err()
}

type countingReader struct {
	src   io.Reader
	count atomic.Int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.src.Read(p)
	c.count.Add(int64(n))
	return n, err
}
