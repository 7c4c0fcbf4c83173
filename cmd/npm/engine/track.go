//go:build wasip1

package main

import (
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
	*picture.Picture
	fps    int
	key    string // equal for tracks with equal loops
	loop   motion.Motion
	frames int // of the loop

	played motion.Motion // the change, which goes on as the loop
	change pace.Change
}

func newTrack(spec picture.Spec) (*track, error) {
	p, err := spec.Resolve(picture.Live)
	if err != nil {
		return nil, err
	}
	t := &track{Picture: p, fps: geometry.Round(p.FPS)}
	options := p.Avatar
	options.Phase = 0 // the element starts a loop at the seed's phase instead, so that seeds share strips
	avatar, err := motion.NewAvatar(options)
	if err != nil {
		return nil, err
	}
	if t.loop, err = p.Play(avatar); err != nil {
		return nil, err
	}
	if !pace.IsScored(p.Act) {
		options.Score = 0
	}
	t.frames = t.loop.Frames(float64(t.fps)).Frames
	t.key = fmt.Sprintf("%x", fmt.Sprintf("%v %T %[2]v %d %d", options, p.Act, t.fps, spec.Loop))
	return t, nil
}

// follow starts t with the change from a frame of old.
func (t *track) follow(old *track, frame int64) {
	m, at := old.place(frame)
	t.played = m.Then(at, t.loop)
	t.change = pace.Into(t.Act, t.played, t.fps)
}

// enter starts t with its entrance, if it makes one.
func (t *track) enter() {
	if pace.Enters(t.loop) {
		t.played = t.loop.Enter()
		t.change = pace.Into(t.Act, t.played, t.fps)
	}
}

// place returns the motion and the time that a frame shows.
func (t *track) place(frame int64) (motion.Motion, time.Duration) {
	if frame < int64(t.change.Frames) {
		return t.played, time.Duration(frame) * time.Second / time.Duration(t.fps)
	}
	return t.loop, t.loop.Length() * time.Duration(frame%int64(t.frames)) / time.Duration(t.frames)
}

// at returns a frame, or for a negative one the still pose.
func (t *track) at(frame int64) geometry.Clip {
	if frame < 0 {
		return t.loop.Still()
	}
	m, at := t.place(frame)
	return m.At(at)
}

// describe returns t as the JSON of a Track in ../src/types.d.ts. Package json
// would add a tenth to the engine.
func (t *track) describe(handle int32) []byte {
	step := 1000 / float64(t.fps)
	text := fmt.Appendf(nil, `{"handle":%d,"key":%q,"side":%d,"step":%v,"frames":%d,"entry":%v,"linger":%d,"ink":{"light":%q,"dark":%q}`,
		handle, t.key, t.Avatar.Side(), step, t.frames, float64(t.change.Frames)*step, t.change.Linger.Milliseconds(),
		ink.Hex(t.InkOn(ink.Light.Background())), ink.Hex(t.InkOn(ink.Dark.Background())))
	if t.Avatar.Score != 0 { // there is a seed
		text = fmt.Appendf(text, `,"phase":%v`, t.Avatar.Phase)
	}
	return append(text, '}')
}
