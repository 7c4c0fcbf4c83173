package term

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/motion"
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

// Play shows an avatar on the terminal out, made smaller if need be to fit, until
// ctx ends or a key on in asks it to, and leaves the terminal as it was. A still is
// printed in place instead.
func Play(ctx context.Context, in, out *os.File, spec picture.Spec) error {
	s, err := newScreen(spec, DepthFromEnv(), windowOf(out))
	if err != nil {
		return err
	}
	if s.Interval() == 0 || isDumb() {
		_, err := fmt.Fprintln(out, s.Frame(0))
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

// A screen is an avatar laid out for a window, and what is showing of it.
type screen struct {
	*Avatar
	spec   picture.Spec
	side   int // that was asked for
	window image.Point
	shown  []string // each line of cells; nil until the first frame
}

func newScreen(spec picture.Spec, depth Depth, window image.Point) (*screen, error) {
	p, err := spec.Resolve(picture.Live)
	if err != nil {
		return nil, err
	}
	s := &screen{spec: spec, side: p.Avatar.Side()}
	return s, s.resize(window, depth)
}

func (s *screen) resize(window image.Point, depth Depth) (err error) {
	room := min(window.X, 2*(window.Y-1)) // a line is kept for the hint
	s.spec.Size, s.spec.Scale = max(min(s.side, room, motion.MaxSize), motion.MinSize), 1
	s.window, s.shown = window, nil
	s.Avatar, err = New(s.spec, depth)
	return err
}

// loop takes each frame from the clock, so a slow terminal skips frames and keeps the tempo.
func (s *screen) loop(ctx context.Context, out *os.File) error {
	start, tick := time.Now(), time.NewTicker(s.Interval())
	defer tick.Stop()
	for text := []byte(nil); ; {
		if window := windowOf(out); window != s.window {
			if err := s.resize(window, s.depth); err != nil {
				return err
			}
		}
		text = s.appendChanges(text[:0], time.Since(start))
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

// appendChanges appends what turns the screen into the frame at t: the lines that differ.
func (s *screen) appendChanges(dst []byte, t time.Duration) []byte {
	lines := strings.Split(s.Frame(t), "\n")
	left, top := max(s.window.X-s.film.Width, 0)/2, max(s.window.Y-1-len(lines), 0)/2
	if s.shown == nil {
		dst = append(appendMove(append(dst, clearScreen...), max(s.window.X-len(hint), 0)/2, top+len(lines)), hint...)
	}
	for i, line := range lines {
		if s.shown == nil || line != s.shown[i] {
			dst = append(appendMove(dst, left, top+i), line...)
		}
	}
	s.shown = lines
	return dst
}

func appendMove(dst []byte, column, line int) []byte {
	return fmt.Appendf(dst, "\x1b[%d;%dH", line+1, column+1)
}
