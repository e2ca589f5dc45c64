package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func write(path, text string, result error) error {
	return Write(path, func(w io.Writer) error {
		io.WriteString(w, text)
		return result
	})
}

func expect(t *testing.T, path, want string, files int) {
	t.Helper()
	got, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if string(got) != want || len(entries) != files {
		t.Errorf("the file holds %q and its folder %v; want %q and %d files", got, entries, want, files)
	}
}

func TestWholeOrNotAtAll(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	write(path, "half", errors.New("failed"))
	expect(t, path, "", 0)
	write(path, "old", nil)
	write(path, "half", errors.New("failed"))
	expect(t, path, "old", 1)
	if _, err := Create(path); err != nil {
		t.Fatal(err)
	}
	DiscardAll()
	expect(t, path, "old", 1)
}

func TestKeepsLinksAndPermissions(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	err := errors.Join(
		os.WriteFile(target, nil, 0o600),
		os.Chmod(target, 0o660),
		os.Symlink("target", link),
		write(link, "new", nil),
	)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, target, "new", 2)
	info, _ := os.Stat(target)
	if info.Mode().Perm() != 0o660 {
		t.Errorf("the mode became %v", info.Mode())
	}
}
