package cli

import (
	"fmt"
	"math"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// adviceMark starts a line that is for the supervisor, and not for the user.
const adviceMark = "\x00"

// AvailableMemory returns the bytes of the machine, or fewer if its container or a cap on the process says so.
func AvailableMemory() int64 {
	least := min(cappedBytes(), math.MaxInt64)
	for _, limit := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if bytes, err := limit(); err == nil {
			least = min(least, bytes)
		}
	}
	return int64(least)
}

// IfOutOfMemory says what is taking the memory and how to need less, to be printed
// should the run exceed a cap. The last call counts.
func (c *Command) IfOutOfMemory(format string, args ...any) {
	if c.supervisor != nil {
		fmt.Fprintf(c.supervisor, "%s%s\n", adviceMark, fmt.Sprintf(format, args...))
	}
}
