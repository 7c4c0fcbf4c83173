package svg

import (
	"fmt"
	"image"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/buddy-avatar/buddy/geometry"
)

// MaxAnimatedFrames is the most frames that an animated SVG may have: three
// minutes at 50 a second. A browser parses them all before it shows one.
const MaxAnimatedFrames = 9000

// reducedMotion is the only style, and the same in every document. Being
// important lets it overrule the animations.
const reducedMotion = `<style>@media(prefers-reduced-motion:reduce){` +
	`.buddy-svg-still{display:inline!important}.buddy-svg-moving{display:none!important}}</style>`

// EncodeAnimated writes clip to w as an SVG document that loops for ever, by
// SMIL, and so plays in an <img>. It shows the still scene instead to those who
// ask for reduced motion, and wherever animation is stripped or not understood.
// A clip of one frame gives just the still.
//
// Outlines become curves, and frames that lie on the way between two others are
// left to the browser to interpolate. Together these may move an edge by a
// quarter of a pixel on a canvas of 64 px, and by two thirds at 512.
func EncodeAnimated(w io.Writer, clip geometry.Clip, still *geometry.Scene, o *Options) error {
	switch {
	case clip.Frames == 1:
		return Encode(w, still, o)
	case clip.Frames < 1 || clip.Length <= 0:
		return fmt.Errorf("svg: cannot animate %d frames in %v", clip.Frames, clip.Length)
	case clip.Frames > MaxAnimatedFrames:
		return fmt.Errorf("svg: %d frames are too many to animate (want at most %d: shorten the loop or lower the frame rate)", clip.Frames, MaxAnimatedFrames)
	case still.Side != clip.Side:
		return fmt.Errorf("svg: the still is %d px (want %d, as the clip)", still.Side, clip.Side)
	}
	d, err := newDocument(image.Pt(clip.Side, clip.Side), o)
	if err != nil {
		return err
	}
	a := &animation{Clip: clip, grain: max(geometry.Round(math.Sqrt(float64(clip.Side))/2), 1)}
	tracks := a.record()

	// Gradients come first: in a hidden group they would paint nothing, not even
	// for another picture on the page that has the same ones.
	for i := range still.Shapes {
		d.fill(&still.Shapes[i].Paint)
	}
	fills := make([]string, len(tracks))
	for i, t := range tracks {
		fills[i] = t.fill(d)
	}
	// It takes an animation to swap the two groups, so without any the still shows.
	d.printf(`%s<g class="buddy-svg-still">%s`, reducedMotion, a.animate("display", discrete, []key{{0, "none"}}))
	d.scene(still)
	d.printf(`</g><g class="buddy-svg-moving" display="none" transform="scale(%d)">%s`, a.grain, a.animate("display", discrete, []key{{0, "inline"}}))
	for i, t := range tracks {
		t.write(d, fills[i])
		if err := d.flush(w); err != nil {
			return err
		}
	}
	d.printf(`</g>`)
	return d.finish(w)
}

// An animation is what the tracks of a document have in common.
type animation struct {
	geometry.Clip
	// grain is the unit of all that moves, and the measure of its tolerances, in
	// units of the viewBox. Large pictures are given finer detail, though not in
	// proportion: they are seen from further away.
	grain int
}

// record draws every frame and returns the tracks from the bottom up.
func (a *animation) record() []*track {
	byID := map[int]*track{}
	scene := new(geometry.Scene)
	for frame := range a.Frames {
		a.Draw(scene, frame)
		for i := range scene.Shapes {
			shape := &scene.Shapes[i]
			if byID[shape.ID] == nil {
				byID[shape.ID] = newTrack(a, shape)
			}
			byID[shape.ID].add(frame, shape)
		}
	}
	var tracks []*track
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		byID[id].endRun()
		tracks = append(tracks, byID[id])
	}
	return tracks
}

// grains converts a length in a scene.
func (a *animation) grains(subpixels int32) float64 {
	return float64(subpixels) * unitsPerPixel / float64(geometry.Subpixels*a.grain)
}

// A key is an attribute's value at the start of a frame.
type key struct {
	frame int
	value string
}

// The ways from one key to the next.
const (
	linear   = ``
	discrete = ` calcMode="discrete"`
)

// animate returns the element that takes an attribute through its keys once a
// loop. The first and last values hold to the ends of the loop.
func (a *animation) animate(attribute, mode string, keys []key) string {
	if keys[0].frame > 0 {
		keys = slices.Insert(keys, 0, key{0, keys[0].value})
	}
	if mode == linear || len(keys) == 1 {
		keys = append(keys, key{a.Frames, keys[len(keys)-1].value})
	}
	// Times are good to a tenth of a frame, and never late.
	ticks := int(math.Pow10(len(strconv.Itoa(a.Frames)) + 1))
	times, values := make([]string, len(keys)), make([]string, len(keys))
	for i, k := range keys {
		times[i], values[i] = decimal(float64(k.frame*ticks/a.Frames)/float64(ticks)), k.value
	}
	return fmt.Sprintf(`<animate attributeName="%s" dur="%ss" repeatCount="indefinite"%s keyTimes="%s" values="%s"/>`,
		attribute, decimal(a.Length.Seconds()), mode, strings.Join(times, ";"), strings.Join(values, ";"))
}

// decimal returns v without an exponent, which a clock value may not have.
func decimal(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
