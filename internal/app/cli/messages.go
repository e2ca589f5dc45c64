package cli

import (
	"errors"
	"fmt"
	"syscall"
)

// Notef prints a line of news on standard error, unless --quiet.
func (c *Command) Notef(format string, args ...any) {
	if c.Quiet {
		return
	}
	err := c.terminal.println(c.Name + ": " + fmt.Sprintf(format, args...))
	if errors.Is(err, syscall.EPIPE) {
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
