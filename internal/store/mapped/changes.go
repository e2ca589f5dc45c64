package mapped

import (
	"fmt"
	"slices"
	"sync"
)

var watched struct {
	sync.Mutex
	files  []*File
	change error // the first that was seen
}

// Changed returns an error if a file was written to while it was mapped. Whatever
// was computed before a call that returns nil is sound. Renaming another file over
// a mapped one changes nothing.
func Changed() error {
	watched.Lock()
	defer watched.Unlock()
	for _, f := range watched.files {
		f.look()
	}
	return watched.change
}

func watch(f *File) {
	watched.Lock()
	defer watched.Unlock()
	watched.files = append(watched.files, f)
}

func unwatch(f *File) {
	watched.Lock()
	defer watched.Unlock()
	f.look()
	watched.files = slices.DeleteFunc(watched.files, func(other *File) bool { return other == f })
}

func (f *File) look() {
	now, err := f.file.Stat() // fails on NFS, where another machine has replaced the file
	same := err == nil && now.Size() == f.opened.Size() && now.ModTime().Equal(f.opened.ModTime())
	if !same && watched.change == nil {
		watched.change = fmt.Errorf("%s: the file changed while in use; run this again, "+
			"and replace such a file with mv, not cp", f.file.Name())
	}
}
