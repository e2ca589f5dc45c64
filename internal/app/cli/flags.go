package cli

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

const maxThreads = 1024

// addCommonFlags comes after the program's own, so that --help shows those first.
func (c *Command) addCommonFlags() {
	c.Flags.StringVarP(&c.Output, "output", "o", c.OwnOutput, "write to `FILE`, whole or not at all")
	c.Flags.IntVar(&c.Threads, "threads", 0, "use `N` threads (default: one for each core)")
	c.Flags.BoolVarP(&c.Quiet, "quiet", "q", false, "print no progress and no warnings")
	c.Flags.IntVar(&textio.MaxLineBytes, "max-line-bytes", textio.MaxLineBytes,
		"refuse a line of input longer than `N` bytes")
}

func (c *Command) checkCommonFlags() error {
	switch {
	case c.Threads < 0 || c.Threads > maxThreads:
		return Usagef("--threads must be from 1 to %d, or 0 for every core", maxThreads)
	case textio.MaxLineBytes < 1:
		return Usagef("--max-line-bytes must be 1 or more")
	case c.format != "" && c.format != "json" && c.format != "text":
		return Usagef("--format must be json or text, not %q", c.format)
	}
	return nil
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
		*top, err = strconv.Atoi(text)
		if err != nil || *top < 1 {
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
	_, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) && !c.Flags.Changed(flag) {
		return "", Usagef("there is no %s in this directory; name a file with --%s, or make one with %s",
			path, flag, maker)
	}
	return path, nil
}

// OnlyWith returns an error if one of the flags was given, unless the string
// flag named choice has one of the values.
func (c *Command) OnlyWith(choice string, values []string, flags ...string) error {
	if slices.Contains(values, c.Flags.Lookup(choice).Value.String()) {
		return nil
	}
	i := slices.IndexFunc(flags, c.Flags.Changed)
	if i >= 0 {
		return Usagef("--%s needs --%s %s", flags[i], choice, strings.Join(values, "|"))
	}
	return nil
}
