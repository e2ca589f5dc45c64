package form

import "github.com/shortlist-mt/shortlist/internal/text/textio"

// A File takes the lines of one file, settles its syntax, and passes on those that hold a record.
type File struct {
	Syntax
	name  string
	line  int    // the number of the last line added
	doubt *doubt // nil unless the form is guessed
	use   func(line string, number int) error
}

// NewFile starts a file, of whose syntax given is known. It calls use with each record's line and its number.
func NewFile(name string, given Syntax, use func(line string, number int) error) *File {
	f := &File{Syntax: given, name: name, use: use}
	if given.Form == Undecided {
		f.doubt = &doubt{file: name}
	}
	return f
}

// Add takes the next line. A blank one is a record only in plain text.
func (f *File) Add(line string) error {
	f.line++
	if f.Form != Text && textio.Trim(line) == "" {
		return nil
	}
	if !f.settled() {
		if err := f.settle(line); err != nil {
			return textio.LineErrorf(f.name, f.line, "%w", err)
		}
		if err := f.addOpeningBlanks(f.line - 1); err != nil {
			return err
		}
	}
	if f.Form == Text && f.doubt != nil && f.line <= doubtfulLines {
		if err := f.doubt.add(line, f.line); err != nil {
			return err
		}
	}
	return f.use(line, f.line)
}

// End follows the last line.
func (f *File) End() error {
	if f.Form == Undecided {
		f.Form = Text
		return f.addOpeningBlanks(f.line)
	}
	if f.doubt != nil {
		return f.doubt.end(f.line)
	}
	return nil
}

// addOpeningBlanks makes up for the blank lines that began the file, if it has turned out to be plain text.
func (f *File) addOpeningBlanks(count int) error {
	if f.Form != Text {
		return nil
	}
	for i := range count {
		if err := f.use("", i+1); err != nil {
			return err
		}
	}
	return nil
}
