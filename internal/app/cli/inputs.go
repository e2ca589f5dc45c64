package cli

import (
	"os"
	"slices"
	"sync"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// files sees every file that the run reads or writes, in whichever order, and
// refuses one that is both. So no program has to list its flags or default files.
var files ledger

type ledger struct {
	sync.Mutex
	inputs      []input
	outputs     []output
	replaceable []string // paths of inputs
	replacer    string   // the output that may replace them
}

type input struct {
	path string
	info os.FileInfo
}

type output struct {
	path string // empty for standard output
	info os.FileInfo
}

// MayReplace lets -o name one of these inputs, because the output is that input,
// rewritten. Call it before they are opened. It reports whether -o does name one.
func (c *Command) MayReplace(paths ...string) bool {
	files.Lock()
	defer files.Unlock()
	files.replaceable = append(files.replaceable, paths...)
	files.replacer = c.Output
	return slices.ContainsFunc(paths, func(path string) bool {
		info, err := textio.Stat(path)
		return err == nil && info.Mode().IsRegular() && isFile(c.Output, info)
	})
}

// Claim says that the run will write a file, which it therefore must not read.
// WriteFile calls it.
func Claim(path string) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil // there is nothing to lose
	}
	return files.addOutput(output{path, info})
}

// IsStandardOutput reports whether path leads to where standard output goes.
func IsStandardOutput(path string) bool {
	info, err := os.Stdout.Stat()
	return err == nil && isFile(path, info)
}

// WouldReplace returns the error for an output that is also an input.
func WouldReplace(path string) error {
	return Usagef("%s: the output would replace this file, which is an input; write to another", textio.Name(path))
}

func (l *ledger) addStandardOutput() {
	if info, err := os.Stdout.Stat(); err == nil {
		l.addOutput(output{"", info}) // nothing has been read yet
	}
}

func (l *ledger) addOutput(out output) error {
	l.Lock()
	defer l.Unlock()
	l.outputs = append(l.outputs, out)
	for _, in := range l.inputs {
		if l.harms(out, in) {
			return WouldReplace(in.path)
		}
	}
	return nil
}

func (l *ledger) mayRead(path string, file *os.File) error {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	l.Lock()
	defer l.Unlock()
	in := input{path, info}
	l.inputs = append(l.inputs, in)
	if slices.ContainsFunc(l.outputs, func(out output) bool { return l.harms(out, in) }) {
		return WouldReplace(path)
	}
	return nil
}

func (l *ledger) harms(out output, in input) bool {
	if !os.SameFile(out.info, in.info) {
		return false
	}
	return out.path == "" || out.path != l.replacer || !slices.Contains(l.replaceable, in.path)
}
