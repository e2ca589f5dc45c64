package cli

import "fmt"

// adviceMark starts a line that is for the supervisor, and not for the user.
const adviceMark = "\x00"

// IfOutOfMemory says what is taking the memory and how to need less, to be printed
// should the run exceed a cap. The last call counts.
func (c *Command) IfOutOfMemory(format string, args ...any) {
	if c.supervisor != nil {
		fmt.Fprintf(c.supervisor, "%s%s\n", adviceMark, fmt.Sprintf(format, args...))
	}
}
