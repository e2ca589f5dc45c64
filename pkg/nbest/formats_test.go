package nbest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/pkg/record"
)

// read returns the records in a format's file. Kaldi's three archives are divided by "--".
func read(dir, format, contents string) (records string, err error) {
	options := ReadOptions{Format: format, MaxListSize: 4, ListSize: 2}
	parts := []string{contents}
	if format == "kaldi" {
		parts = strings.SplitN(contents, "--\n", 3)
	}
	for i, part := range parts {
		name := []string{"utt", "LM", "Acoustic"}[i]
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(part), 0o666); err != nil {
			return "", err
		}
		if i > 0 {
			options.OtherCosts = append(options.OtherCosts, name+"="+path)
		}
	}
	reader, err := Open(options, filepath.Join(dir, "utt"))
	if err != nil {
		return "", err
	}
	return recordsOf(reader)
}

func recordsOf(reader *Reader) (string, error) {
	var out strings.Builder
	writer, _ := NewWriter(WriteOptions{}, &out)
	for reader.Scan() {
		if err := writer.Write(reader.List()); err != nil {
			return "", err
		}
	}
	return out.String(), reader.Err()
}

func roundNumbers(text string) string {
	return regexp.MustCompile(`\d+\.\d{6,}`).ReplaceAllStringFunc(text, func(number string) string {
		value, _ := strconv.ParseFloat(number, 64)
		return fmt.Sprintf("%.4f", value)
	})
}

