//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

func init() {
	suites["gif"] = suite{"GIF of done on white, against resvg into ffmpeg", (*bench).gif}
	suites["best"] = suite{"GIF of done at best quality, against gifski on finished PNG frames", (*bench).best}
	suites["scaling"] = suite{"GIF on one core and on two, and peak memory", (*bench).scaling}
}

var benchSizes = []int{24, 64, 256, 512}

func doneOnWhite(size int) job {
	return job{size, []string{"--state", "done", "--background", "ffffff"}}
}

// gifTable fetches the peers and starts the table that gifRow fills.
func (b *bench) gifTable() error {
	table("", "buddy CPU ms", "peer CPU ms", "ratio", "buddy kB", "peer kB", "buddy dB", "peer dB")
	return b.installPeers()
}

// gifRow compares buddy.gif with peer.gif. Each side's PSNR is against the frames
// that it was encoding, so neither pays for the other's antialiasing.
func (b *bench) gifRow(name string, costs []cost, ourFrames, theirFrames *exec.Cmd) error {
	ours, theirs := b.path("buddy.gif"), b.path("peer.gif")
	ourPSNR, ourErr := psnr(ours, ourFrames)
	theirPSNR, theirErr := psnr(theirs, theirFrames)
	row("%s | %.1f | %.0f | **%.1fx** | %.1f | %.1f | %.2f | %.2f",
		name, ms(costs[0].cpu), ms(costs[1].cpu), ratio(costs[1].cpu, costs[0].cpu), kB(ours), kB(theirs), ourPSNR, theirPSNR)
	return errors.Join(ourErr, theirErr)
}

func (b *bench) gif() error {
	if err := b.gifTable(); err != nil {
		return err
	}
	for _, size := range benchSizes {
		if err := b.raceGIF(fmt.Sprint(size, " px"), doneOnWhite(size), 7); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) raceGIF(name string, j job, rounds int) error {
	svgs, err := b.frames(j, "svg")
	if err != nil {
		return err
	}
	pngs, err := b.frames(j, "png")
	if err != nil {
		return err
	}
	ours, theirs := b.path("buddy.gif"), b.path("peer.gif")
	costs, err := race(rounds,
		command(b.buddy, j.args("-o", ours)...),
		b.resvgIntoFFmpeg(svgs, j.size, "-filter_complex", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none:diff_mode=rectangle", theirs))
	if err != nil {
		return err
	}
	return b.gifRow(name, costs, rawPixels(pngs), b.resvg(svgs))
}

func (b *bench) best() error {
	if err := b.gifTable(); err != nil {
		return err
	}
	system := map[string]string{"linux": "debian", "darwin": "macos"}[runtime.GOOS]
	gifski := filepath.Join(b.peers, "node_modules", "gifski", "bin", system, "gifski")
	for _, size := range benchSizes {
		j := doneOnWhite(size)
		pngs, err := b.frames(j, "png")
		if err != nil {
			return err
		}
		files, _ := filepath.Glob(filepath.Join(pngs, "*.png")) // the pattern is well formed
		ours, theirs := b.path("buddy.gif"), b.path("peer.gif")
		costs, err := race(3,
			command(b.buddy, j.args("--quality", "best", "-o", ours)...),
			command(gifski, append([]string{"--quiet", "--fps", "50", "-o", theirs}, files...)...))
		if err != nil {
			return err
		}
		if err := b.gifRow(fmt.Sprint(size, " px"), costs, rawPixels(pngs), rawPixels(pngs)); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) scaling() error {
	onCores := func(cores int, j job) contender {
		return func() (cost, error) {
			cmd := exec.Command(b.buddy, j.args("-o", b.path("buddy.gif"))...)
			cmd.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", cores))
			return measure(cmd)
		}
	}
	table("", "1 core, wall ms", "2 cores, wall ms", "ratio", "peak MB")
	for _, c := range []struct {
		name string
		job
	}{
		{"done, 512 px", doneOnWhite(512)},
		{"6 s timeline, 1024 px", job{1024, []string{"--timeline", "idle:1s,working:2s,done:3s"}}},
		{"60 s timeline, 1024 px", job{1024, []string{"--timeline", "idle:10s,working:20s,done:30s"}}},
	} {
		costs, err := race(7, onCores(1, c.job), onCores(2, c.job))
		if err != nil {
			return err
		}
		row("%s | %.0f | %.0f | **%.2fx** | %.0f", c.name, ms(costs[0].wall), ms(costs[1].wall), ratio(costs[0].wall, costs[1].wall), float64(costs[1].peak)/1e6)
	}
	return nil
}

// rawPixels returns the command that writes a folder of PNG frames as raw pixels.
func rawPixels(pngDir string) *exec.Cmd {
	return exec.Command("ffmpeg", "-v", "error", "-i", filepath.Join(pngDir, "%04d.png"), "-f", "rawvideo", "-pix_fmt", "rgba", "-")
}

// psnr returns the peak signal-to-noise ratio of an opaque GIF, over the red,
// green and blue of all its frames, against the 50 frames a second that source writes.
func psnr(path string, source *exec.Cmd) (float64, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	g, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return 0, err
	}
	pixels, err := source.StdoutPipe()
	if err == nil {
		err = source.Start()
	}
	if err != nil {
		return 0, err
	}
	screen := image.NewRGBA(image.Rect(0, 0, g.Config.Width, g.Config.Height))
	want := make([]byte, len(screen.Pix))
	squares, samples := 0, 0
	for i, frame := range g.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		for range g.Delay[i] / 2 { // an encoder may have merged equal frames
			if _, err := io.ReadFull(pixels, want); err != nil {
				return 0, fmt.Errorf("%s is longer than its source: %w", path, err)
			}
			for k, v := range want {
				if d := int(v) - int(screen.Pix[k]); k%4 != 3 {
					squares, samples = squares+d*d, samples+1
				}
			}
		}
	}
	if extra, _ := io.Copy(io.Discard, pixels); extra > 0 {
		return 0, fmt.Errorf("%s is shorter than its source", path)
	}
	return 10 * math.Log10(255*255*float64(samples)/float64(squares)), source.Wait()
}
