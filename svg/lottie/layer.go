package lottie

import (
	"image/color"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/svg/internal/track"
)

// inkSlot names the ink's slot, and the fills that use it.
const inkSlot = "ink"

const openGroup = `{"ty":"gr","it":[`

// layer writes a track: its paths, and one fill for them all.
func (t *text) layer(s segment, each *track.Track) {
	from, to := each.Span()
	if to == float64(s.Clip.Frames) {
		to = float64(s.frames + 1)
	}
	t.openLayer(s.Name, float64(s.start)+from, float64(s.start)+to, each.Unit)
	if each.Kind == geometry.RadialPaint {
		t.radial(s, each)
	} else {
		t.paths(s, each.Runs)
		t.fill(s, &each.Paint)
	}
	t.closeLayer()
}

// radial writes a track whose gradient may be an ellipse. Lottie's are circles, so
// it is flattened by a transform, which two more undo for the paths.
func (t *text) radial(s segment, each *track.Track) {
	angle := func(sign float64) func() {
		return t.scalar(s, each.Angle, func(v []float64) { t.number(sign*v[0], 1) })
	}
	flatten := func(i int) func() {
		return t.property(s, each.Aspect, func(v []float64) {
			t.put("100,")
			t.number(100*v[i], 3)
		})
	}
	centre := t.property(s, each.From, t.point)
	t.put(openGroup + openGroup + openGroup)
	t.paths(s, each.Runs)
	t.closeGroup(transform{anchor: centre, rotation: angle(-1)})
	t.put(",")
	t.closeGroup(transform{scale: flatten(1)})
	t.put(",")
	t.fill(s, &each.Paint)
	t.closeGroup(transform{position: centre, rotation: angle(1), scale: flatten(0)})
	t.put(",")
}

// A transform has what writes each of its properties, or nil for those that do nothing.
type transform struct{ anchor, position, scale, rotation func() }

func (t *text) closeGroup(m transform) {
	write := func(name string, property func(), none string) {
		if t.put(name); property == nil {
			t.put(`{"a":0,"k":` + none + `}`)
		} else {
			property()
		}
	}
	write(`{"ty":"tr","a":`, m.anchor, "[0,0]")
	write(`,"p":`, m.position, "[0,0]")
	write(`,"s":`, m.scale, "[100,100]")
	write(`,"r":`, m.rotation, "0")
	t.put(`,"o":{"a":0,"k":100}}]}`)
}

func (t *text) fill(s segment, p *track.Paint) {
	switch p.Kind {
	case geometry.LinearPaint:
		t.put(`{"ty":"gf","t":1,"s":`)
		t.property(s, p.From, t.point)()
		t.put(`,"e":`)
		t.property(s, p.To, t.point)()
		t.stops(s, p.Stops)
	case geometry.RadialPaint:
		t.put(`{"ty":"gf","t":2,"h":{"a":0,"k":0},"a":{"a":0,"k":0},"s":{"a":0,"k":[0,0]},"e":`)
		t.property(s, p.Radius, func(v []float64) { t.point([]float64{v[0], 0}) })()
		t.stops(s, p.Stops)
	case geometry.SolidPaint:
		t.put(`{"ty":"fl","c":`)
		t.property(s, p.Color, func(v []float64) {
			list := rgba(color.NRGBA{R: uint8(v[0]), G: uint8(v[1]), B: uint8(v[2])})
			t.put(list[1 : len(list)-1])
		})()
	default:
		t.printf(`{"ty":"fl","nm":"%s","c":{"a":0,"k":%s`, inkSlot, rgba(t.Ink))
		if !t.sticker {
			t.printf(`,"sid":"%s"`, inkSlot)
		}
		t.put(`}`)
	}
	t.put(`,"r":1,"o":`)
	t.scalar(s, p.Alpha, func(v []float64) { t.number(v[0]*100/0xff, 1) })()
	t.put(`},`)
}

// stops writes a gradient's colours and, only if it needs them, its opacities:
// rlottie draws a gradient that has any in the wrong colours.
func (t *text) stops(s segment, c track.Channel) {
	translucent := slices.ContainsFunc(c, func(k track.Key) bool {
		for stop := range slices.Chunk(k.Values, track.StopValues) {
			if stop[track.StopAlpha] < 0xff {
				return true
			}
		}
		return false
	})
	digits := 3
	if len(c) > 1 { // colours that change are not looked at so closely
		digits = 2
	}
	t.printf(`,"g":{"p":%d,"k":`, len(c[0].Values)/track.StopValues)
	t.property(s, c, func(v []float64) {
		write := func(levels ...int) {
			for stop := range slices.Chunk(v, track.StopValues) {
				t.separate()
				t.number(stop[track.StopOffset]/0xff, 3)
				for _, level := range levels {
					t.put(",")
					t.number(stop[level]/0xff, digits)
				}
			}
		}
		if write(track.StopRed, track.StopGreen, track.StopBlue); translucent {
			write(track.StopAlpha)
		}
	})()
	t.put(`}`)
}

func (t *text) point(v []float64) {
	t.number(v[0], 0)
	t.put(",")
	t.number(v[1], 0)
}

// property returns what writes a channel whose value is a list, given what writes
// the list's numbers.
func (t *text) property(s segment, c track.Channel, numbers func([]float64)) func() {
	return func() {
		if len(c) == 1 {
			t.put(`{"a":0,"k":[`)
			numbers(c[0].Values)
		} else {
			t.put(`{"a":1,"k":[`)
			for i, key := range c {
				t.openKey(s, key.Time)
				numbers(key.Values)
				t.closeKey(i == len(c)-1) // if the last key has easing, rlottie loses them all
			}
		}
		t.put(`]}`)
	}
}

// scalar is [text.property] for one number, which is in a list only if it moves.
func (t *text) scalar(s segment, c track.Channel, number func([]float64)) func() {
	if len(c) > 1 {
		return t.property(s, c, number)
	}
	return func() {
		t.put(`{"a":0,"k":`)
		number(c[0].Values)
		t.put(`}`)
	}
}

func (t *text) openKey(s segment, time float64) {
	t.separate()
	t.put(`{"t":`)
	t.number(float64(s.start)+time, 3)
	t.put(`,"s":[`)
}

func (t *text) closeKey(hold bool) {
	if hold {
		t.put(`],"h":1}`)
	} else {
		t.put(`],"i":{"x":1,"y":1},"o":{"x":0,"y":0}}`)
	}
}
