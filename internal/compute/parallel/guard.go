package parallel

import "runtime/debug"

// OnPanic is called before a panic under Guard ends the program.
var OnPanic = func() {}

// Guard calls work. Any goroutine that reads a mapped file runs under it, so that
// OnPanic can explain the crash that comes when the file shrinks or changes.
func Guard(work func()) {
	debug.SetPanicOnFault(true)
	returned := false
	defer func() {
		if !returned {
			OnPanic()
		}
	}()
	work()
	returned = true
}
