package sprite

import (
	"slices"
	"strings"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/sprite/pace"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

// moodPrefix tells a mood from the state of the same name. A character's own motions count as moods.
const moodPrefix = "mood-"

func actName(act motion.Act) string {
	if isState(act) {
		return act.String()
	}
	return moodPrefix + strings.ToLower(act.String())
}

func isState(act motion.Act) bool {
	_, ok := act.(motion.State)
	return ok
}

// parseAct is the inverse of actName. It returns nil for an unknown name.
func (s Set) parseAct(name string) motion.Act {
	for _, act := range slices.Concat(states(), s.moods()) {
		if actName(act) == name {
			return act
		}
	}
	return nil
}

func states() []motion.Act { return asActs(motion.States()) }

// moods returns every act of s that is not a state.
func (s Set) moods() []motion.Act { return slices.Concat(asActs(motion.Moods()), s.ownMotions()) }

// ownMotions leaves out those that are played in place of a mood, and so go by that mood.
func (s Set) ownMotions() []motion.Act {
	if s.Character == nil {
		return nil
	}
	return slices.DeleteFunc(asActs(s.Character.Library.Motions), func(act motion.Act) bool {
		_, err := motion.ParseMood(act.String())
		return err == nil
	})
}

func asActs[T motion.Act](values []T) (acts []motion.Act) {
	for _, v := range values {
		acts = append(acts, v)
	}
	return acts
}

// standIn returns what s plays for an act.
func (s Set) standIn(act motion.Act) motion.Act {
	if s.Character == nil {
		return act
	}
	return s.Character.Library.StandIn(act)
}

func (s Set) isScored(act motion.Act) bool { return pace.IsScored(s.standIn(act)) }

// hasColours reports whether f may be drawn in more than the ink.
func (f File) hasColours() bool {
	s := f.set
	if c := s.Character; c != nil && (s.Shape == motion.OwnShape || c.hasFill() && !s.Inked || c.Style.Face.Color.A > 0) {
		return true
	}
	hasColouredProps := func(act motion.Act) bool {
		n, _ := s.standIn(act).(*motion.Animation)
		if mood, ok := s.standIn(act).(motion.Mood); ok {
			n = mood.Animation()
		}
		return n != nil && slices.ContainsFunc(n.Props, func(p motion.Prop) bool { return len(p.Color) > 0 })
	}
	return s.isScored(f.act) || hasColouredProps(f.act) || hasColouredProps(f.from)
}

// play returns an act as the set has it.
func (s Set) play(a *motion.Avatar, act motion.Act) motion.Motion {
	if s.Once {
		return a.Play(act).Once()
	}
	return a.Play(act)
}

// change returns the frames that stand in for the first ones of to's loop when
// it follows from. A nil from is the empty canvas.
func (s Set) change(a *motion.Avatar, from, to motion.Act) (geometry.Clip, pace.Change) {
	m := s.play(a, to)
	if from == nil {
		m = m.Enter()
	} else {
		old, at := s.play(a, from), time.Duration(0) // no ribbon is alive at time 0
		if s.Once {
			at = old.Length()
		}
		m = old.Then(at, m)
	}
	c, step := pace.Into(s.standIn(to), m, s.FPS), time.Second/time.Duration(s.FPS)
	return geometry.Clip{
		Side: m.At(0).Side, Frames: c.Frames, Length: time.Duration(c.Frames) * step,
		Draw: func(dst *geometry.Scene, frame int) { m.Draw(dst, time.Duration(frame)*step) },
	}, c
}

// stills returns the still poses of acts as the frames of one clip.
func stills(a *motion.Avatar, acts []motion.Act) geometry.Clip {
	clip := a.Play(acts[0]).Still()
	clip.Frames = len(acts)
	clip.Draw = func(dst *geometry.Scene, frame int) { a.Play(acts[frame]).Still().Draw(dst, 0) }
	return clip
}
