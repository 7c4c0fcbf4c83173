package frames

import (
	"fmt"
	"math"
	"time"
)

// A Clock is how a format times its frames: each has a delay of 16 bits.
type Clock struct {
	Format  string // with its article
	Tick    time.Duration
	MaxRate int // frames a second
}

// Ticks returns the sum of f's delays, or an error if a frame would be too
// short or too long.
func (c Clock) Ticks(f *Film) (int64, error) {
	ticks, frames := TicksIn(f.Length, c.Tick), int64(f.Frames)
	minDelay := int64(time.Second/c.Tick) / int64(c.MaxRate)
	switch {
	case frames == 1: // it stays for ever
		ticks = min(ticks, math.MaxUint16)
	// Rounding the number of frames may have added half of one.
	case ticks < frames*minDelay-minDelay/2:
		return 0, fmt.Errorf("%d frames in %v are too fast for %s (want at most %d a second)", frames, f.Length, c.Format, c.MaxRate)
	case ticks > frames*math.MaxUint16:
		return 0, fmt.Errorf("%d frames in %v are too slow for %s (want one at least every %d s)", frames, f.Length, c.Format, math.MaxUint16*c.Tick/time.Second)
	}
	return max(ticks, frames*minDelay), nil
}

// TicksIn returns d in whole ticks.
func TicksIn(d, tick time.Duration) int64 { return int64(d.Round(tick) / tick) }

// Delay returns a frame's part of a loop's ticks. Carrying the remainder makes
// the parts add up at any frame rate.
func Delay(ticks int64, frame, frames int) int64 {
	return ticks*int64(frame+1)/int64(frames) - ticks*int64(frame)/int64(frames)
}
