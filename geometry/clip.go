package geometry

import "time"

// A Clip is a sequence of scenes, evenly spaced in time. A still picture is a
// clip of one frame.
type Clip struct {
	Side   int           // of every scene, in pixels
	Frames int           // at least 1
	Length time.Duration // of all the frames together
	Once   bool          // it plays once and stays on its last frame, instead of looping

	// Draw replaces the contents of dst with a frame, numbered from 0. Frames
	// may be drawn in any order and from any number of goroutines.
	Draw func(dst *Scene, frame int)
	// DrawHalfway, if not nil, draws the instant between a frame and the next. It
	// is for formats whose players show more frames than they were given.
	DrawHalfway func(dst *Scene, frame int)
}

// Scene returns a frame in memory of its own.
func (c Clip) Scene(frame int) *Scene {
	s := new(Scene)
	c.Draw(s, frame)
	return s
}
