package nbest

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// fairseqSum is the feature that sums a P line. Unlike the score, it is not divided by the length.
const fairseqSum = "LogProb"

// fairseqOldLog starts a line of the log up to version 0.9, which wrote natural logarithms.
const fairseqOldLog = "| loading model(s) from "

// readFairseq reads the output of fairseq-generate and fairseq-interactive:
//
//	S-7  source
//	H-7  score  tokens
//	D-7  score  detokenised text
//	P-7  a score for each token
//	A-7  alignment
//
// Sentences come in any order, among other lines and the log.
func readFairseq(r *reading) error {
	f := fairseq{reading: r, sources: map[record.ID]string{}}
	stated := r.scale
	for _, path := range r.paths {
		f.tail, f.inFile, r.scale = fairseqTail{}, map[record.ID]bool{}, stated
		if err := r.scan([]string{path}, f.line); err != nil {
			return err
		}
		if f.tail.isCut() {
			return r.in.Errorf("the file ends before its last hypothesis has a whole P line; if fairseq was cut off, run it again")
		}
	}
	if f.lists.Len() == 0 && f.sawText {
		return fmt.Errorf("%s: no line starts like H-0, so this is not fairseq's output, or it ran with --quiet", r.in.Name)
	}
	return f.lists.Drain(f.finish)
}

type fairseq struct {
	*reading
	lists   Collection
	sources map[record.ID]string
	inFile  map[record.ID]bool // the sentences of the current file
	sawText bool
	tail    fairseqTail
}

// A fairseqTail tells a file that was cut off, by a last hypothesis that is the only one without a whole P line.
type fairseqTail struct {
	words     int  // of the latest hypothesis
	lacking   bool // it has no whole P line so far
	irregular bool // nor had an earlier one
	sawP      bool
}

func (t *fairseqTail) isCut() bool { return t.sawP && t.lacking && !t.irregular }

func (t *fairseqTail) hypothesis(text string) {
	t.words, t.lacking, t.irregular = textio.CountWords(text), true, t.irregular || t.lacking
}

// scores takes a P line's count and its last two. A whole one covers the words, or
// their subwords, and the end of the sentence, with four decimals each.
func (t *fairseqTail) scores(count int, previous, last string) {
	fourDecimals := func(number string) bool { return len(number) > 5 && number[len(number)-5] == '.' }
	t.sawP, t.lacking = true, count <= t.words || fourDecimals(previous) && !fourDecimals(last)
}

// IsFairseqHypothesis reports whether line is one of fairseq's H lines.
func IsFairseqHypothesis(line string) bool {
	kind, _, rest := cutFairseqTag(line)
	score, _ := textio.NextWord(rest)
	return kind == 'H' && isNumber(score)
}

// cutFairseqTag returns the kind 0 for a line that starts with no tag.
func cutFairseqTag(line string) (kind byte, id record.ID, rest string) {
	if len(line) < 3 || line[1] != '-' {
		return 0, id, ""
	}
	tag, rest := textio.NextWord(line)
	id, err := parseID(tag[min(2, len(tag)):])
	if _, numbered := id.Line(); err != nil || !numbered {
		return 0, id, ""
	}
	return line[0], id, rest
}

func (f *fairseq) line(line string) error {
	f.sawText = f.sawText || textio.Trim(line) != ""
	if strings.HasPrefix(line, fairseqOldLog) {
		f.scale = naturalLog
	}
	kind, id, rest := cutFairseqTag(line)
	if strings.IndexByte("SHDPA", kind) < 0 {
		return nil
	}
	l := f.lists.Of(id)
	source, sourced := f.sources[id]
	if sourced && kind == 'S' && source != textio.Trim(rest) {
		return f.in.Errorf("id %s has different sources here and in %s, as when each part of a corpus counts from 0; "+
			"read each run on its own, with its own references", id, cmp.Or(l.File, f.in.Name))
	}
	if sourced && kind == 'S' || len(l.Records) > 0 && !f.inFile[id] {
		return f.in.Errorf("sentence %s comes a second time; if the runs are of the same sentences, "+
			"join them with --merge, each from its own file", id)
	}
	f.inFile[id] = true
	switch {
	case kind == 'S':
		f.sources[id] = textio.Trim(rest)
		return nil
	case kind == 'H':
		score, text := textio.NextWord(rest)
		f.tail.hypothesis(text)
		added, err := f.add(l, id, text)
		if err == nil {
			added.Score, err = f.number("the score", score)
		}
		return err
	case len(l.Records) == 0:
		return f.in.Errorf("this %c line follows no H line of sentence %s; keep the H lines too", kind, id)
	}
	return f.describe(&l.Records[len(l.Records)-1], kind, rest)
}

// describe adds what a later line says about a hypothesis.
func (f *fairseq) describe(hypothesis *record.Record, kind byte, rest string) error {
	switch kind {
	case 'D':
		_, text := textio.NextWord(rest)
		if text = textio.Trim(text); f.Detokenized {
			hypothesis.Text, hypothesis.DecoderText = text, hypothesis.Text
		} else {
			hypothesis.Extra = append(hypothesis.Extra, text)
		}
	case 'A':
		hypothesis.Extra = append(hypothesis.Extra, textio.Trim(rest))
	case 'P':
		if hypothesis.Feature(fairseqSum) != nil {
			return f.in.Errorf("a hypothesis has a second P line; is an H line missing?")
		}
		sum, count, previous, last := 0.0, 0, "", ""
		for word, rest := textio.NextWord(rest); word != ""; word, rest = textio.NextWord(rest) {
			number, err := f.number("a token's score", word)
			if err != nil {
				return err
			}
			sum, count, previous, last = sum+number.Float(), count+1, last, word
		}
		f.tail.scores(count, previous, last)
		total, err := finite(sum)
		if err != nil {
			return f.in.Errorf("the sum of the scores %w", err)
		}
		hypothesis.AddFeature(fairseqSum, total)
	}
	return nil
}

func (f *fairseq) finish(l *List) error {
	if len(l.Records) == 0 {
		return f.in.Errorf("the output ends, and a sentence with an S line has no H line; was fairseq cut off?")
	}
	source, known := f.sources[l.ID()]
	for i := range l.Records {
		r := &l.Records[i]
		r.Source, r.HasSource = source, known
		if f.Detokenized && r.DecoderText == "" && r.Text != "" {
			return l.Errorf(i, "no D line follows this hypothesis; leave out --detokenized")
		}
	}
	return f.send(l)
}
