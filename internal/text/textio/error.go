package textio

import (
	"errors"
	"fmt"
	"os"
)

// An Error is a fault in a file. It reads "file:line: cause".
type Error struct {
	File string
	Line int // from 1, or 0 if the fault is on no one line
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// LineErrorf returns an Error on a line.
func LineErrorf(file string, line int, format string, args ...any) error {
	return &Error{File: file, Line: line, Err: fmt.Errorf(format, args...)}
}

// FileError returns an Error with no line, and without the name of the system call that failed.
func FileError(file string, err error) error {
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		err = pathErr.Err
	}
	return &Error{File: file, Err: err}
}
