package motion

import "github.com/buddy-avatar/buddy/geometry"

const (
	blinkLength  = 0.32
	blinkClosing = 0.42 // the share of a blink in which the eye closes
	blinkDepth   = 0.96 // the share of its height that an open eye loses
)

// blinks are evenly spaced.
type blinks struct{ first, gap float64 }

// blinks returns the given blinks moved by the avatar's phase. None straddles
// time 0, where most still poses are.
func (a *Avatar) blinks(first, gap float64) blinks {
	free := gap - blinkLength
	return blinks{wrap(first+a.options.Phase*free, free), gap}
}

// closure rises from 0 to 1 and falls again in the course of each blink.
func (b blinks) closure(t float64) float64 {
	q := wrap(t-b.first, b.gap) / blinkLength
	return max(min(q/blinkClosing, (1-q)/(1-blinkClosing)), 0)
}

// spare returns the longest part of s that the first blink leaves free. Fitting
// would slow or fade a blink in a quiet stretch.
func (b blinks) spare(s interval) interval {
	before, after := interval{s.from, min(s.to, b.first)}, interval{max(s.from, b.first+blinkLength), s.to}
	if before.length() > after.length() {
		return before
	}
	return after
}

// calmLook holds both eyes alike, squeezed to the given share of their height.
func calmLook(turn float64, gaze geometry.Point, openness float64) geometry.Look {
	return geometry.Look{
		Turn: turn, Gaze: [2]geometry.Point{gaze, gaze},
		Size: 1, Stretch: geometry.Point{X: 1, Y: openness}, Gap: 1, Lid: 1,
	}
}

// showCalmFace shows a calm look, whose turn of the head gives way to a given gaze.
func (a *Avatar) showCalmFace(p *Pose, eyes [2]geometry.Eye, turn float64, gaze geometry.Point, openness float64) {
	a.showFace(p, eyes, calmLook(turn*(1-p.inputs.Gaze.Weight), gaze, openness))
}

// idleLoop gazes up to the right, and glances left once every 6.4 s. Every
// period divides the loop's length, which closes the seam.
func (a *Avatar) idleLoop() Motion {
	const glancePeriod = 6.4
	length, blinkGap, driftX, driftY := glancePeriod, 6.4, 3.2, 6.4
	if a.options.FullLoops {
		length, blinkGap, driftX, driftY = 19.2, 4.8, 3.84, 4.8
	}
	blinks, eyes := a.blinks(0.2, blinkGap), Expression(0).eyes()
	return Motion{length: seconds(length), quiet: blinks.spare(interval{0.6, 3}), at: func(p *Pose, t float64) {
		k := wrap(t/glancePeriod, 1)
		glance := geometry.Smooth((k-0.47)/0.16) - geometry.Smooth((k-0.9)/0.1)
		gaze := geometry.Point{X: 0.0057 * wave(t, driftX), Y: 0.0076 * wave(t, driftY)}
		p.blink = blinks.closure(t)
		// These eyes are drawn as seen from the side, so a gaze takes others.
		eyes := lerpEyes(eyes, Neutral.eyes(), p.inputs.Gaze.Weight)
		a.showCalmFace(p, eyes, 0.035*wave(t, glancePeriod)-0.85*glance, gaze, 1-blinkDepth*p.blink)
	}}
}

// waitingLoop sways a little, with slits for eyes.
func (a *Avatar) waitingLoop() Motion {
	length, sway := 4.8, 4.8
	if a.options.FullLoops {
		length, sway = 33.6, 4.2
	}
	// A slit thinner than a pixel fades into the body, so it never gets that thin,
	// unless the face is smaller than any named body's and has no room.
	thinnest := a.pixel() / 2 / max(a.options.Body.Face().EyeSize, 0.8)
	width := max(0.065, thinnest)
	reach := max(0.175, width)
	eyes := [2]geometry.Eye{
		geometry.Capsule(geometry.Point{X: -0.142, Y: 0.052}, 12*degree, reach, width),
		geometry.Capsule(geometry.Point{X: 0.470, Y: 0.174}, 14*degree, reach, width),
	}
	blinks := a.blinks(3.5, 4.8)
	return Motion{length: seconds(length), quiet: blinks.spare(interval{0.2, 3.4}), at: func(p *Pose, t float64) {
		swing := wave(t, sway)
		p.blink = blinks.closure(t)
		a.showCalmFace(p, eyes, 0.05*swing, geometry.Point{Y: 0.0048 * swing}, max(1-0.25*p.blink, thinnest/width))
	}}
}
