// Package pace says how the widget plays acts, for both of its sources of frames.
// It is apart from package sprite so that the engine in the browser stays small.
package pace

import (
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

// Avatars that change together would go on to blink together. So a change into a
// calm act runs on until settled, when its opening blink or glance is over and a
// halt cannot be seen. Each then lingers for its share of linger.
const (
	settled = 800 * time.Millisecond
	linger  = 2400 * time.Millisecond
)

// A Change stands in for the first frames of a loop.
type Change struct {
	Frames int
	// Linger, times its phase, is how long an avatar halts before going on.
	Linger time.Duration
}

// Into returns how change, which leads into an act, is played.
func Into(act motion.Act, change motion.Motion, fps int) Change {
	var c Change
	length := change.Length()
	if act == motion.Idle || act == motion.Waiting {
		length, c.Linger = max(length, settled), linger
	}
	c.Frames = max(geometry.Round(length.Seconds()*float64(fps)), 1)
	return c
}

// Enters reports whether a loop makes an entrance when it first shows. One that
// moves does not, since a list that entered it together would stay in unison.
func Enters(loop motion.Motion) bool { return loop.Length() == 0 && loop.Enter().Length() > 0 }

// IsScored reports whether an act depends on the score. The frames of all others
// are shared between seeds.
func IsScored(act motion.Act) bool { return act == motion.Working || act == motion.Done }
