// Package arpa reads and writes back-off models as ARPA text.
package arpa

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/internal/text/vocab"
	"github.com/shortlist-mt/shortlist/pkg/ngram/internal/trie"
)

const (
	dataMark = `\data\`
	endMark  = `\end\`
)

func heading(order int) string { return fmt.Sprintf(`\%d-grams:`, order) }

// foreign tells the files that people mistake for ARPA by how a first line begins.
var foreign = []struct{ prefix, message string }{
	{"mmap lm ", "this is a KenLM binary model, which is read as it lies on disk; unpack it"},
	{"SRILM_BINARY", "this is an SRILM binary model; write it as ARPA with ngram -write-lm"},
	{"blmt", "this is an IRSTLM binary model; write it as ARPA, as in compile-lm --text=yes lm.blm lm.arpa"},
	{"Qblmt", "this is a quantised IRSTLM model; give the ARPA file that it was made from"},
	{"iARPA", "this is IRSTLM's intermediate format; write it as ARPA, as in compile-lm --text=yes lm.ilm lm.arpa"},
	{"qARPA", "this is a quantised IRSTLM model; give the ARPA file that it was made from"},
	{textio.Trim(trie.Magic), "this binary model is compressed, or was changed as text; " +
		"decompress it or copy it again"},
}

type reader struct {
	in       *textio.Reader
	trie     trie.Trie
	ids      map[string]uint32
	table    *vocab.Table // the same, once the unigrams are read, and quicker
	warnings []string
	mark     string // the last line read that begins with a backslash
	clamped  atomic.Int64
}

// Read returns the model in an ARPA file, and warnings about what it mended.
// Memory follows the n-grams that are there, never the header's counts.
func Read(in *textio.Reader) (t *trie.Trie, warnings []string, err error) {
	in.AnyBytes = true // KenLM takes words as bytes
	r := &reader{in: in}
	if err := r.skipPreamble(); err != nil {
		return nil, nil, err
	}
	claims, err := r.header()
	if err != nil {
		return nil, nil, err
	}
	for k, claim := range claims {
		if err := r.section(k+1, claim); err != nil {
			return nil, nil, err
		}
	}
	if r.mark != endMark {
		return nil, nil, r.unexpected(endMark)
	}
	for in.Scan() { // a compressed file's checksum comes last, too
		if textio.Trim(in.Text()) == dataMark {
			return nil, nil, in.Errorf("a second model starts here; keep each in a file of its own")
		}
	}
	clamped := r.clamped.Load()
	if clamped > 0 {
		r.warnf("%d log probabilities are slightly above 0, and were read as 0", clamped)
	}
	r.trie.Levels[len(claims)-1].Backoff = nil
	return &r.trie, r.warnings, in.Err()
}

func (r *reader) warnf(format string, args ...any) {
	r.warnings = append(r.warnings, r.in.Name+": "+fmt.Sprintf(format, args...))
}

func (r *reader) skipPreamble() error {
	first := true
	for r.in.Scan() {
		line := textio.Trim(r.in.Text())
		if line == dataMark {
			return nil
		}
		for _, f := range foreign {
			if first && strings.HasPrefix(line, f.prefix) {
				return fmt.Errorf("%s: %s", r.in.Name, f.message)
			}
		}
		first = first && line == ""
	}
	return fmt.Errorf("%s: this is neither a binary n-gram model nor an ARPA file, which has a %s line; "+
		"make one with ngram-train", r.in.Name, dataMark)
}

var countLine = regexp.MustCompile(`^ngram\s+(\d+)\s*=\s*(\d+)$`)

// header returns the number of n-grams that the file claims for each order.
func (r *reader) header() (claims []uint64, err error) {
	for line := range r.lines() {
		line = textio.Trim(line)
		if !utf8.ValidString(line) {
			return nil, r.in.Errorf("the header is not UTF-8; convert it first, " +
				"for example with iconv -f latin1 -t utf-8")
		}
		match := countLine.FindStringSubmatch(line)
		if match == nil || match[1] != strconv.Itoa(len(claims)+1) {
			return nil, r.in.Errorf("expected \"ngram %d=COUNT\", not %.40q; is the header damaged?",
				len(claims)+1, line)
		}
		claim, err := strconv.ParseUint(match[2], 10, 64)
		if err != nil || claim > trie.MaxNGrams {
			return nil, r.in.Errorf("the header claims %.40s n-grams, and the limit is %d; prune the model",
				match[2], trie.MaxNGrams)
		}
		claims = append(claims, claim)
		if len(claims) > trie.MaxOrder {
			return nil, r.in.Errorf("the header claims an order above the limit of %d; is it damaged?", trie.MaxOrder)
		}
	}
	if len(claims) == 0 {
		return nil, r.unexpected("ngram 1=COUNT")
	}
	return claims, nil
}

// lines yields the lines that are not blank, up to the next mark.
func (r *reader) lines() iter.Seq[string] {
	return func(yield func(string) bool) {
		r.mark = ""
		for r.in.Scan() {
			line := textio.Trim(r.in.Text())
			if strings.HasPrefix(line, `\`) {
				r.mark = line
				return
			}
			if line != "" && !yield(r.in.Text()) { // untrimmed, since a word may end in a form feed
				return
			}
		}
	}
}

func (r *reader) unexpected(wanted string) error {
	if r.mark == "" {
		return r.cutOff()
	}
	return r.in.Errorf("expected %s, not %.40s; do the sections match the header?", wanted, r.mark)
}

func (r *reader) cutOff() error {
	return cmp.Or(r.in.Err(), r.in.Errorf("the file is cut off before %s; copy or make it again", endMark))
}

// section reads the n-grams of one order into a new level.
func (r *reader) section(order int, claim uint64) error {
	if r.mark != heading(order) {
		if claim > 0 || r.mark == "" || order == 1 {
			return r.unexpected(heading(order))
		}
		return r.addLevel(nil) // an empty section may be left out
	}
	read := r.ngrams
	if order == 1 {
		read = r.unigrams
	}
	found, err := read()
	switch {
	case err != nil:
		return err
	case uint64(found) < claim:
		return r.in.Errorf("the header counts %d %d-grams, but there are %d; copy or make the file again or, "+
			`if they were removed on purpose, write "ngram %d=%d" in the header`, claim, order, found, order, found)
	case uint64(found) > claim:
		r.warnf("the header counts %d %d-grams, but there are %d; all were read", claim, order, found)
	}
	return nil
}
