//go:build unix

package atomicfile

import (
	"os"

	"golang.org/x/sys/unix"
)

// lock returns false if another holds the lock. Some file systems have none.
func lock(file *os.File) bool {
	return unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) != unix.EWOULDBLOCK
}

func removeIfUnlocked(name string) {
	file, err := os.Open(name)
	if err != nil {
		return
	}
	defer file.Close()
	if unix.Flock(int(file.Fd()), unix.LOCK_SH|unix.LOCK_NB) == nil {
		remove(file)
	}
}

// The file stays open, and so locked, until it has lost its name.
func rename(file *os.File, target string) error { return os.Rename(file.Name(), target) }

func remove(file *os.File) {
	if hasItsName(file) {
		os.Remove(file.Name())
	}
}

// openDescriptor shares a descriptor that the program was given, and so its place in
// the file. Opening it anew would write over what others write there.
func openDescriptor(path string, number int) (*os.File, error) {
	var named, own unix.Stat_t
	if unix.Stat(path, &named) != nil || unix.Fstat(number, &own) != nil || named.Ino != own.Ino {
		return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0) // another program's
	}
	flags, _ := unix.FcntlInt(uintptr(number), unix.F_GETFD, 0)
	if flags&unix.FD_CLOEXEC != 0 {
		return nil, unix.EBADF // not given, but opened by this program
	}
	shared, err := unix.FcntlInt(uintptr(number), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(shared), path), nil
}
