package cli

import (
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/pflag"

	"github.com/shortlist-mt/shortlist/internal/app/manual"
)

// Help is the text of --help that surrounds the flags.
type Help struct {
	Name     string
	Operands string // such as "[FILE...]"
	Summary  string
	Example  string // real pipelines, one a line
}

func (c *Command) printHelp() error {
	c.Flags.VisitAll(func(flag *pflag.Flag) {
		// pflag would print this type's empty list as a default.
		if flag.Value.Type() == "float64Slice" && flag.DefValue == "[]" {
			flag.DefValue = ""
		}
	})
	example := "  " + strings.ReplaceAll(strings.TrimSpace(c.Example), "\n", "\n  ")
	_, err := fmt.Printf("Usage: %s [OPTION...] %s\n\n%s\n\nExamples:\n%s\n\nOptions:\n%s",
		c.Name, c.Operands, strings.TrimSpace(c.Summary), example, c.Flags.FlagUsagesWrapped(100))
	return err
}

func (c *Command) printManual(reader string) error {
	program := manual.Program{
		Name: c.Name, Operands: c.Operands, Summary: c.Summary, Example: c.Example,
		Version: Version(), Flags: c.Flags,
	}
	text, err := program.Generate(reader)
	if err != nil {
		return Usagef("--manual-for %w", err)
	}
	_, err = fmt.Print(text)
	return err
}

// Version names the tag and commit that the Go tool stamped on the program.
func Version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "(unknown)"
	}
	for _, setting := range info.Settings {
		// A version that is not a tag ends in the commit already.
		commit := fmt.Sprintf("%.12s", setting.Value)
		if setting.Key == "vcs.revision" && !strings.Contains(info.Main.Version, commit) {
			return info.Main.Version + "+" + commit
		}
	}
	return info.Main.Version
}
