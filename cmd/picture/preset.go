package picture

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

// A Preset is a destination and its limits. It fills in what a spec leaves open so
// that the picture fits, and never changes what the spec sets.
type Preset struct {
	name          string
	moving, still []string // the formats that it takes; the first is the default

	side int
	// scale draws the side from fewer logical pixels, with the bolder details
	// that suit the size at which the destination shows it.
	scale float64
	sides []int // all that it takes; nil is any

	// A limit of zero is none.
	maxBytes   int64
	emojiBytes int64 // for a side less than the default one
	maxFrames  int
	maxLength  time.Duration
	maxFPS     float64
	exactFPS   bool // it takes no lower rate either
	// fitTo is the length that a longer loop is given.
	fitTo time.Duration
	// decides has the traits of the options that it leaves no choice in.
	decides trait
	// defaults, if not nil, fills in further options that a spec leaves open.
	defaults func(*Spec)
}

// The presets. Their limits are from each service's documentation, with KB read as
// 1,000 bytes where it does not say.
var (
	Slack = &Preset{
		name: "slack", moving: []string{"gif"}, still: []string{"png", "gif"}, side: 128, scale: 4,
		maxBytes: 128_000 - 1, maxFrames: 50, fitTo: 3 * time.Second,
	}
	DiscordEmoji = &Preset{
		name: "discord-emoji", moving: []string{"gif", "webp"}, still: []string{"png", "gif", "webp"}, side: 128, scale: 4, sides: []int{128},
		maxBytes: 256 << 10,
	}
	DiscordSticker = &Preset{
		name: "discord-sticker", moving: []string{"png", "apng", "gif"}, still: []string{"png", "apng", "gif"}, side: 320, scale: 2, sides: []int{320},
		maxBytes: 512 << 10, maxLength: 5 * time.Second, fitTo: 4800 * time.Millisecond,
	}
	Telegram = &Preset{
		name: "telegram", moving: []string{"webm", "tgs"}, still: []string{"png", "webp", "webm"}, side: 512, scale: 2, sides: []int{512, 100},
		maxBytes: 256_000, emojiBytes: 64 << 10, maxLength: 3 * time.Second, maxFPS: 30, fitTo: 3 * time.Second,
	}
	Favicon = &Preset{
		name: "favicon", still: []string{"ico", "png", "svg"}, side: 32, scale: 1, sides: []int{16, 32, 48, appleSide, 192, 512},
		defaults: faviconDefaults,
	}
	// CodexPet is a folder of two files, pet.json and a sheet of nine motions, so see [Spec.ResolveFile].
	CodexPet = &Preset{
		name: "codex-pet", still: []string{"webp", "png"}, side: 192, scale: 2, sides: []int{192},
		decides: picksAct | picksPlayback | picksRate,
	}
)

// appleSide is that of the icon on an iPhone's home screen.
const appleSide = 180

// faviconDefaults make an icon fill its few pixels and face the viewer.
func faviconDefaults(s *Spec) {
	s.Padding = cmp.Or(s.Padding, new(0.0))
	s.Inputs.Gaze = cmp.Or(s.Inputs.Gaze, motion.LookAt(0, 0))
	if s.Size == appleSide && s.Background == nil { // iOS paints what is transparent black
		s.Background = s.Theme.Background()
	}
}

// Presets returns every preset.
func Presets() []*Preset {
	return []*Preset{Slack, DiscordEmoji, DiscordSticker, Telegram, Favicon, CodexPet}
}

// String returns the preset's name.
func (d *Preset) String() string { return d.name }

func (d *Preset) formats() []string { return slices.Concat(d.moving, d.still) }

// The four methods below take a nil preset for none.

func (d *Preset) plays(f *Format) bool { return d != nil && slices.Contains(d.moving, f.Name) }

func (d *Preset) defaultFormat() *Format {
	if d == nil {
		return nil
	}
	f, _ := named(Formats)(d.formats()[0]) // a test has checked the names
	return f
}

func (d *Preset) rate() float64 {
	if d == nil {
		return 0
	}
	return d.maxFPS
}

func (d *Preset) maxBytesAt(side int) int64 {
	switch {
	case d == nil:
		return 0
	case d.emojiBytes > 0 && side < d.side:
		return d.emojiBytes
	}
	return d.maxBytes
}

// takes returns the error for a picture that is past one of d's limits.
func (d *Preset) takes(limit string, args ...any) error {
	return fmt.Errorf("%s takes %s", d, fmt.Sprintf(limit, args...))
}

func (r *request) suitsPreset() error {
	switch d := r.spec.Preset; {
	case r.numbered():
		return d.takes("one file, not numbered frames")
	case r.pet() && r.name == "":
		return d.takes("a folder to write to, such as ~/.codex/pets/buddy")
	case r.pet() && (r.spec.Duration != 0 || r.spec.Background != nil && nrgba(r.spec.Background).A > 0):
		return d.takes("no duration and no background")
	case !slices.Contains(d.formats(), r.format.Name):
		return d.takes("%s, not %s", oneOf(slices.Compact(slices.Sorted(slices.Values(d.formats())))), r.format)
	}
	return nil
}

func (p *Picture) checkPreset() error {
	d := p.spec.Preset
	switch {
	case d == nil:
		return nil
	case p.moves() && d.moving == nil:
		return d.takes("no animation, since browsers do not play it reliably")
	case p.moves() && !d.plays(p.Format):
		return d.takes("an animation only as %s", oneOf(d.moving))
	case d.exactFPS && p.FPS != d.maxFPS:
		return d.takes("a %s at %v fps, not %v", p.Format, d.maxFPS, p.FPS)
	case d.maxFPS > 0 && p.FPS > d.maxFPS:
		return d.takes("at most %v fps, not %v", d.maxFPS, p.FPS)
	}
	for _, side := range p.sides {
		if d.sides != nil && !slices.Contains(d.sides, side) {
			return d.takes("a side of %s pixels, not %d", oneOf(textsOf(d.sides)), side)
		}
	}
	return nil
}

// loopForPreset returns m in the time and frames that the preset allows.
func (p *Picture) loopForPreset(m motion.Motion) (geometry.Clip, error) {
	s := &p.spec
	d, longest := s.Preset, s.Preset.fitTo
	if d.maxFrames > 0 && s.FPS != 0 {
		longest = min(longest, time.Duration(float64(d.maxFrames)/p.FPS*1000)*time.Millisecond)
	}
	if m.Length() > longest && s.Duration == 0 && s.Timeline == nil {
		m = m.Fit(longest)
	}
	length := m.Length()
	frames := int(p.FPS*length.Seconds() + 1e-6) // rounding up would pass the rate
	if d.maxFrames > 0 && s.FPS == 0 {
		frames = min(frames, d.maxFrames)
	}
	switch {
	case d.maxLength > 0 && length > d.maxLength:
		return geometry.Clip{}, d.takes("at most %v, not %v (set a shorter duration)", d.maxLength, length)
	case d.maxFrames > 0 && frames > d.maxFrames:
		return geometry.Clip{}, d.takes("at most %d frames, not %d (lower fps or duration)", d.maxFrames, frames)
	}
	return m.Loop(float64(frames) / max(length.Seconds(), 1e-3)), nil
}
