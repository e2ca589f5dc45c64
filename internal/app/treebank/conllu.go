package treebank

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/tagger"
)

// The columns of CoNLL-U, https://universaldependencies.org/format.html.
const (
	idColumn    = 0
	formColumn  = 1
	uposColumn  = 3
	xposColumn  = 4
	columnCount = 10
)

// A PlainCheck watches the start of a text that should have one sentence on each line.
type PlainCheck struct{ done bool }

// Fails takes the next line, and reports whether it is the first after any comments, and one of CoNLL-U.
func (c *PlainCheck) Fails(line string) bool {
	if c.done || line == "" || line[0] == '#' {
		return false
	}
	c.done = true
	return strings.Count(line, "\t") == columnCount-1 && conlluStart.MatchString(line)
}

// A conlluParser reads a word on each line, and a blank line after each sentence.
type conlluParser struct{ sentence Sentence }

func (p *conlluParser) parse(line string) (finished Sentence, err error) {
	if textio.Trim(line) == "" {
		return p.finish()
	}
	if textio.Trim(line)[0] == '#' {
		return finished, nil
	}
	fields := strings.Split(line, "\t")
	if len(fields) > columnCount {
		fields = strings.Split(textio.Trim(line), "\t")
	}
	if len(fields) != columnCount {
		return finished, fmt.Errorf("the line has %d columns, not %d; CoNLL-U has a tab between each two",
			len(fields), columnCount)
	}
	for i, field := range fields {
		fields[i] = textio.Trim(field)
	}
	// Files that were joined without the blank line at their end start again from 1.
	first, _, _ := strings.Cut(fields[idColumn], "-")
	if first == "1" && len(p.sentence.Words) > 0 {
		finished, err = p.finish()
	}
	if err != nil {
		return finished, err
	}
	return finished, p.add(fields)
}

func (p *conlluParser) add(fields []string) error {
	id, form := fields[idColumn], fields[formColumn]
	next := strconv.Itoa(len(p.sentence.Words) + 1)
	first, last, isRange := strings.Cut(id, "-")
	whole, decimals, isEmptyNode := strings.Cut(id, ".")
	switch {
	case isEmptyNode && isNumber(whole) && isNumber(decimals):
		return nil
	case first != next || isRange && !isNumber(last):
		return fmt.Errorf("the ID is %.20q, where word %s should come; is a line missing, or one too many?", id, next)
	case form == "":
		return errors.New("the second column is empty; it must hold the word")
	case isRange:
		return p.addContraction(form, last)
	}
	s := &p.sentence
	s.Words = append(s.Words, form)
	s.UPOS = append(s.UPOS, tagOf(fields[uposColumn]))
	s.XPOS = append(s.XPOS, tagOf(fields[xposColumn]))
	return nil
}

func (p *conlluParser) addContraction(form, last string) error {
	from := len(p.sentence.Words)
	to, _ := strconv.Atoi(last)
	if to <= from || p.contractedUpTo() > from {
		return fmt.Errorf("the range %d-%d runs backwards or overlaps the one before; correct it", from+1, to)
	}
	p.sentence.Contractions = append(p.sentence.Contractions, tagger.Contraction{Form: form, From: from, To: to})
	return nil
}

// tagOf joins a tag that has spaces, since records part their tags with those.
func tagOf(field string) string {
	if field == "_" {
		return ""
	}
	if textio.CountWords(field) > 1 {
		return strings.Join(textio.AppendWords(nil, field), "+")
	}
	return field
}

func (p *conlluParser) contractedUpTo() int {
	contractions := p.sentence.Contractions
	if len(contractions) == 0 {
		return 0
	}
	return contractions[len(contractions)-1].To
}

func (p *conlluParser) finish() (Sentence, error) {
	s := p.sentence
	if p.contractedUpTo() > len(s.Words) {
		return Sentence{}, fmt.Errorf("the sentence ends after word %d, within a range up to %d; is a line missing?",
			len(s.Words), p.contractedUpTo())
	}
	p.sentence = Sentence{}
	return s, nil
}

func isNumber(text string) bool {
	_, err := strconv.ParseUint(text, 10, 31)
	return err == nil
}
