package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	maxRuns   = 41
	timeLimit = "60" // seconds
)

// command is one process to time.
type command struct {
	name  string // of a peer
	args  []string
	stdin string // a file, or ""
}

type result struct {
	seconds float64 // 0 if it failed
	peak    float64 // bytes; 0 if unknown
	fault   string
}

func (b *bench) dppsum(args ...string) command {
	return command{args: append([]string{b.program}, args...)}
}

func tool(name string, args ...string) command { return command{name: name, args: args} }

func (b *bench) script(name, file string, args ...string) command {
	return tool(name, append([]string{b.python, filepath.Join("bench", "peers", file)}, args...)...)
}

// run returns the wall time of the command behind the wrapper, with its output discarded.
func (c command) run(wrapper ...string) (time.Duration, error) {
	args := slices.Concat(wrapper, c.args)
	process, messages := exec.Command(args[0], args[1:]...), &bytes.Buffer{}
	process.Stderr = messages
	if c.stdin != "" {
		in := must(os.Open(c.stdin))
		defer in.Close()
		process.Stdin = in
	}
	start := time.Now()
	err := process.Run()
	elapsed := time.Since(start)
	const timedOut = 124 // the exit code of "timeout"
	text := strings.TrimSpace(messages.String())
	if err != nil && process.ProcessState.ExitCode() == timedOut {
		err = fmt.Errorf("stopped after %s s", timeLimit)
	} else if err != nil && text != "" {
		err = fmt.Errorf("%.200s", text[strings.LastIndexByte(text, '\n')+1:])
	}
	return elapsed, err
}

// measure runs the command once for its peak memory, which also warms the
// cache. Unless that was slow, it then takes the median of further runs.
func (b *bench) measure(c command) result {
	key := fmt.Sprint(c.args, c.stdin)
	r, known := b.measured[key]
	if known {
		return r
	}
	elapsed, peak, err := b.runWatched(c)
	var times []time.Duration
	// dppsum gets more time than a peer before one run has to do.
	slow := 2 * b.patience
	if elapsed < slow || c.name == "" && elapsed < 2*slow {
		for start := time.Now(); err == nil && len(times) < maxRuns && (len(times) == 0 || time.Since(start) < b.patience); {
			elapsed, err = c.run()
			times = append(times, elapsed)
		}
		slices.Sort(times)
		if err == nil {
			elapsed = times[(len(times)-1)/2]
		}
	}
	r = result{seconds: elapsed.Seconds(), peak: peak}
	if err != nil {
		r = result{fault: err.Error()}
		b.failed = b.failed || c.name == ""
	}
	b.measured[key] = r
	return r
}

// runWatched asks GNU time for the peak. The kernel's own figure for a child of
// this process would start from the peak of this process.
func (b *bench) runWatched(c command) (time.Duration, float64, error) {
	if _, err := exec.LookPath(c.args[0]); err != nil {
		return 0, 0, fmt.Errorf("%s is not installed", c.args[0])
	}
	report := filepath.Join(b.work, fmt.Sprint("peak-", os.Getpid()))
	defer os.Remove(report)
	wrapper := []string{"time", "-f", "%M", "-o", report, "timeout", "--foreground", timeLimit}
	if _, err := tool("", "true").run(wrapper...); err != nil {
		elapsed, err := c.run()
		return elapsed, 0, err
	}
	elapsed, err := c.run(wrapper...)
	if err != nil {
		return 0, 0, err
	}
	kibibytes, err := strconv.ParseFloat(strings.TrimSpace(string(must(os.ReadFile(report)))), 64)
	return elapsed, 1024 * kibibytes, err
}
