package render

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

// A preset is a destination and its limits. A limit of zero is none.
type preset struct {
	name          string
	moving, still []string // the formats that it takes; the first is the default

	side int
	// scale draws the side from fewer logical pixels, with the bolder details
	// that suit the size at which the destination shows it.
	scale float64
	sides []int // all that it takes; nil is any

	maxBytes  int64
	maxFrames int
	maxLength time.Duration
	maxFPS    float64
	// fitTo is the length that a longer loop is given.
	fitTo time.Duration
}

// The limits are from each service's documentation, with KB read as 1,000 bytes.
var presets = []*preset{
	{
		name: "slack", moving: []string{"gif"}, still: []string{"png", "gif"}, side: 128, scale: 4,
		maxBytes: 128_000 - 1, maxFrames: 50, fitTo: 3 * time.Second,
	}, {
		name: "discord-emoji", moving: []string{"gif", "webp"}, still: []string{"png", "gif", "webp"}, side: 128, scale: 4, sides: []int{128},
		maxBytes: 256 << 10,
	}, {
		name: "discord-sticker", moving: []string{"png", "apng", "gif"}, still: []string{"png", "apng", "gif"}, side: 320, scale: 2, sides: []int{320},
		maxBytes: 512 << 10, maxLength: 5 * time.Second, fitTo: 4800 * time.Millisecond,
	}, {
		name: "telegram", moving: []string{"webm"}, still: []string{"png", "webp", "webm"}, side: 512, scale: 2, sides: []int{512, 100},
		maxBytes: 256_000, maxLength: 3 * time.Second, maxFPS: 30, fitTo: 3 * time.Second,
	}, {
		name: "favicon", still: []string{"ico", "png", "svg"}, side: 32, scale: 1, sides: []int{16, 32, 48},
	},
}

func (d *preset) String() string { return d.name }

func (d *preset) formats() []string { return slices.Concat(d.moving, d.still) }

// plays reports whether the destination, if there is one, takes animations in a format.
func (d *preset) plays(f *Format) bool { return d != nil && slices.Contains(d.moving, f.Name) }

// breach returns the error for a picture that is past one of d's limits.
func (d *preset) breach(limit string, args ...any) error {
	return fmt.Errorf("%s takes %s", d, fmt.Sprintf(limit, args...))
}

// decidedByPreset lists the options for which a picture's preset beats a manifest's defaults.
var decidedByPreset = []string{"size", "scale", "sizes", "background", "animate", "fps", "duration"}

func (p *Picture) suitsPreset() error {
	d := p.preset
	switch {
	case p.numbered():
		return d.breach("one file, not numbered frames")
	case !slices.Contains(d.formats(), p.format.Name):
		return d.breach("%s, not %s", oneOf(slices.Compact(slices.Sorted(slices.Values(d.formats())))), p.format)
	}
	return nil
}

// applyPreset fills in what the user left to the preset, and checks the rest
// against its limits.
func (p *Picture) applyPreset() error {
	d := p.preset
	if !p.Has("size") {
		if !p.Has("scale") {
			p.avatar.Scale = d.scale
		}
		p.avatar.Size = geometry.Round(float64(d.side) / p.avatar.Scale)
	}
	if !p.Has("fps") {
		p.fps = cmp.Or(d.maxFPS, p.fps)
	}
	switch {
	case p.moves() && d.moving == nil:
		return d.breach("no animation, since browsers do not play it reliably")
	case p.moves() && !d.plays(p.format):
		return d.breach("an animation only as %s", oneOf(d.moving))
	case d.maxFPS > 0 && p.fps > d.maxFPS:
		return d.breach("at most %v fps, not %v", d.maxFPS, p.fps)
	}
	for _, side := range p.sides() {
		if d.sides != nil && !slices.Contains(d.sides, side) {
			return d.breach("a side of %s pixels, not %d", oneOf(textsOf(d.sides)), side)
		}
	}
	return nil
}

// loopForPreset returns m in the time and frames that the preset allows. What the
// user has set, a timeline's lengths included, is never changed to fit.
func (p *Picture) loopForPreset(m motion.Motion) (geometry.Clip, error) {
	d, longest := p.preset, p.preset.fitTo
	if d.maxFrames > 0 && p.Has("fps") {
		longest = min(longest, time.Duration(float64(d.maxFrames)/p.fps*1000)*time.Millisecond)
	}
	if m.Length() > longest && !p.Has("duration") && p.timeline == nil {
		m = m.Fit(longest)
	}
	length := m.Length()
	frames := int(p.fps*length.Seconds() + 1e-6) // rounding up would pass the rate
	if d.maxFrames > 0 && !p.Has("fps") {
		frames = min(frames, d.maxFrames)
	}
	switch {
	case d.maxLength > 0 && length > d.maxLength:
		return geometry.Clip{}, d.breach("at most %v, not %v (set a shorter duration)", d.maxLength, length)
	case d.maxFrames > 0 && frames > d.maxFrames:
		return geometry.Clip{}, d.breach("at most %d frames, not %d (lower fps or duration)", d.maxFrames, frames)
	}
	return m.Loop(float64(frames) / max(length.Seconds(), 1e-3)), nil
}
