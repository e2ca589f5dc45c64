//go:build !unix

package atomicfile

import "os"

// Windows neither removes nor renames a file that is open, so being open is the lock.

func lock(*os.File) bool { return true }

func removeIfUnlocked(name string) { os.Remove(name) }

func rename(file *os.File, target string) error {
	if err := file.Close(); err != nil {
		return err
	}
	return os.Rename(file.Name(), target)
}

func remove(file *os.File) {
	file.Close()
	os.Remove(file.Name())
}

func openDescriptor(path string, _ int) (*os.File, error) { return os.OpenFile(path, os.O_WRONLY, 0) }