// ln 2 = 0.6931, ln 10 = 2.3026, and a bytelog is 1024 ln 1.0001 = 0.10239.
var soundFiles = []struct{ format, contents, want string }{
	{"fairseq", "log H-3\t1\tx\nS-10\ts\nT-10\tref\nH-10\t-1\ta b\nA-10\t0-0\nH-2\t-2\nW-2\t0.1\n" +
		"E-2_0\tx\nH-10\t0\tc\nP-10\t-1 -2\nGenerate test with beam=5",
		`{"id":2,"text":"","score":-1.3863}
{"id":10,"text":"a b","score":-0.6931,"extra":["0-0"],"source":"s","references":["ref"]}
{"id":10,"text":"c","features":{"LogProb":-2.0794},"score":0,"source":"s","references":["ref"],"decoder_logprob":[-0.6931,-1.3863]}`},
	{"fairseq", "H-0\t0\tsubwords\nP-0\t0.0000 0.0000 0.0000 -1.0000",
		`{"id":0,"text":"subwords","features":{"LogProb":-0.6931},"score":0,"decoder_pieces":{"logprob":[0,0,0,-0.6931]}}`},
	{"fairseq", "| loading model(s) from a.pt\nH-0\t-1\ta\nP-0\t-1 -1",
		`{"id":0,"text":"a","features":{"LogProb":-2},"score":-1,"decoder_logprob":[-1,-1]}`},
	{"", "\n0 ||| a ||| F0= 1 ||| 2\n0 ||| b ||| F0= 3 ||| 1\n1 ||| c ||| F0= 4 ||| 0",
		`{"id":0,"text":"a","features":{"F0":1},"score":2}
{"id":0,"text":"b","features":{"F0":3},"score":1}
{"id":1,"text":"c","features":{"F0":4},"score":0}`},
	{"", "\na\n", `{"id":0,"text":""}
{"id":1,"text":"a"}`},
	{"jsonl", `{"id":"k","text":"a","mine":[1]}`, `{"id":"k","text":"a","mine":[1]}`},
	{"marian", "0 ||| a </s> ||| F0= -1 ||| -1", `{"id":0,"text":"a","features":{"F0":-1},"score":-1}`},
	{"nematus", "0 ||| a ||| 1.5", `{"id":0,"text":"a","score":-1.5}`},
	{"sockeye", `{"score": 0.4, "sentence_id": 1, "translation": "\" -Infinity \\", "text": "Infinity"}
{"score": -Infinity, "sentence_id": 2, "translation": ""}`,
		`{"id":0,"text":"\" -Infinity \\","score":-0.4,"source":"Infinity"}
{"id":1,"text":"","score":0}`},
	{"nemo", "a ||| b\t-1.5\n\ttensor(-2.)\n", `{"id":0,"text":"a ||| b","score":-1.5}
{"id":0,"text":"","score":-2}`},
	{"nemo", "a\nb\n", `{"id":0,"text":"a","features":{"Rank":1}}
{"id":0,"text":"b","features":{"Rank":2}}`},
	{"json", `[{"hypotheses":[" a }\\","\"{"],"scores":[-1.50,"-2"],"references":"r","source":"s","id":"u"}]`,
		`{"id":"u","text":"a }\\","score":-1.50,"source":"s","references":["r"]}
{"id":"u","text":"\"{","score":-2,"source":"s","references":["r"]}`},
	{"json", "\ufeff[\r\n {\r\n \"hypotheses\": [[\"a\", \"b\"]]\r\n }\r\n]\r\n\ufeff[{\"hypotheses\":\"c\"}]",
		`{"id":0,"text":"a","features":{"Rank":1}}
{"id":0,"text":"b","features":{"Rank":2}}
{"id":1,"text":"c","features":{"Rank":1}}`},
	{"json", `{"id":0,"hypotheses":[],"scores":[],"references":["r",""]}
{"id":5,"hypotheses":["<|0.00|> a<|endoftext|>"],"scores":[-1],"references":[]}`,
		`{"id":0,"text":"","score":0,"references":["r",""]}
{"id":5,"text":"a","score":-1,"decoder_text":"<|0.00|> a<|endoftext|>"}`},
	{"json", `{"id":1,"hypotheses":["a"]}`, `{"id":"1","text":"a","features":{"Rank":1}}`},
	{"systems", " a \n\nb\n\n", `{"id":0,"text":" a ","features":{"utt":1,"Rank":1},"system":"utt"}
{"id":1,"text":"","features":{"utt":1,"Rank":1},"system":"utt"}
{"id":2,"text":"b","features":{"utt":1,"Rank":1},"system":"utt"}`},
	{"fairseq-0.9", "H-0\t-1\ta", `{"id":0,"text":"a","score":-1}`},
	{"transcripts", "7 a b\n\n8\n", `{"id":"7","text":"a b"}
{"id":"8","text":""}`},
	{"transcripts", "a b (u-1)\n", `{"id":"u-1","text":"a b"}`},
	{"opennmt", "a\t-2\nb\t-1\n", `{"id":0,"text":"a","score":-2}
{"id":0,"text":"b","score":-1}`},
	{"srilm", "NBestList1.0\n(0) -pau- <s> a -pau- b </s>\n", `{"id":"utt","text":"a b","score":0}`},
	{"sockeye", `{"sentence_id":3,"text":"s","translations":["a","\u00fc"],"scores":[[0.5,1,2],[1,2,3]]}

{"sentence_id":1,"translations":["a","b"],"scores":[0,1e-1]}`,
		`{"id":2,"text":"a","features":{"Factors":[-1,-2]},"score":-0.5,"source":"s"}
{"id":2,"text":"ü","features":{"Factors":[-2,-3]},"score":-1,"source":"s"}
{"id":0,"text":"a","score":0}
{"id":0,"text":"b","score":-0.1}`},
	{"ctranslate2", "\n-1.0 ||| a </s> ||| -1 -1\n-2 ||| \n\n", `{"id":0,"text":"a","score":-1.0,"extra":["-1 -1"]}
{"id":0,"text":"","score":-2}`},
	{"ctranslate2", "\na\nb\n\n\n", `{"id":0,"text":""}
{"id":0,"text":"a"}
{"id":1,"text":"b"}
{"id":1,"text":""}`},
	{"opennmt", "a ||| 0-0\t-1 \r\n\t-2\n", `{"id":0,"text":"a","score":-1,"extra":["0-0"]}
{"id":0,"text":"","score":-2}`},
	{"kaldi", "u-1-10 c\n12-1\nu-1-2 b \n--\n12-1 0\nu-1-2 1\nu-1-10 2\n--\nu-1-10 4\n\nu-1-2 3\n12-1 -1\n",
		`{"id":"u-1","text":"b","features":{"LM":-1,"Acoustic":-3},"score":-1.25,"extra":["u-1-2"]}
{"id":"u-1","text":"c","features":{"LM":-2,"Acoustic":-4},"score":-2.3333,"extra":["u-1-10"]}
{"id":"12","text":"","features":{"LM":0,"Acoustic":1},"score":0.0833,"extra":["12-1"]}`},
	{"srilm", "-1 -2 1 <s> a</s>\n0 0 0\n",
		`{"id":"utt","text":"a</s>","features":{"Acoustic":-2.3026,"LM":-4.6052,"WordCount":1}}
{"id":"utt","text":"","features":{"Acoustic":0,"LM":0,"WordCount":0}}`},
	{"srilm", "NBestList1.0\n(-100) a (b) </s>\n", `{"id":"utt","text":"a (b)","score":-10.2395}`},
	{"srilm", "NBestList2.0\n(-100) a ( st: 0 et: 0.2 g: -4 a: -60 ) ah ( st: 0 et: 0.2 g: 0 a: -60 ) " +
		"b ( st: 0.2 et: 0.3 g: -6 a: -30 )\n",
		`{"id":"utt","text":"a b","features":{"Acoustic":-9.2155,"LM":-1.0239},"score":-10.2395}`},
}

