package raster

import (
	"fmt"
	"math"
	"time"
)

// A clock is how a format times its frames: each has a delay of 16 bits.
type clock struct {
	format  string // with its article
	tick    time.Duration
	maxRate int
}

// loopTicks returns the sum of f's delays, or an error if a frame would be too
// short or too long.
func (c clock) loopTicks(f *Film) (int64, error) {
	ticks, frames := ticksIn(f.Length, c.tick), int64(f.Frames)
	minDelay := int64(time.Second/c.tick) / int64(c.maxRate)
	switch {
	// Rounding the number of frames may have added half of one.
	case frames > 1 && ticks < frames*minDelay-minDelay/2:
		return 0, fmt.Errorf("raster: %d frames in %v are too fast for %s (want at most %d a second)", frames, f.Length, c.format, c.maxRate)
	case ticks > frames*math.MaxUint16:
		return 0, fmt.Errorf("raster: %d frames in %v are too slow for %s (want one at least every %d s)", frames, f.Length, c.format, math.MaxUint16*c.tick/time.Second)
	}
	return max(ticks, frames*minDelay), nil
}

func ticksIn(d, tick time.Duration) int64 { return int64(d.Round(tick) / tick) }

// delay returns a frame's part of a loop's ticks. Carrying the remainder makes
// the parts add up at any frame rate.
func delay(ticks int64, frame, frames int) int64 {
	return ticks*int64(frame+1)/int64(frames) - ticks*int64(frame)/int64(frames)
}
