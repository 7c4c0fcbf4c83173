//go:build wasip1

package main

import (
	"cmp"
	"fmt"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/sprite/pace"
	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

// A track is an act as the element plays it: the change into it, and then its
// loop, in the same frames as its sprites.
type track struct {
	picture *picture.Picture
	act     motion.Act // a character may play another in place of the picture's
	fps     int
	key     string // equal for tracks with equal loops
	loop    motion.Motion
	frames  int // of the loop
	once    bool

	played motion.Motion // the change, which goes on as the loop
	change pace.Change
}

func newTrack(spec picture.Spec) (*track, error) {
	p, err := spec.Resolve(picture.Live)
	if err != nil {
		return nil, err
	}
	t := &track{picture: p, act: p.Avatar.Library.StandIn(p.Act), fps: geometry.Round(p.FPS), once: spec.Loop == picture.PlayOnce}
	options := p.Avatar
	options.Phase = 0 // the element starts a loop at the seed's phase instead, so that seeds share strips
	if !pace.IsScored(t.act) {
		options.Score = 0
	}
	avatar, err := motion.NewAvatar(options)
	if err != nil {
		return nil, err
	}
	if t.loop, err = p.Play(avatar); err != nil {
		return nil, err
	}
	t.frames = t.loop.Frames(float64(t.fps)).Frames

	// Bodies and libraries last for good, and so are known by their addresses. A style
	// is a copy of the character's, less its fill if an ink was asked for.
	options.Style = nil
	hasInk := spec.Character != nil && (spec.Color != nil || spec.ProjectColor != nil)
	t.key = fmt.Sprintf("%v %t %T %[3]v %d %t", options, hasInk, p.Act, t.fps, t.once)
	return t, nil
}

// follow starts t with the change from a frame of old. To another body it cuts.
func (t *track) follow(old *track, frame int64, in motion.Inputs) {
	if t.picture.Avatar.Body != old.picture.Avatar.Body {
		return
	}
	m, at := old.place(frame)
	t.startWith(m.With(in).Then(at, t.loop))
}

// enter starts t with its entrance, if it makes one.
func (t *track) enter() {
	if pace.Enters(t.loop) {
		t.startWith(t.loop.Enter())
	}
}

func (t *track) startWith(change motion.Motion) {
	t.played, t.change = change, pace.Into(t.act, change, t.fps)
}

// place returns the motion and the time that a frame shows.
func (t *track) place(frame int64) (motion.Motion, time.Duration) {
	if frame < int64(t.change.Frames) {
		return t.played, time.Duration(frame) * time.Second / time.Duration(t.fps)
	}
	if t.once { // the last frame is the resting pose
		return t.loop, t.loop.Length() * time.Duration(frame) / time.Duration(max(t.frames-1, 1))
	}
	return t.loop, t.loop.Length() * time.Duration(frame%int64(t.frames)) / time.Duration(t.frames)
}

// draw draws a frame, or for a negative one the still pose.
func (t *track) draw(dst *geometry.Scene, frame int64, in motion.Inputs) {
	if frame < 0 {
		t.loop.With(in).Still().Draw(dst, 0)
		return
	}
	m, at := t.place(frame)
	m.With(in).Draw(dst, at)
}

// describe returns t as the JSON of a Track in ../src/types.d.ts. Package json
// would add a tenth to the engine.
func (t *track) describe(handle int32) []byte {
	p, step := t.picture, 1000/float64(t.fps)
	text := fmt.Appendf(nil, `{"handle":%d,"key":"%x","side":%d,"radius":%v,"step":%v,"frames":%d,"once":%t,"entry":%v,"linger":%d,"ink":{"light":%q,"dark":%q}`,
		handle, t.key, p.Avatar.Side(), cmp.Or(p.Avatar.Body, geometry.Blob()).HalfSide(), step, t.frames, t.once, float64(t.change.Frames)*step, t.change.Linger.Milliseconds(),
		ink.Hex(p.InkOn(ink.Light.Background())), ink.Hex(p.InkOn(ink.Dark.Background())))
	if p.Avatar.Score != 0 { // there is a seed
		text = fmt.Appendf(text, `,"phase":%v`, p.Avatar.Phase)
	}
	return append(text, '}')
}