func TestSoundFiles(t *testing.T) {
	for _, file := range soundFiles {
		got, err := read(t.TempDir(), file.format, file.contents)
		got = roundNumbers(got)
		if got != file.want+"\n" || err != nil {
			t.Errorf("%s gave\n%s%v\nwant\n%s", file.format, got, err, file.want)
		}
	}
}

func TestEmptyFiles(t *testing.T) {
	for _, format := range Formats() {
		got, err := read(t.TempDir(), format, "")
		if got != "" || (err != nil) != (format == "espnet") { // which wants a folder
			t.Errorf("%s gave %q, %v", format, got, err)
		}
	}
}

var doubtfulFiles = []struct{ format, contents, want string }{
	{"fairseq", "H-0\t-inf\ta", `utt:1: the score "-inf" is not a finite number`},
	{"fairseq", "H-0\t-1\ta\nP-0\t1 x", `utt:2: a token's score "x"`},
	{"fairseq", "H-0\t-1\ta b\nP-0\t-1 -1 -1\nH-0\t-2\tc d\nP-0\t-2",
		"utt:4: the file ends before its last hypothesis has a whole P line"},
	{"fairseq", "H-0\t-1\ta b\nP-0\t-1 -1 -1\nH-0\t-2\tc", "utt:3: the file ends before"},
	{"fairseq", "H-0\t-1\tab\nP-0\t-1.0000 -1.0000 -1.00", "utt:2: the file ends before"},
	{"fairseq", "D-0\t-1\ta", "utt:1: this D line follows no H line"},
	{"fairseq", "S-0\ta\nH-0\t1\ta\nS-0\ta", "utt:3: sentence 0 comes a second time"},
	{"fairseq", "S-0\ta\nH-0\t1\ta\nS-1\tb", "utt:3: the output ends"},
	{"fairseq", "0 ||| a ||| 1", "not fairseq's output"},
	{"fairseq", strings.Repeat("H-0\t1\ta\n", 5), "utt:5: the list has more than 4"},
	{"sockeye", `{"sentence_id":1,"translation":"a","score":NaN}`, `utt:1: the score "NaN" is not a finite number`},
	{"sockeye", `{"sentence_id":1,"translation":"a","score":-Infinity}`, "not a finite number"},
	{"sockeye", `{"sentence_id":1,"translations":["","a"],"scores":[1,Infinity]}`, "not a finite number"},
	{"sockeye", `{"sentence_id":1,"translation":"a","score":1.2.3}`, "not a number"},
	{"sockeye", `{"sentence_id":1,"translation":7}`, "utt:1: expected a string"},
	{"sockeye", `{"sentence_id":1,"translation":"a"`, "utt:1: the JSON ends in the middle"},
	{"", "a title\n0 ||| a ||| -1\n0 ||| b ||| -2\n", "utt:1: this line is plain text"},
	{"", "0 ||| a ||| 1\n0 ||| b ||| 2\n", "utt:2: the number after the text rises"},
	{"moses", "0 ||| a ||| 1\n1 ||| b ||| 1\n0 ||| c ||| 1\n", "utt:3: id 0 comes back"},
	{"jsonl", strings.Repeat(`{"id":0,"text":"a"}`+"\n", 5), "utt:5: the list has more than 4"},
	{"sockeye", `{"sentence_id":1,"translation":"a","score":1e999}`, "not a finite number"},
	{"sockeye", `{"sentence_id":0,"translation":"a"}`, "counts from 1"},
	{"sockeye", `{"sentence_id":1,"translations":["a","b"],"scores":[[1]]}`, "2 translations but 1 scores"},
	{"sockeye", `{"sentence_id":1,"translations":["a","b"],"scores":[40,20]}`, "sockeye-rerank"},
	{"sockeye", strings.Repeat(`{"sentence_id":1,"translation":"a"}`+"\n", 2), "utt:2: id 0 comes back"},
	{"ctranslate2", "a\nb\nc\n", "utt:3: 3 hypotheses do not divide into lists of 2"},
	{"ctranslate2", "-1 ||| a\n-2", "utt:2: some lines have a score"},
	{"opennmt", strings.Repeat("a\t-1\nb\t-2\nc\t-3\n", 2), "utt:6: the scores rise only after multiples of 3 lines"},
	{"opennmt", strings.Repeat("a\t-1\nb\t-2\nc\t-3\n", 99), "utt:92: the scores rise only after multiples of 3"},
	{"opennmt", strings.Repeat("a\t-1\nb\t-2\nc\t-3\nd\t-4\n", 8), "use --list-size 4"},
	{"ctranslate2", "0 ||| a ||| F0= 1 ||| 1\n", "is --from right?"},
	{"ctranslate2", "a\t-1\n", "is --from right?"},
	{"opennmt", "-1 ||| a\n", "is --from right?"},
	{"opennmt", "a\tnan\n", `utt:1: the score "nan"`},
	{"nemo", "a\t-1\nb\n", "utt:2: some lines have a score"},
	{"nemo", "a\ttensor([-1, -2])\n", `utt:1: the score "tensor([-1, -2])" is not a number`},
	{"nemo", `{"text": "a"}`, "is --from right?"},
	{"json", "[\n" + `{"hypotheses":["a","b"],"scores":[-1,NaN]}]`, `utt:2: item 1: the score "NaN" is not a finite`},
	{"json", `{"hypotheses":["a"],"scores":[-Infinity]}`, "not a finite number"},
	{"json", `{"hypotheses":["a"],"scores":[null]}`, `the score "null" is not a number`},
	{"json", `{"hypotheses":["a","b"],"scores":[0]}`, "2 hypotheses but 1 scores"},
	{"json", `{"hypotheses":["a","b"],"scores":[[0,1],[]]}`, "an array holds arrays"},
	{"json", `{"hypotheses":["a"]} {"hypotheses":["a"],"scores":[0]}`, `item 2: it has "scores", and the first`},
	{"json", `{"hypotheses":["a"],"scores":[0]} {"hypotheses":["a"]}`, `item 2: there is no "scores"`},
	{"json", `{"hypotheses":["a"],"references":"r"} {"hypotheses":["a"]}`, `item 2: there is no "references"`},
	{"json", `{"input":["a"],"output":"a"}`, `only ["input" "output"]; name the key with --hypotheses-key`},
	{"json", `{"hypotheses":[{"text":"a"}]}`, `with ["text"]; name one of those, as in --hypotheses-key hypotheses.KEY`},
	{"json", `{"hypotheses":["a",7]}`, "expected a string, but found 7"},
	{"json", `{"hypotheses":["a"],"source":["s","t"]}`, `"source" holds 2 values`},
	{"json", `{"hypotheses":["a","a","a","a","a"]}`, "the list has more than 4"},
	{"json", strings.Repeat(`{"id":"u","hypotheses":["a"]}`+"\n", 2), `utt:2: item 2: the id "u" is that of an earlier`},
	{"json", "[{\n\"hypotheses\":[\"a\"],\n\"b\" 1}]", "utt:3: item 1: the JSON is malformed"},
	{"json", `[{"hypotheses":["a"]},`, "utt:1: the JSON ends in the middle"},
	{"json", `{"hypotheses":["a`, "utt:1: the JSON ends in the middle"},
	{"json", `[["a"]]`, "expected a JSON object for each sentence"},
	{"json", "{\"hypotheses\":[\"\xe9\"]}", "utt:1: the text is not UTF-8"},
	{"systems", `{"id":0,"text":"a"}`, "utt:1: this is a list of hypotheses"},
	{"kaldi", "utt a\n", `utt:1: the key "utt" does not end in a hyphen and a rank`},
	{"kaldi", "1-2-0001 a\n", "--from transcripts"},
	{"kaldi", "call-1712345678 a\n", "--from transcripts"},
	{"transcripts", "u a\nu b\n", "utt:2: id u comes back"},
	{"fairseq", "S-0\ta\nH-0\t1\ta\nS-0\tb", "utt:3: id 0 has different sources"},
	{"kaldi", "u-1 a\nu-1 3\n", `utt:2: the key "u-1" appears twice`},
	{"kaldi", "u-1 a\n--\nu-1 3\nu-2 3\n", `LM:2: the key "u-2" has a cost but no words`},
	{"kaldi", "u-1 a\nu-2 b\n--\nu-1 3\n", `utt:2: the key "u-2" has no cost in`},
	{"kaldi", "u-1 a\n--\nu-1 inf\n", `LM:1: the cost "inf"`},
	{"kaldi", "u-1 a\nu-2 b\n--\nu-1 1\nu-2 0\n--\nu-1 0\nu-2 1\n", "--acoustic-scale"},
	{"srilm", "(-1) a b c\n", "utt:1: expected two scores"},
	{"srilm", "1e308 0 0\n", "not a finite number"},
	{"srilm", "NBestList1.0\n-1 a\n", "utt:2: expected a score in parentheses"},
	{"srilm", "NBestList2.0\n(-1) a ( st: 0 et:\n", `utt:2: expected ( st:`},
}

func TestDoubtfulFiles(t *testing.T) {
	for _, file := range doubtfulFiles {
		_, err := read(t.TempDir(), file.format, file.contents)
		if !strings.Contains(fmt.Sprint(err), file.want) {
			t.Errorf("%s %q\ngave %q\nwant %q", file.format, file.contents, err, file.want)
		}
	}
}

// Whatever a format's reader accepts must be records that we can read.
func FuzzFormats(f *testing.F) {
	for _, file := range append(soundFiles, doubtfulFiles...) {
		f.Add(file.contents)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, contents string) {
		for _, format := range Formats() {
			records, err := read(dir, format, contents)
			inFile, typed := errors.AsType[*Error](err)
			if err != nil && !(typed && strings.HasPrefix(inFile.File, dir)) {
				t.Errorf("%s: the error names no file: %v", format, err)
			}
			for line := range strings.Lines(records) {
				if err := new(record.Parser).Parse(line, new(record.Record)); err != nil {
					t.Errorf("%s wrote %s: %v", format, line, err)
				}
			}
		}
	})
}
