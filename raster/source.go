package raster

import (
	"github.com/buddy-avatar/buddy/raster/internal/frames"
	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// panelRun is how many equal pixels in a row of a backdrop make a flat colour.
const panelRun = 48

// source returns f as the encoders see it.
func (f *Film) source(o *Options) *frames.Film {
	return &frames.Film{
		Width: f.Width, Height: f.Height, Frames: f.Frames, Length: f.Length, Once: f.Once,
		Opaque: f.opaque(), Background: pixel.From(f.Background), Flat: f.flatColours, Progress: o.report,
		Painter: func() func(int) frames.Frame {
			p := NewPainter(f)
			return func(frame int) frames.Frame {
				m := p.Paint(frame)
				return frames.Frame{NRGBA: m, Damage: p.damage, Solids: p.solids}
			}
		},
	}
}

// flatColours lists the background, the inks, and the colours of the backdrop's panels.
func (f *Film) flatColours() []pixel.Pixel {
	flat := []pixel.Pixel{pixel.From(f.Background)}
	for _, cell := range f.Cells {
		flat = append(flat, pixel.Solid(cell.Ink))
	}
	for y := 0; f.Backdrop != nil && y < f.Height; y++ {
		for row := pixel.Row(f.Backdrop, f.Bounds(), y); len(row) > 0; {
			n := pixel.RunLength(row)
			if n >= panelRun {
				flat = append(flat, pixel.Load(row))
			}
			row = row[n*pixel.Size:]
		}
	}
	return flat
}
