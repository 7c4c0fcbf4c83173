// Package player plays a film on a terminal, two pixels to a character cell.
// Unlike image escapes, cells work in every terminal and through multiplexers.
package player

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/buddy-avatar/buddy/raster"
)

const (
	// The alternate screen, with no cursor and no wrapping, and back.
	enterScreen = "\x1b[?1049h\x1b[?25l\x1b[?7l"
	leaveScreen = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
	clearScreen = "\x1b[2J"

	hint     = "q quits"
	quitKeys = "qQ\x03\x04\x1a\x1c" // and Ctrl with C, D, Z or backslash
	escape   = "\x1b"
)

// A Source returns the film to show where there is room for a square of so many pixels.
type Source func(room int) (*raster.Film, error)

// Play shows a film on the terminal out until ctx ends or a key on in asks it
// to, and leaves the terminal as it was. A still is printed in place instead.
func Play(ctx context.Context, in, out *os.File, source Source) error {
	s := &screen{depth: depthOfTerminal(), source: source}
	if err := s.resize(windowOf(out)); err != nil {
		return err
	}
	if s.film.Frames == 1 || isDumb() {
		_, err := out.Write(s.appendStill(nil))
		return err
	}

	ctx, quit := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGQUIT)
	defer quit()
	// Raw keys neither echo into the picture nor suspend us with the screen taken.
	if cooked, err := term.MakeRaw(int(in.Fd())); err == nil {
		defer func() { _ = term.Restore(int(in.Fd()), cooked) }() // it fails only if the terminal is gone
		go func() {
			awaitQuitKey(in)
			quit()
		}()
	}
	fmt.Fprint(out, enterScreen)
	defer fmt.Fprint(out, leaveScreen)
	return s.loop(ctx, out)
}

func awaitQuitKey(in io.Reader) {
	for keys := make([]byte, 64); ; {
		// Arrow keys start with an escape too, but it does not come alone.
		if n, err := in.Read(keys); err != nil || bytes.ContainsAny(keys[:n], quitKeys) || string(keys[:n]) == escape {
			return
		}
	}
}

// windowOf returns a terminal's columns and lines. A serial line does not know them.
func windowOf(terminal *os.File) image.Point {
	if columns, lines, err := term.GetSize(int(terminal.Fd())); err == nil && columns > 0 && lines > 0 {
		return image.Pt(columns, lines)
	}
	return image.Pt(80, 24)
}

// A screen is a film laid out for a window, and what is showing of it.
type screen struct {
	depth  depth
	source Source

	window  image.Point
	film    *raster.Film
	painter *raster.Painter
	shown   [][]byte // each line of cells; nil until the first frame
}

func (s *screen) resize(window image.Point) error {
	film, err := s.source(min(window.X, 2*(window.Y-1))) // a line is kept for the hint
	if err != nil {
		return err
	}
	own := *film
	if s.depth == noColor {
		own.Background = color.NRGBA{} // or all would be one block
	}
	s.window, s.film, s.painter, s.shown = window, &own, raster.NewPainter(&own), nil
	return nil
}

// loop takes each frame's number from the clock, so a slow terminal skips frames
// and keeps the tempo.
func (s *screen) loop(ctx context.Context, out *os.File) error {
	start, interval := time.Now(), s.film.Length/time.Duration(s.film.Frames)
	tick := time.NewTicker(interval)
	defer tick.Stop()
	for text := []byte(nil); ; {
		if window := windowOf(out); window != s.window {
			if err := s.resize(window); err != nil {
				return err
			}
		}
		text = s.appendFrame(text[:0], int(time.Since(start)/interval)%s.film.Frames)
		if _, err := out.Write(text); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-tick.C:
		}
	}
}

// appendFrame appends what turns the screen into a frame: the lines that differ.
func (s *screen) appendFrame(dst []byte, frame int) []byte {
	lines := (s.film.Height + 1) / 2
	left, top := max(s.window.X-s.film.Width, 0)/2, max(s.window.Y-1-lines, 0)/2
	if s.shown == nil {
		s.shown = make([][]byte, lines)
		dst = append(appendMove(append(dst, clearScreen...), max(s.window.X-len(hint), 0)/2, top+lines), hint...)
	}
	m := s.painter.Paint(frame)
	var cells []byte
	for line, shown := range s.shown {
		if cells = s.depth.appendRow(cells[:0], m, 2*line); !bytes.Equal(cells, shown) {
			dst = append(appendMove(dst, left, top+line), cells...)
			s.shown[line] = append(shown[:0], cells...)
		}
	}
	return dst
}

func (s *screen) appendStill(dst []byte) []byte {
	m := s.painter.Paint(0)
	for y := 0; y < s.film.Height; y += 2 {
		dst = append(s.depth.appendRow(dst, m, y), '\n')
	}
	return dst
}

func appendMove(dst []byte, column, line int) []byte {
	return fmt.Appendf(dst, "\x1b[%d;%dH", line+1, column+1)
}
