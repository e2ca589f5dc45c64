// Package cli is what all the programs have in common: the shared flags, help,
// output, messages and exit codes.
package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/spf13/pflag"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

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
	c.addCommonFlags()
	version := c.Flags.Bool("version", false, "print the version")
	help := c.Flags.BoolP("help", "h", false, "print this help")
	manualFor := c.Flags.String("manual-for", "", "print the manual page or the completions, for make install")
	c.Flags.Lookup("manual-for").Hidden = true
	if err := c.Flags.Parse(os.Args[1:]); err != nil {
		return Usagef("%v; see %s --help", err, c.Name)
	}
	switch {
	case *help:
		return c.printHelp()
	case *manualFor != "":
		return c.printManual(*manualFor)
	case *version:
		_, err := fmt.Printf("%s (Shortlist) %s\n", c.Name, Version())
		return err
	}
	if err := c.checkCommonFlags(); err != nil {
		return err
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
	return c.withOutput(work)
}

// withOutput sets Out, and calls work.
func (c *Command) withOutput(work func() error) error {
	if c.Output == "-" || c.Output == "/dev/stdout" {
		c.Output = ""
	}
	if c.BinaryOutput {
		if err := Uncompressed("a binary model", c.Output); err != nil {
			return err
		}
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
