//go:build unix

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/buddy-avatar/buddy/geometry/outline"
)

func init() {
	suites["logo"] = suite{"GIF of a logo in its own colours, against resvg into ffmpeg, and the time to read the logo", (*bench).logo}
}

func (b *bench) logo() error {
	// BUDDY_BENCH_LOGO names another drawing to time.
	drawing, err := filepath.Abs(cmp.Or(os.Getenv("BUDDY_BENCH_LOGO"), "docs/pictures/ember.svg"))
	if err != nil {
		return err
	}
	source, err := os.ReadFile(drawing)
	if err != nil {
		return err
	}
	character := b.path("logo.yaml")
	if err := os.WriteFile(character, fmt.Appendf(nil, "{version: 1, outline: %q, fill: original}", drawing), 0o666); err != nil {
		return err
	}
	if err := b.gifTable(); err != nil {
		return err
	}
	var j job
	for _, size := range []int{64, 256} {
		j = doneOnWhite(size)
		j.options = append(j.options, "--character", character)
		if err := b.raceGIF(fmt.Sprint(size, " px"), j, 5); err != nil {
			return err
		}
	}
	costs, err := race(15, command(b.buddy, j.args("-o", b.path("buddy.gif"))...), func() (cost, error) {
		start := ownCPU()
		_, err := outline.Read(bytes.NewReader(source))
		return cost{cpu: ownCPU() - start}, err
	})
	if err != nil {
		return err
	}
	table("", "reading, CPU ms", "the GIF at 256 px, CPU ms", "share")
	row("%s | %.2f | %.1f | **%.1f%%**", filepath.Base(drawing), ms(costs[1].cpu), ms(costs[0].cpu), 100*ratio(costs[1].cpu, costs[0].cpu))
	return nil
}

// ownCPU returns the processor time that this process has used.
func ownCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
