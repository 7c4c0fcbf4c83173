//go:build unix

package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

// A job is a loop that buddy and its peers all draw, at 50 frames a second.
type job struct {
	size    int
	options []string // of buddy render, besides the size
}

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

// resvgIntoFFmpeg returns the fastest pipeline we know of besides buddy. It is
// handed finished SVG frames, so it computes no motion.
func (b *bench) resvgIntoFFmpeg(svgDir string, size int, output ...string) contender {
	return func() (cost, error) {
		r, w, err := os.Pipe()
		if err != nil {
			return cost{}, err
		}
		draw := b.resvg(svgDir)
		encode := exec.Command("ffmpeg", append([]string{
			"-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgba", "-s", fmt.Sprintf("%dx%d", size, size), "-r", "50", "-i", "-",
		}, output...)...)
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

// kB returns the size of a file in thousands of bytes, or NaN if there is none.
func kB(path string) float64 {
	info, err := os.Stat(path)
	if err != nil {
		return math.NaN()
	}
	return float64(info.Size()) / 1000
}
