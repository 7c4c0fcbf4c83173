//go:build unix

package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A job is a loop that buddy and its peers all draw, at 50 frames a second.
type job struct {
	size    int
	options []string // of buddy render, besides the size
}

func newJob(size int, options string) job { return job{size, strings.Fields(options)} }

func (j job) String() string { return fmt.Sprintf("%d px `%s`", j.size, strings.Join(j.options, " ")) }

// with returns j with more options.
func (j job) with(more ...string) job { return job{j.size, slices.Concat(j.options, more)} }

func (j job) args(more ...string) []string {
	return append(append([]string{"render", "--size", strconv.Itoa(j.size)}, j.options...), more...)
}

// frames has buddy write the job's frames in a format, and returns their folder.
func (b *bench) frames(j job, format string) (string, error) {
	dir, err := os.MkdirTemp(b.dir, "frames")
	if err == nil {
		_, err = measure(exec.Command(b.buddy, j.args("-o", filepath.Join(dir, "%04d."+format))...))
	}
	return dir, err
}

// resvg returns the command that writes a folder of SVG frames as raw pixels.
func (b *bench) resvg(svgDir string) *exec.Cmd {
	return exec.Command("node", filepath.Join(b.peers, "resvg.js"), svgDir)
}

// resvgIntoFFmpeg returns the usual way to turn SVG into an animation. It is
// handed finished SVG frames, so it computes no motion.
func (b *bench) resvgIntoFFmpeg(svgDir string, size int, output ...string) contender {
	return func() (cost, error) {
		r, w, err := os.Pipe()
		if err != nil {
			return cost{}, err
		}
		draw := b.resvg(svgDir)
		encode := exec.Command("ffmpeg", ffmpegOnRaw("-", size, output...)...)
		draw.Stdout, encode.Stdin = w, r

		var drawn cost
		drawErr := make(chan error)
		go func() {
			var err error
			drawn, err = measure(draw)
			drawErr <- errors.Join(err, w.Close())
		}()
		encoded, err := measure(encode)
		err = errors.Join(err, r.Close(), <-drawErr)
		return cost{drawn.cpu + encoded.cpu, max(drawn.wall, encoded.wall), drawn.peak + encoded.peak}, err
	}
}

// ffmpegOnRaw returns ffmpeg's arguments for encoding a file of raw pixels.
func ffmpegOnRaw(path string, size int, output ...string) []string {
	return append([]string{"-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgba", "-s", fmt.Sprintf("%dx%d", size, size), "-r", "50", "-i", path}, output...)
}

// excess returns how much larger our file is than theirs, in percent.
func excess(ours, theirs string) float64 { return 100 * (kB(ours)/kB(theirs) - 1) }

// kB returns the size of a file in thousands of bytes, or NaN if there is none.
func kB(path string) float64 {
	info, err := os.Stat(path)
	if err != nil {
		return math.NaN()
	}
	return float64(info.Size()) / 1000
}
