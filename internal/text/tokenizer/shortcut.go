package tokenizer

import (
	"encoding/binary"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/shortlist-mt/shortlist/internal/compute/bytewise"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A shortcut gives the words that some rules give, at a tenth of the cost. Words of ASCII
// letters and digits are copied eight bytes at a time. Each other word goes through the rules
// once, and is remembered with its setting, which is all that they see of its neighbours.
type shortcut struct {
	rules     func(string) string
	lowercase uint64    // a mask for the letters' marks: all ones, or none
	memos     sync.Pool // of *memo
}

// A setting is what follows a word, plus opensLine if nothing comes before.
type setting uint8

const (
	beforeEnd setting = iota
	beforeSmall
	beforeDigit
	beforeOther
	opensLine
)

// followers stand in for what follows a word.
var followers = [opensLine]string{beforeSmall: " a", beforeDigit: " 0", beforeOther: " A"}

// A memo holds recent words by their hash. A collision only costs another pass through
// the rules. Its entries have no pointers, which the garbage collector would keep following.
type memo struct {
	padded  []byte // the current text, between margin and padding
	entries [1 << memoBits]entry
}

const memoBits = 14

type entry struct {
	first, second, third uint64 // a word of up to longestRemembered bytes, and then zeros
	where                setting
	size                 uint8 // of prepared
	prepared             spelling
}

// A spelling is copied whole, which is quicker than copying the part in use.
type spelling [32]byte

const longestRemembered = 24

var margin, padding = strings.Repeat(" ", 8), strings.Repeat("\x00", longestRemembered)

func newShortcut(rules func(string) string, lowercase bool) *shortcut {
	s := &shortcut{rules: rules}
	if lowercase {
		s.lowercase = ^uint64(0)
	}
	s.memos.New = func() any { return &memo{padded: []byte(margin)} }
	return s
}

func (s *shortcut) append(dst []byte, text string) []byte {
	m := s.memos.Get().(*memo)
	defer s.memos.Put(m)
	m.padded = append(append(m.padded[:len(margin)], text...), padding...)
	padded, limit, before := m.padded, len(margin)+len(text), len(dst)
	for at := len(margin); at < limit; {
		dst = slices.Grow(dst, limit-at+len(spelling{}))
		plain := s.copyPlain(dst[len(dst):cap(dst)], padded[at:])
		dst = dst[:len(dst)+plain]
		at += plain
		if at == limit {
			break
		}
		start, end := wordAround(padded, at)
		where, sure := settingOf(padded[:limit], start, end)
		if !sure {
			return append(dst[:before], s.rules(text)...)
		}
		dst = s.appendWord(dst[:len(dst)-(at-start)], m, padded[start:end], where)
		at = end
	}
	return dst
}

func load(text []byte) uint64 { return binary.LittleEndian.Uint64(text) }

// copyPlain copies up to the first byte that is no ASCII letter, digit or space, and returns its place.
func (s *shortcut) copyPlain(dst, text []byte) int {
	const caseBit = 0x20 * bytewise.Ones
	lowercase := s.lowercase
	for at := 0; ; at += 8 {
		x := load(text[at : at+8])
		letters := bytewise.Between(x|caseBit, 'a', 'z')
		others := bytewise.Not(letters | bytewise.Between(x, '0', '9') | bytewise.Between(x, ' ', ' '))
		binary.LittleEndian.PutUint64(dst[at:at+8], x|letters&lowercase>>2)
		if others != 0 {
			return at + bytewise.First(others)
		}
	}
}

// wordAround returns the stretch that holds padded[at], from a space up to a space or a control character.
func wordAround(padded []byte, at int) (start, end int) {
	start, end = at, at
	for step := 8; step == 8; start -= step {
		step = bytewise.AfterLast(bytewise.Between(load(padded[start-8:]), ' ', ' '))
	}
	for step := 8; step == 8; end += step {
		step = bytewise.First(bytewise.Below(load(padded[end:]), ' '+1))
	}
	return start, end
}

// settingOf is not sure if what comes next is something that the rules may drop.
func settingOf(text []byte, start, end int) (where setting, sure bool) {
	if start == len(margin) {
		where = opensLine
	}
	for end < len(text) && text[end] == ' ' {
		end++
	}
	next, size := utf8.DecodeRune(text[end:])
	switch {
	case size == 0:
		return where + beforeEnd, true
	case unicode.IsLower(next):
		return where + beforeSmall, true
	case '0' <= next && next <= '9':
		return where + beforeDigit, true
	}
	return where + beforeOther, next > ' ' && !unicode.IsSpace(next)
}

// appendWord needs padding after the word, and room for a whole entry after dst.
func (s *shortcut) appendWord(dst []byte, m *memo, word []byte, where setting) []byte {
	if len(word) > longestRemembered {
		return append(dst, s.prepareWord(string(word), where)...)
	}
	part := func(at int) uint64 { return load(word[at:at+8]) & (1<<(8*uint(max(len(word)-at, 0))) - 1) }
	first, second, third := part(0), part(8), part(16)
	hash := (first+uint64(where))*0x9e3779b97f4a7c15 + (second+3*third)*0xc2b2ae3d27d4eb4f
	e := &m.entries[hash>>(64-memoBits)]
	if e.first != first || e.second != second || e.third != third || e.where != where {
		prepared := s.prepareWord(string(word), where)
		if len(prepared) > len(e.prepared) {
			return append(dst, prepared...)
		}
		*e = entry{first: first, second: second, third: third, where: where, size: uint8(len(prepared))}
		copy(e.prepared[:], prepared)
	}
	*(*spelling)(dst[len(dst):cap(dst)]) = e.prepared
	return dst[:len(dst)+int(e.size)]
}

// prepareWord passes a word through the rules, between stand-ins for its neighbours.
func (s *shortcut) prepareWord(word string, where setting) string {
	follower := followers[where%opensLine]
	line := word + follower
	if where < opensLine {
		line = " " + line
	}
	prepared := textio.Trim(s.rules(line))
	if follower == "" {
		return prepared
	}
	return textio.Trim(prepared[:len(prepared)-1])
}
