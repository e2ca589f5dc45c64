package nbest

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/pkg/record"
)

func readerOf(t *testing.T, options ReadOptions, contents string) *Reader {
	reader, err := NewReader(options, strings.NewReader(contents), "list")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(reader.Close)
	return reader
}

const threeLists = "0 ||| a ||| F0= 1 ||| 1 ||| x\n1 ||| b ||| F0= 2 ||| 2 ||| y\n2 ||| c ||| F0= 3 ||| 3 ||| z\n"

func TestErrorsKnowTheirPlace(t *testing.T) {
	_, err := recordsOf(readerOf(t, ReadOptions{}, threeLists+"\n3 ||| d"))
	fault, typed := errors.AsType[*Error](err)
	if !typed || fault.File != "list" || fault.Line != 5 || err.Error() != "list:5: "+fault.Err.Error() {
		t.Errorf("got %#v", err)
	}

	path := filepath.Join(t.TempDir(), "absent")
	reader, _ := Open(ReadOptions{}, path)
	_, err = recordsOf(reader)
	fault, typed = errors.AsType[*Error](err)
	if !typed || fault.File != path || fault.Line != 0 || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %#v", err)
	}
}

func TestBadOptions(t *testing.T) {
	for want, options := range map[string]ReadOptions{
		"--from must be one of": {Format: "mosses"},
		"--list-size":           {Format: "opennmt"},
		"--max-list-size":       {MaxListSize: -1},
		"--fields: name id":     {Fields: []string{"text"}},
		"NAME=FILE":             {Format: "kaldi", OtherCosts: []string{"costs"}},
		"--acoustic-scale":      {Format: "kaldi", AcousticScale: new(-1.0)},
	} {
		_, err := Open(options, "list")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestClonesOutlastTheScan(t *testing.T) {
	reader := readerOf(t, ReadOptions{}, threeLists)
	var lists []*List
	for reader.Scan() {
		lists = append(lists, reader.List().Clone())
	}
	var out strings.Builder
	writer, _ := NewWriter(WriteOptions{Format: "moses"}, &out)
	for _, l := range lists {
		writer.Write(l)
	}
	if out.String() != threeLists {
		t.Errorf("got\n%s", &out)
	}
}

func TestCloseEndsTheScan(t *testing.T) {
	reader := readerOf(t, ReadOptions{}, threeLists)
	if !reader.Scan() {
		t.Fatal(reader.Err())
	}
	reader.Close()
	if reader.Scan() || reader.Err() != nil {
		t.Errorf("after Close, got %v, %v", reader.List(), reader.Err())
	}
}

func TestWritingListsThatWereNotRead(t *testing.T) {
	var out strings.Builder
	writer, _ := NewWriter(WriteOptions{Format: "text"}, &out)
	for _, c := range []struct {
		records []record.Record
		err     string
	}{
		{records: nil},
		{records: []record.Record{{ID: record.LineID(1), Text: "after a gap"}}},
		{[]record.Record{{ID: record.LineID(2)}, {ID: record.LineID(3)}}, "id 3 is in the list of id 2"},
		{[]record.Record{{ID: record.LineID(2), Text: "a\nb"}}, "the text holds a line break"},
	} {
		err := writer.Write(&List{Records: c.records})
		if (err == nil) != (c.err == "") || err != nil && !strings.HasPrefix(err.Error(), c.err) {
			t.Errorf("got %v, want %q", err, c.err)
		}
	}
	if out.String() != "\nafter a gap\n" {
		t.Errorf("got %q", &out)
	}
}
