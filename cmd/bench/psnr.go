//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
)

// A player writes an animation's raw RGBA pixels, 50 frames a second.
type player func(io.Writer) error

// output returns the player that is a command's standard output.
func output(cmd *exec.Cmd) player {
	return func(w io.Writer) error {
		again := exec.Command(cmd.Path, cmd.Args[1:]...) // a command runs only once
		again.Stdout = w
		_, err := measure(again)
		return err
	}
}

// playPNGs plays a folder of frames.
func playPNGs(dir string) player { return playWithFFmpeg(filepath.Join(dir, "%04d.png")) }

// playWithFFmpeg plays each frame of a file once.
func playWithFFmpeg(path string) player {
	return output(exec.Command("ffmpeg", "-v", "error", "-i", path, "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba", "-"))
}

// playGIF plays an opaque GIF.
func playGIF(path string) player {
	return func(w io.Writer) error {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		g, err := gif.DecodeAll(bytes.NewReader(data))
		if err != nil {
			return err
		}
		screen := image.NewRGBA(image.Rect(0, 0, g.Config.Width, g.Config.Height))
		for i, frame := range g.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
			for range max(g.Delay[i]/2, 1) { // an encoder may have merged equal frames
				if _, err := w.Write(screen.Pix); err != nil {
					return err
				}
			}
		}
		return nil
	}
}

// start returns what p writes. Its error comes from Read.
func (p player) start() io.ReadCloser {
	r, w := io.Pipe()
	go func() { w.CloseWithError(p(w)) }()
	return r
}

// eachDifference passes the pixels in which two animations differ, and returns how
// many pixels there are. Colour under zero alpha does not count.
func eachDifference(got, want player, visit func(got, want []byte)) (pixels int, _ error) {
	gotPixels, wantPixels := got.start(), want.start()
	defer gotPixels.Close()
	defer wantPixels.Close()
	for a, b := make([]byte, 1<<16), make([]byte, 1<<16); ; {
		n, gotErr := io.ReadFull(gotPixels, a)
		m, wantErr := io.ReadFull(wantPixels, b)
		ended := errors.Is(gotErr, io.EOF) && errors.Is(wantErr, io.EOF)
		switch {
		case ended && pixels > 0:
			return pixels, nil
		case n != m || n == 0:
			return 0, fmt.Errorf("the animation is not as long as its source (%w)", errors.Join(gotErr, wantErr))
		}
		for i := 0; i < n; i += 4 {
			if [4]byte(a[i:]) != [4]byte(b[i:]) && a[i+3]|b[i+3] != 0 {
				visit(a[i:i+4], b[i:i+4])
			}
		}
		pixels += n / 4
	}
}

// psnr returns an animation's peak signal-to-noise ratio on a page, over the red,
// green and blue of all its frames.
func psnr(got, want player, page color.NRGBA) (float64, error) {
	squares := 0.0
	pixels, err := eachDifference(got, want, func(got, want []byte) {
		for c, behind := range [3]uint8{page.R, page.G, page.B} {
			shown := func(p []byte) float64 { return math.Round((float64(p[c]) - float64(behind)) * float64(p[3]) / 0xff) }
			d := shown(got) - shown(want)
			squares += d * d
		}
	})
	return 10 * math.Log10(255*255*float64(3*pixels)/squares), err
}

// gifPSNR is [psnr] for an opaque GIF, which hides the page.
func gifPSNR(path string, source player) (float64, error) {
	return psnr(playGIF(path), source, color.NRGBA{})
}
