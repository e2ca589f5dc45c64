package mapped

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestViewOfAFile(t *testing.T) {
	for contents, want := range map[string][]float32{
		"":                                     nil,
		"\x00":                                 nil,
		"\x00\x00\x80\x3f\x00\x00\x00\xc0\x07": {1, -2},
	} {
		path := filepath.Join(t.TempDir(), "model")
		os.WriteFile(path, []byte(contents), 0o666)
		f, err := Open(path)
		if err != nil {
			t.Fatal(err)
		}
		got := View[float32](f.Data)
		if !slices.Equal(got, want) || string(Bytes(got)) != contents[:4*len(want)] {
			t.Errorf("%q gave %v, want %v", contents, got, want)
		}
		if err := f.Close(); err != nil {
			t.Error(err)
		}
	}
}

func TestErrorNamesTheFile(t *testing.T) {
	dir := t.TempDir()
	_, err := Open(dir)
	if err == nil || err.Error() != dir+": is a directory" {
		t.Errorf("got %v", err)
	}
}
