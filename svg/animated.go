package svg

import (
	"context"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/svg/internal/track"
)

// MaxAnimatedFrames is the most frames that an animated SVG may have: three
// minutes at 50 a second. A browser parses them all before it shows one.
const MaxAnimatedFrames = track.MaxFrames

// reducedMotion is the only style, and the same in every document. Being
// important lets it overrule the animations.
const reducedMotion = `<style>@media(prefers-reduced-motion:reduce){` +
	`.buddy-svg-still{display:inline!important}.buddy-svg-moving{display:none!important}}</style>`

// EncodeAnimated writes clip to w as an SVG document that plays by SMIL, and so
// in an <img> too. It loops for ever, unless the clip plays once. It shows the
// still scene instead to those who ask for reduced motion, and wherever animation
// is stripped or not understood. A clip of one frame gives just the still.
//
// Outlines become curves, and frames that lie on the way between two others are
// left to the browser to interpolate. Together these may move an edge by a fifth
// of a pixel on a canvas of 64 px, and by a pixel at 512. What moves fast is held
// for each frame, as in a film, and may be twice as far off.
func EncodeAnimated(w io.Writer, clip geometry.Clip, still *geometry.Scene, o *Options) error {
	if clip.Frames == 1 {
		return Encode(w, still, o)
	}
	if err := track.Check(clip); err != nil {
		return err
	}
	if still.Side != clip.Side {
		return fmt.Errorf("the still is %d px (want %d, as the clip)", still.Side, clip.Side)
	}
	// The viewBox is in the tracks' units, since an optimiser would fold a
	// transform into the paths' own data and leave the animated data as it is.
	grid := track.Grid(clip.Side)
	d, err := newDocument(image.Pt(clip.Side, clip.Side), image.Pt(grid, grid), o)
	if err != nil {
		return err
	}
	tracks, err := track.Record(context.Background(), clip, track.Options{Grid: grid, Film: true})
	if err != nil {
		return err
	}
	a := newAnimation(d, clip)

	// Gradients come first: in a hidden group they would paint nothing, not even
	// for another picture on the page that has the same ones.
	for i := range still.Shapes {
		d.fill(&still.Shapes[i].Paint)
	}
	fills := map[*track.Track]string{}
	for _, t := range slices.SortedStableFunc(slices.Values(tracks), compareStops) {
		fills[t] = a.fill(&t.Paint)
	}
	// It takes an animation to hide the still, and others to give the moving paths
	// any area, so without them the still shows. Optimisers delete what starts hidden.
	d.printf(`%s<g class="buddy-svg-still" transform="scale(%s)"><animate attributeName="display"%s values="none"/>`,
		reducedMotion, decimal(float64(grid)/float64(clip.Side*unitsPerPixel), 7), a.timing)
	d.scene(still)
	d.printf(`</g><g class="buddy-svg-moving">`)
	for _, t := range tracks {
		a.track(t, fills[t])
		if err := d.flush(w); err != nil {
			return err
		}
	}
	d.printf(`</g>`)
	return d.finish(w)
}

// compareStops brings like gradients together, such as those of a ribbon's front
// and back, since gzip finds only repeats that are near.
func compareStops(a, b *track.Track) int {
	return slices.CompareFunc(a.Stops, b.Stops, func(x, y track.Key) int { return slices.Compare(x.Values, y.Values) })
}

// An animation is a document whose attributes all move to one clock.
type animation struct {
	*document
	frames float64
	timing string // the attributes that say how long and how often
	digits int    // of a key's time
}

func newAnimation(d *document, clip geometry.Clip) *animation {
	repeat := `repeatCount="indefinite"`
	if clip.Once {
		repeat = `fill="freeze"`
	}
	return &animation{
		document: d,
		frames:   float64(clip.Frames),
		timing:   fmt.Sprintf(` dur="%ss" %s`, decimal(clip.Length.Seconds(), 9), repeat),
		digits:   len(strconv.Itoa(30 * clip.Frames)), // a sixtieth of a frame, in which a ribbon may move a pixel
	}
}

// animate appends the element that takes an attribute linearly through the values
// at some times, which are in frames. The first and last values hold to the ends of
// the clip, and two at one time make a jump. The tag is the element's start.
func (a *animation) animate(dst []byte, tag string, times []float64, value func(dst []byte, key int) []byte) []byte {
	dst = append(append(dst, tag...), a.timing...)
	keys := make([]int, 0, len(times)+2)
	if len(times) == 1 {
		keys = append(keys, 0)
	} else {
		dst = append(dst, ` keyTimes="`...)
		if times[0] > 0 {
			dst, keys = append(dst, "0;"...), append(keys, 0)
		}
		for i, time := range times {
			dst, keys = append(track.AppendDecimal(dst, time/a.frames, a.digits), ';'), append(keys, i)
		}
		if times[len(times)-1] < a.frames {
			dst, keys = append(dst, "1;"...), append(keys, len(times)-1)
		}
		dst[len(dst)-1] = '"'
	}
	dst = append(dst, ` values="`...)
	for _, key := range keys {
		dst = append(value(dst, key), ';')
	}
	return append(dst[:len(dst)-1], `"/>`...)
}

func animateTag(attribute string) string { return `<animate attributeName="` + attribute + `"` }

func decimal(v float64, digits int) string { return string(track.AppendDecimal(nil, v, digits)) }
