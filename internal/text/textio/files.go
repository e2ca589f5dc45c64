package textio

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
)

// MayRead is asked about every file that is opened for reading. A program sets it
// to keep its outputs from replacing its inputs.
var MayRead = func(path string, file *os.File) error { return nil }

var stdinTaken atomic.Bool

// OpenFile opens a file for reading, or standard input if path is "-", if MayRead allows.
func OpenFile(path string) (*os.File, error) {
	if path == "-" {
		if stdinTaken.Swap(true) {
			return nil, errors.New("standard input is wanted for two things; name a file for one of them")
		}
		return os.Stdin, MayRead(path, os.Stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, FileError(path, err)
	}
	if err := MayRead(path, file); err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// Name returns what messages call the file that Open reads for path.
func Name(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// Stat describes the file that Open reads for path.
func Stat(path string) (os.FileInfo, error) {
	if path == "-" {
		return os.Stdin.Stat()
	}
	return os.Stat(path)
}

// IsPipe reports whether what Open reads for path can be read only once.
func IsPipe(path string) bool {
	info, err := os.Stat(path)
	return path == "-" || err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

var compressions = []string{".gz", ".bz2", ".xz", ".zst"}

// Compression returns a file's extension if that stands for a compression, or else "".
func Compression(path string) string {
	extension := filepath.Ext(path)
	if slices.Contains(compressions, extension) {
		return extension
	}
	return ""
}

// PlainName returns a file's name without its folder, or the extension of its compression.
func PlainName(path string) string {
	name := filepath.Base(path)
	for _, extension := range compressions {
		name = strings.TrimSuffix(name, extension)
	}
	return name
}
