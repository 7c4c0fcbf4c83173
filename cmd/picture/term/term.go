// Package term draws an avatar in a terminal, two pixels to a character cell.
// Unlike image escapes, cells work in every terminal and through multiplexers.
//
// [Play] takes over the screen. An [Avatar] gives each frame as text, for a
// program that has a screen of its own, such as one made with Bubble Tea.
package term

import (
	"image/color"
	"time"

	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/raster"
)

// An Avatar is a picture's frames as text: a column for each pixel of its side,
// and half as many lines. It is not safe for concurrent use.
type Avatar struct {
	depth   Depth
	film    *raster.Film
	painter *raster.Painter
}

// New returns the avatar that spec describes, in as many colours as depth allows.
func New(spec picture.Spec, depth Depth) (*Avatar, error) {
	p, err := spec.Resolve(picture.Live)
	if err != nil {
		return nil, err
	}
	films, err := p.Films()
	if err != nil {
		return nil, err
	}
	film := *films[0]
	if depth == NoColor {
		film.Background = color.NRGBA{} // or all would be one block
	}
	return &Avatar{depth: depth, film: &film, painter: raster.NewPainter(&film)}, nil
}

// Interval returns the time between frames, or 0 if nothing moves.
func (a *Avatar) Interval() time.Duration {
	if a.film.Frames == 1 {
		return 0
	}
	return a.film.Length / time.Duration(a.film.Frames)
}

// Frame returns what shows at time t since the start, as lines with a newline
// between them. Each line starts and ends in the terminal's own colours.
func (a *Avatar) Frame(t time.Duration) string {
	var text []byte
	m := a.painter.Paint(a.frameAt(t))
	for y := 0; y < a.film.Height; y += 2 {
		text = append(a.depth.appendRow(text, m, y), '\n')
	}
	return string(text[:len(text)-1])
}

func (a *Avatar) frameAt(t time.Duration) int {
	if a.Interval() == 0 {
		return 0
	}
	frame := int(max(t, 0) / a.Interval())
	if a.film.Once {
		return min(frame, a.film.Frames-1)
	}
	return frame % a.film.Frames
}
