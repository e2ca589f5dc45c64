// Package cli is what all the programs have in common: the shared flags, help,
// output, messages and exit codes.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

const maxThreads = 1024

// A Command is one run of a program. Add flags to it, then call Run.
type Command struct {
	Help
	Flags   *pflag.FlagSet
	Threads int
	Quiet   bool
	Output  string // the file named with -o

	// OwnOutput, if set, is the default of -o for a program that writes that file
	// itself. Out is then always standard output.
	OwnOutput string

	// BinaryOutput says that the -o file will be mapped, so it must not be compressed.
	BinaryOutput bool

	// Out is standard output or the -o file, from the start of Run's function.
	// It is not buffered.
	Out io.Writer

	format     string
	interrupts interrupts
	terminal   statusLine
	supervisor *os.File // nil unless memory is capped
}

// New returns a command with the flags that every program has.
func New(help Help) *Command {
	c := &Command{Help: help, Flags: pflag.NewFlagSet(help.Name, pflag.ContinueOnError)}
	c.Flags.SortFlags = false
	c.Flags.SetOutput(io.Discard)
	return c
}

// Run reads the flags, calls work and exits: 0 on success, 2 on an error made
// by Usagef, 1 on any other. The -o file appears only on success.
func (c *Command) Run(work func() error) {
	parallel.OnPanic = c.exitIfModelChanged
	parallel.Guard(func() { c.exit(c.run(work)) })
}

func (c *Command) run(work func() error) error {
	c.Flags.StringVarP(&c.Output, "output", "o", c.OwnOutput, "write to `FILE`, whole or not at all")
	c.Flags.IntVar(&c.Threads, "threads", 0, "use `N` threads (default: one for each core)")
	c.Flags.BoolVarP(&c.Quiet, "quiet", "q", false, "print no progress and no warnings")
	c.Flags.IntVar(&textio.MaxLineBytes, "max-line-bytes", textio.MaxLineBytes, "refuse a line of input longer than `N` bytes")
	version := c.Flags.Bool("version", false, "print the version")
	help := c.Flags.BoolP("help", "h", false, "print this help")
	manualFor := c.Flags.String("manual-for", "", "print the manual page or the completions, for make install")
	c.Flags.Lookup("manual-for").Hidden = true
	switch err := c.Flags.Parse(os.Args[1:]); {
	case err != nil:
		return Usagef("%v; see %s --help", err, c.Name)
	case *help:
		return c.printHelp()
	case *manualFor != "":
		return c.printManual(*manualFor)
	case *version:
		_, err := fmt.Printf("%s (Shortlist) %s\n", c.Name, Version())
		return err
	case c.Threads < 0 || c.Threads > maxThreads:
		return Usagef("--threads must be from 1 to %d, or 0 for every core", maxThreads)
	case textio.MaxLineBytes < 1:
		return Usagef("--max-line-bytes must be 1 or more")
	case c.format != "" && c.format != "json" && c.format != "text":
		return Usagef("--format must be json or text, not %q", c.format)
	}
	runtime.GOMAXPROCS(c.Threads)
	c.Threads = runtime.GOMAXPROCS(0)
	if err := c.superviseUnderCap(); err != nil {
		return err
	}
	c.watchSignals()
	textio.MayRead = files.mayRead
	widenPipe(os.Stdin)
	widenPipe(os.Stdout)

	if c.Output == "-" || c.Output == "/dev/stdout" {
		c.Output = ""
	}
	if err := Uncompressed("a binary model", c.Output); err != nil && c.BinaryOutput {
		return err
	}
	if c.Output == "" || c.OwnOutput != "" {
		c.Out = standardOutput{}
		files.addStandardOutput()
		return work()
	}
	return WriteFile(c.Output, func(w io.Writer) error {
		c.Out = w
		// A signal may have ended the input early, by ending the program that wrote it.
		return cmp.Or(work(), c.interrupts.settle())
	})
}

// Inputs returns the files named on the command line, or else "-".
func (c *Command) Inputs() []string {
	if c.Flags.NArg() == 0 {
		return []string{"-"}
	}
	return c.Flags.Args()
}

// Seed adds the --seed flag.
func (c *Command) Seed() *uint64 {
	return c.Flags.Uint64("seed", 1, "seed the random choices with `N`")
}

// Top adds the --top flag. Its value is 0 unless the flag is given.
func (c *Command) Top() *int {
	top := new(int)
	c.Flags.Func("top", "keep the first `N` of each list (default: all)", func(text string) (err error) {
		if *top, err = strconv.Atoi(text); err != nil || *top < 1 {
			return errors.New("it must be a whole number, 1 or more")
		}
		return nil
	})
	return top
}

// File returns the value of a string flag whose default is a file in the working
// directory. If that file is missing, the error names the program that makes it.
func (c *Command) File(flag, maker string) (string, error) {
	path := c.Flags.Lookup(flag).Value.String()
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && !c.Flags.Changed(flag) {
		return "", Usagef("there is no %s in this directory; name a file with --%s, or make one with %s", path, flag, maker)
	}
	return path, nil
}

// OnlyWith returns an error if one of the flags was given, unless the string
// flag named choice has one of the values.
func (c *Command) OnlyWith(choice string, values []string, flags ...string) error {
	if slices.Contains(values, c.Flags.Lookup(choice).Value.String()) {
		return nil
	}
	if i := slices.IndexFunc(flags, c.Flags.Changed); i >= 0 {
		return Usagef("--%s needs --%s %s", flags[i], choice, strings.Join(values, "|"))
	}
	return nil
}

// Notef prints a line of news on standard error, unless --quiet.
func (c *Command) Notef(format string, args ...any) {
	if c.Quiet {
		return
	}
	if err := c.terminal.println(c.Name + ": " + fmt.Sprintf(format, args...)); errors.Is(err, syscall.EPIPE) {
		c.exit(err)
	}
}

// Warnf prints a warning on standard error, unless --quiet.
func (c *Command) Warnf(format string, args ...any) {
	c.Notef("warning: %s", fmt.Sprintf(format, args...))
}

// WarnAll prints each of the warnings that a package returned.
func (c *Command) WarnAll(warnings []string) {
	for _, warning := range warnings {
		c.Warnf("%s", warning)
	}
}

type usageError struct{ error }

// Usagef returns an error in the command line, as opposed to the data.
func Usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}
