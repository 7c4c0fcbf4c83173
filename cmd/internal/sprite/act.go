package sprite

import (
	"slices"
	"strings"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

// actName tells a mood from the state of the same name, as a timeline does.
func actName(act motion.Act) string {
	if _, isMood := act.(motion.Mood); isMood {
		return "mood-" + strings.ToLower(act.String())
	}
	return act.String()
}

func parseAct(name string) (motion.Act, error) {
	if mood, isMood := strings.CutPrefix(name, "mood-"); isMood {
		return motion.ParseMood(mood)
	}
	return motion.ParseState(name)
}

// isScored reports whether an act has ribbons and depends on the score. The
// sprites of all others are shared between seeds.
func isScored(act motion.Act) bool { return act == motion.Working || act == motion.Done }

// isCalm reports whether an act is a face that blinks and otherwise only drifts.
func isCalm(act motion.Act) bool { return act == motion.Idle || act == motion.Waiting }

// hasColouredProps reports whether an act is a mood that draws in more than the ink.
func hasColouredProps(act motion.Act) bool {
	mood, isMood := act.(motion.Mood)
	return isMood && slices.ContainsFunc(mood.Animation().Props, func(p motion.Prop) bool { return len(p.Color) > 0 })
}

const (
	// Avatars that change together would go on to blink together. So a change
	// into a calm act runs on until settled, when its opening blink or glance is
	// over and a halt cannot be seen. Each then lingers for its share of linger.
	settled = 800 * time.Millisecond
	linger  = 2400 * time.Millisecond

	// A change is drawn from one pose and played from any. Dissolving into it
	// hides the difference, which is greatest after the fast acts.
	fastDissolve = 130 * time.Millisecond
	calmDissolve = 100 * time.Millisecond
)

// change returns the frames that stand in for the first ones of to's loop when
// it follows from. A nil from is the empty canvas.
func (s Set) change(a *motion.Avatar, from, to motion.Act) geometry.Clip {
	loop, fps := s.play(a, to), s.FPS
	m := loop.Enter()
	if from != nil {
		m = a.Play(from).Then(0, loop) // no ribbon is alive at time 0
	}
	length, step := m.Length(), time.Second/time.Duration(fps)
	if isCalm(to) {
		length = max(length, settled)
	}
	frames := max(geometry.Round(length.Seconds()*float64(fps)), 1)
	return geometry.Clip{
		Side: m.At(0).Side, Frames: frames, Length: time.Duration(frames) * step,
		Draw: func(dst *geometry.Scene, frame int) { m.Draw(dst, time.Duration(frame)*step) },
	}
}

// stills returns the still poses of acts as the frames of one clip.
func stills(a *motion.Avatar, acts []motion.Act) geometry.Clip {
	clip := a.Play(acts[0]).Still()
	clip.Frames = len(acts)
	clip.Draw = func(dst *geometry.Scene, frame int) { a.Play(acts[frame]).Still().Draw(dst, 0) }
	return clip
}

func states() (acts []motion.Act) {
	for _, state := range motion.States() {
		acts = append(acts, state)
	}
	return acts
}
