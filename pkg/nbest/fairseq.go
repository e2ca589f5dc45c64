package nbest

import (
	"cmp"
	"errors"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/format/ids"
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
//	T-7  reference
//	H-7  score  tokens
//	D-7  score  detokenised text
//	P-7  a score for each token
//	A-7  alignment
//
// Sentences come in any order, among other lines and the log.
func readFairseq(r *reading) error {
	f := fairseq{reading: r, sources: map[record.ID]string{}, references: map[record.ID]string{}}
	stated := r.scale
	for _, in := range r.inputs {
		f.tail = fairseqTail{}
		f.inFile = map[record.ID]bool{}
		r.scale = stated
		if err := r.scan(in, f.line); err != nil {
			return err
		}
		if f.tail.isCut() {
			return r.in.Errorf("the file ends before its last hypothesis has a whole P line; " +
				"if fairseq was cut off, run it again")
		}
	}
	if f.lists.Len() == 0 && f.sawText {
		return textio.FileError(r.in.Name,
			errors.New("no line starts like H-0, so this is not fairseq's output, or it ran with --quiet"))
	}
	return f.lists.Drain(f.finish)
}

type fairseq struct {
	*reading
	lists      ids.Collection[List]
	sources    map[record.ID]string
	references map[record.ID]string
	inFile     map[record.ID]bool // the sentences of the current file
	sawText    bool
	tail       fairseqTail
	words      []string // of the latest P line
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
	t.irregular = t.irregular || t.lacking
	t.lacking = true
	t.words = textio.CountWords(text)
}

// scores takes those of a P line. A whole one covers the words, or their
// subwords, and the end of the sentence, with four decimals each.
func (t *fairseqTail) scores(numbers []string) {
	fourDecimals := func(number string) bool { return len(number) > 5 && number[len(number)-5] == '.' }
	count := len(numbers)
	lastIsCut := count > 1 && fourDecimals(numbers[count-2]) && !fourDecimals(numbers[count-1])
	t.sawP = true
	t.lacking = count <= t.words || lastIsCut
}

// cutFairseqTag returns the kind 0 for a line that starts with no tag.
func cutFairseqTag(line string) (kind byte, id record.ID, rest string) {
	if len(line) < 3 || line[1] != '-' {
		return 0, id, ""
	}
	tag, rest := textio.NextWord(line)
	id, err := ids.Parse(tag[min(2, len(tag)):])
	_, numbered := id.Line()
	if err != nil || !numbered {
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
	if kind == 'T' {
		f.references[id] = textio.Trim(rest)
	}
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
		text = textio.Trim(text)
		if f.Detokenized {
			hypothesis.DecoderText = hypothesis.Text
			hypothesis.SetText(text)
		} else {
			hypothesis.Extra = append(hypothesis.Extra, text)
		}
	case 'A':
		hypothesis.Extra = append(hypothesis.Extra, textio.Trim(rest))
	case 'P':
		return f.addScores(hypothesis, rest)
	}
	return nil
}

// addScores keeps the scores of a P line, and their sum.
func (f *fairseq) addScores(hypothesis *record.Record, scores string) error {
	if hypothesis.Feature(fairseqSum) != nil {
		return f.in.Errorf("a hypothesis has a second P line; is an H line missing?")
	}
	f.words = textio.AppendWords(f.words[:0], scores)
	f.tail.scores(f.words)
	sum := 0.0
	logProbs := make([]record.Number, 0, len(f.words))
	for _, word := range f.words {
		number, err := f.number("a token's score", word)
		if err != nil {
			return err
		}
		sum += number.Float()
		logProbs = append(logProbs, record.Rounded(number.Float()))
	}
	total, err := finite(sum)
	if err != nil {
		return f.in.Errorf("the sum of the scores %w", err)
	}
	hypothesis.AddFeature(fairseqSum, total)
	hypothesis.SetDecoderScores(cmp.Or(hypothesis.DecoderText, hypothesis.Text), logProbs)
	return nil
}

func (f *fairseq) finish(l *List) error {
	if len(l.Records) == 0 {
		return f.in.Errorf("the output ends, and a sentence with an S line has no H line; was fairseq cut off?")
	}
	source, known := f.sources[l.ID()]
	reference, hasReference := f.references[l.ID()]
	for i := range l.Records {
		r := &l.Records[i]
		r.Source, r.HasSource = source, known
		if hasReference {
			r.References = []string{reference}
		}
		if f.Detokenized && r.DecoderText == "" && r.Text != "" {
			return l.Errorf(i, "no D line follows this hypothesis; leave out --detokenized")
		}
	}
	return f.send(l)
}
