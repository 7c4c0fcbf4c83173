package web

import (
	"fmt"
	"time"
)

// What one request may ask for. The largest real use is done as a GIF of 512
// pixels, which is 81 million.
const (
	maxSide        = 2048 // device pixels
	maxMovingSide  = 1024 // an encoder holds several frames
	maxFrames      = 3000
	maxPixelFrames = 128_000_000
	maxPoints      = 64_000_000 // of a character, in all frames
	maxHeldPoints  = 4_000_000  // where the encoder keeps them all, at up to 100 bytes each
	maxSteps       = 100        // of a timeline, whose changes are all posed before any is drawn
	maxBodyBytes   = 16 << 20
	maxQueryBytes  = 16 << 10 // fits the longest label, percent-encoded
)

var errTooLarge = badRequest(fmt.Errorf("the picture is too large for the server (at most %d MiB: lower size, scale or fps)", maxBodyBytes>>20))

// What all requests together may hold.
const (
	maxPlanQueue    = 4096
	maxLightRenders = 4
	maxLightQueue   = 1024
	maxHeavyQueue   = 16 // of up to a few seconds each
	// maxSendingBytes bounds the answers that slow readers keep alive. Past it
	// no large one is drawn. The rest fit a socket's buffer.
	maxSendingBytes = 32 << 20
	largeBytes      = 64 << 10
)

// maxWait is for a turn to be drawn. It leaves time to draw and send within the
// minute that servers and proxies commonly allow.
const maxWait = 30 * time.Second

// A cost is the size of a render.
type cost struct {
	side, frames int
	vector       bool // it has no pixels, and only more points at a larger side
	points       int  // in a frame; see framePoints
	holdsPoints  bool // as the encoders of animated SVG and Lottie do
	slow         bool // the best PNG compression takes ten times as long
}

// pointShare returns the share of the allowed points that c takes.
func (c cost) pointShare() float64 {
	limit := maxPoints
	if c.holdsPoints {
		limit = maxHeldPoints
	}
	return float64(c.points) * float64(c.frames) / float64(limit)
}

func (c cost) pixelFrames() int64 { return int64(c.side) * int64(c.side) * int64(c.frames) }

func (c cost) check() error {
	switch {
	case c.frames > maxFrames:
		return fmt.Errorf("%d frames are too many for the server (at most %d: shorten the loop or lower fps)", c.frames, maxFrames)
	case c.pointShare() > 1:
		return fmt.Errorf("%d frames of this character are too many for the server (at most %d at this size and format: lower size or fps)",
			c.frames, int(float64(c.frames)/c.pointShare()))
	case c.vector:
		return nil
	case c.side > maxSide:
		return fmt.Errorf("%d pixels a side are too many for the server (at most %d: lower size or scale, or ask for SVG)", c.side, maxSide)
	case c.side > maxMovingSide && c.frames > 1:
		return fmt.Errorf("%d pixels a side are too many for an animation from the server (at most %d: lower size or scale)", c.side, maxMovingSide)
	case c.pixelFrames() > maxPixelFrames:
		return fmt.Errorf("%d frames of %dx%[2]d pixels are too many for the server (at most %d pixels in all: lower size, scale or fps)",
			c.frames, c.side, maxPixelFrames)
	}
	return nil
}

// isHeavy is false for all that a widget asks for by default, unless its character is very detailed.
func (c cost) isHeavy() bool {
	if c.pointShare() > 0.125 || c.slow && c.pixelFrames() > 1<<21 {
		return true
	}
	if c.vector {
		return c.frames > 800 || c.side*c.frames > 1<<21
	}
	return c.side > 512 || c.side > 288 && c.frames > 1 || c.frames > 800 || c.pixelFrames() > 1<<24
}
