package render

import (
	"errors"

	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
)

// screen stands for a format where the caller shows the frames itself.
var screen = &Format{Name: "terminal", fps: 30}

// OnScreen is [New] for an avatar that is shown and not written. The function it
// returns gives the avatar's film, made smaller if need be to fit a square.
func OnScreen(settings []Setting) (func(room int) (*raster.Film, error), error) {
	for _, name := range []string{"format", "preset", "atlas", "sheet", "sizes", "max-bytes"} {
		if named(settings, name) >= 0 {
			return nil, errors.New(name + " needs a file to write (add -o FILE)")
		}
	}
	p := &Picture{options: defaultOptions()}
	p.format = screen
	if err := p.settle(settings, outlines{}); err != nil {
		return nil, err
	}
	return func(room int) (*raster.Film, error) {
		return p.filmAt(max(min(p.sides()[0], room, motion.MaxSize), motion.MinSize))
	}, nil
}
