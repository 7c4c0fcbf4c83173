//go:build unix

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A cost is what a process used, together with the children it waited for.
type cost struct {
	cpu  time.Duration // user and system
	wall time.Duration
	peak int64 // resident bytes of the largest process
}

// measure runs a command to its end. A failure is an error that quotes its
// standard error; the cost is valid even so, if the command started.
func measure(cmd *exec.Cmd) (cost, error) {
	var stderr bytes.Buffer
	if cmd.Stderr == nil {
		cmd.Stderr = &stderr
	}
	start := time.Now()
	err := cmd.Run()
	c := cost{wall: time.Since(start)}
	if state := cmd.ProcessState; state != nil {
		c.cpu = state.UserTime() + state.SystemTime()
		c.peak = peakOf(state)
	}
	if err != nil {
		return c, fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return c, nil
}

// peakOf returns the most resident bytes of a process that has ended. Linux
// starts that count at the parent's own, so run memory suites by themselves.
func peakOf(state *os.ProcessState) int64 {
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" { // which alone counts in bytes
		peak *= 1024
	}
	return peak
}

// A contender does its job once and returns what that cost.
type contender func() (cost, error)

// command returns the contender that runs a program.
func command(program string, args ...string) contender {
	return func() (cost, error) { return measure(exec.Command(program, args...)) }
}

// timed returns the contender whose cost is how long some work takes.
func timed(work func() error) contender {
	return func() (cost, error) {
		start := time.Now()
		err := work()
		return cost{wall: time.Since(start)}, err
	}
}

// race runs the contenders in turn, round after round, so that a change in the
// machine's speed falls on all alike, and returns each one's median costs.
func race(rounds int, contenders ...contender) ([]cost, error) {
	runs := make([][]cost, len(contenders))
	for range rounds {
		for i, run := range contenders {
			c, err := run()
			if err != nil {
				return nil, err
			}
			runs[i] = append(runs[i], c)
		}
	}
	medians := make([]cost, len(contenders))
	for i, costs := range runs {
		medians[i] = cost{
			cpu:  median(costs, func(c cost) time.Duration { return c.cpu }),
			wall: median(costs, func(c cost) time.Duration { return c.wall }),
			peak: median(costs, func(c cost) int64 { return c.peak }),
		}
	}
	return medians, nil
}

// median returns the middle one of a figure taken from each run.
func median[Run any, Figure cmp.Ordered](runs []Run, figure func(Run) Figure) Figure {
	figures := make([]Figure, len(runs))
	for i, run := range runs {
		figures[i] = figure(run)
	}
	slices.Sort(figures)
	return figures[len(figures)/2]
}

// ms returns d in milliseconds.
func ms(d time.Duration) float64 { return d.Seconds() * 1000 }

// ratio returns how many times as long theirs is as ours.
func ratio(theirs, ours time.Duration) float64 { return theirs.Seconds() / ours.Seconds() }
