package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/shortlist-mt/shortlist/internal/store/atomicfile"
)

// stderrVariable tells a supervised run which descriptor is the user's standard error.
const stderrVariable = "SHORTLIST_SUPERVISED_STDERR"

var (
	crashStart = regexp.MustCompile(`^(runtime: |fatal error: |panic: |SIG[A-Z]+: )`)
	// The collector does not check some of its allocations, and faults at address 0.
	outOfMemory = regexp.MustCompile(`out of memory|cannot allocate memory|new OS thread|^SIGSEGV.*\n.*addr=0x0\n`)
)

// superviseUnderCap runs the program again as a child, if its memory is capped, and
// ends as the child does. Go's runtime answers a failed allocation with a stack
// dump and status 2, and only another process can turn that into an error.
// With no cap, and in the child, it returns nil.
func (c *Command) superviseUnderCap() error {
	stderr, err := strconv.Atoi(os.Getenv(stderrVariable))
	if err == nil {
		syscall.CloseOnExec(stderr)
		c.supervisor = os.Stderr
		os.Stderr = os.NewFile(uintptr(stderr), os.Stderr.Name())
		return os.Unsetenv(stderrVariable)
	}
	limit := memoryCap()
	if limit == "" {
		return nil
	}
	signals := notifyOfInterrupts()
	child, reports, err := startChild()
	if err != nil {
		signal.Stop(signals)
		return nil // the job may well fit
	}
	go func() {
		for s := range signals {
			child.Process.Signal(s)
		}
	}()
	advice, crash := readReports(reports)
	child.Wait()
	if c.Output != "" {
		atomicfile.Sweep(c.Output)
	}
	cause, _, _ := strings.Cut(crash, "\ngoroutine ")
	if outOfMemory.MatchString(cause) {
		return fmt.Errorf("out of memory under the cap of %s; %sraise the cap", limit, advice)
	}
	os.Stderr.WriteString(crash)
	status := child.ProcessState.Sys().(syscall.WaitStatus)
	if status.Signaled() {
		dieOf(status.Signal())
	}
	os.Exit(child.ProcessState.ExitCode())
	return nil
}

// capOn returns that on a resource, in bytes.
func capOn(resource int) uint64 {
	limit := unix.Rlimit{Cur: unix.RLIM_INFINITY}
	unix.Getrlimit(resource, &limit)
	return limit.Cur
}

func cappedBytes() uint64 { return min(capOn(unix.RLIMIT_AS), capOn(unix.RLIMIT_DATA)) }

// memoryCap describes the caps on memory, or returns "".
func memoryCap() string {
	var caps []string
	add := func(resource int, flag string) {
		if bytes := capOn(resource); bytes != unix.RLIM_INFINITY {
			caps = append(caps, fmt.Sprintf("ulimit %s %d", flag, bytes/1024))
		}
	}
	add(unix.RLIMIT_AS, "-v")
	add(unix.RLIMIT_DATA, "-d")
	return strings.Join(caps, " and ")
}

// startChild also returns what the child writes to descriptor 2, as the runtime does.
func startChild() (*exec.Cmd, io.Reader, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, nil, err
	}
	stderr, err := unix.Dup(unix.Stderr) // inherited, like the descriptors of <(...)
	if err != nil {
		return nil, nil, err
	}
	defer unix.Close(stderr)
	child := exec.Command(program, os.Args[1:]...)
	child.Stdin, child.Stdout = os.Stdin, os.Stdout
	child.Env = append(os.Environ(), fmt.Sprintf("%s=%d", stderrVariable, stderr))
	// Killing the supervisor kills the child, which follows the thread that started it.
	child.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	runtime.LockOSThread()
	reports, err := child.StderrPipe()
	if err != nil {
		return nil, nil, err
	}
	return child, reports, child.Start()
}

// readReports passes on all but the child's advice and the runtime's last words.
func readReports(reports io.Reader) (advice, crash string) {
	in := bufio.NewReader(reports)
	for {
		line, err := in.ReadString('\n')
		text, isAdvice := strings.CutPrefix(line, adviceMark)
		switch {
		case isAdvice:
			advice = strings.TrimSpace(text) + ", or "
		case crashStart.MatchString(line):
			rest, _ := io.ReadAll(in)
			return advice, line + string(rest)
		default:
			os.Stderr.WriteString(line)
		}
		if err != nil {
			return advice, ""
		}
	}
}
