package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
)

// A target's temporary files are numbered, and locked while they are written. So
// one that a killed program left is found without reading the folder.
const maxWriters = 1000

// unfinished holds the temporary files that exist now.
var unfinished = struct {
	sync.Mutex
	files map[*os.File]bool
}{files: map[*os.File]bool{}}

func temporaryName(target string, number int) string {
	folder, name := filepath.Split(target)
	return fmt.Sprintf("%s.%.60s.%d.tmp", folder, name, number)
}

// Sweep removes the temporary files for path that no running program is writing.
func Sweep(path string) {
	const usualWriters = 4
	target := Target(path)
	for number := range maxWriters {
		name := temporaryName(target, number)
		info, err := os.Lstat(name)
		if err == nil && info.Mode().IsRegular() {
			removeIfUnlocked(name)
		} else if number >= usualWriters {
			return
		}
	}
}

func createTemporary(target string) (*os.File, error) {
	Sweep(target)
	unfinished.Lock()
	defer unfinished.Unlock()
	for number := range maxWriters {
		file, err := os.OpenFile(temporaryName(target, number), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		if !lock(file) || !hasItsName(file) { // another program's sweep came between
			file.Close()
			continue
		}
		if info, err := os.Stat(target); err == nil {
			file.Chmod(info.Mode().Perm()) // some file systems have no modes to keep
		}
		unfinished.files[file] = true
		return file, nil
	}
	return nil, fmt.Errorf("there are too many unfinished copies, such as %s; remove them", temporaryName(target, 0))
}

func publish(file *os.File, target string) error {
	err := file.Sync()
	if err != nil && !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, syscall.EINVAL) {
		return err
	}
	unfinished.Lock()
	defer unfinished.Unlock()
	if !hasItsName(file) { // where locks do not reach other machines
		return errors.New("another program removed the unfinished file; let one run at a time write it")
	}
	if err := rename(file, target); err != nil {
		return err
	}
	delete(unfinished.files, file)
	return nil
}

func discard(file *os.File) {
	unfinished.Lock()
	defer unfinished.Unlock()
	if unfinished.files[file] {
		remove(file)
	}
	delete(unfinished.files, file)
	file.Close()
}

// DiscardAll removes every unfinished file, for a program about to end.
func DiscardAll() {
	unfinished.Lock()
	defer unfinished.Unlock()
	for file := range unfinished.files {
		remove(file)
	}
	clear(unfinished.files)
}

func hasItsName(file *os.File) bool {
	open, err := file.Stat()
	if err != nil {
		return false
	}
	named, err := os.Lstat(file.Name())
	return err == nil && os.SameFile(open, named)
}
