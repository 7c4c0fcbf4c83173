package motion

import (
	"encoding/json"
	"fmt"
	"image/color"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

// A capture holds instants measured from the original renderer, in its own
// units: the body's centre is at (Centre, Centre) and its radius is Radius.
type capture struct {
	Centre, Radius float64
	SizePx         int
	Samples        []captured
}

type captured struct {
	State   string
	TimeMs  float64
	Picture bool
	Pose    struct {
		X, Y, Roll float64
		Scale      [2]float64
	}
	Eyes [2]struct {
		Visible       bool
		Centre, Scale [2]float64
		Extent        [4]float64
		Polygon       [][2]float64
	}
	Ribbons []struct {
		Tail, Head          [2]float64
		Hues                [5]float64
		Alpha, HeadRadius   float64
		Back, Front         bool
		BackPath, FrontPath string
	}
}

func (c *capture) point(native [2]float64) geometry.Point {
	return geometry.Point{X: native[0] - c.Centre, Y: native[1] - c.Centre}.Mul(1 / c.Radius)
}

func TestReferenceCaptureIsMatched(t *testing.T) {
	data, err := os.ReadFile(filepath.Join(testenv.ReferenceDir(t), "reference", "motion.json"))
	if err != nil {
		t.Fatal(err)
	}
	var c capture
	if err := json.Unmarshal(data, &c); err != nil || len(c.Samples) == 0 {
		t.Fatalf("no samples: %v", err)
	}
	avatar := newAvatar(t, Options{Size: c.SizePx, Scale: 256 / float64(c.SizePx)})
	worst := map[string]float64{}
	for _, sample := range c.Samples {
		t.Run(fmt.Sprint(sample.State, "@", sample.TimeMs), func(t *testing.T) {
			state, err := ParseState(sample.State)
			if err != nil {
				t.Fatal(err)
			}
			// Samples are on ticks and in take time, which Working joins late.
			tick := math.Round(sample.TimeMs * tickRate / 1000)
			if state == Working {
				tick -= float64(originalWorkingScore.turn - workingLeadIn)
			}
			at := time.Duration(tick * float64(time.Second) / tickRate)
			within := func(what string, err, tolerance float64) {
				t.Helper()
				worst[what] = max(worst[what], math.Abs(err))
				if !(math.Abs(err) <= tolerance) {
					t.Errorf("%s is off by %.4g, want at most %v", what, err, tolerance)
				}
			}
			pose := avatar.Play(state).Pose(at)
			c.checkFigure(t, &sample, &pose.Figure, within)
			c.checkRibbons(t, &sample, pose.Ribbons, within)
			if sample.Picture {
				c.checkPicture(&sample, avatar.Play(state).At(at), within)
			}
		})
	}
	for _, what := range slices.Sorted(maps.Keys(worst)) {
		t.Logf("worst %s: %.4f", what, worst[what])
	}
}

type bound func(what string, err, tolerance float64)

func (c *capture) distance(p geometry.Point, native [2]float64) float64 {
	return p.Sub(c.point(native)).Len() * c.Radius
}

func (c *capture) checkFigure(t *testing.T, want *captured, got *Figure, within bound) {
	off := got.Offset.Sub(c.point([2]float64{want.Pose.X, want.Pose.Y})).Mul(c.Radius)
	within("x", off.X, 0.05)
	within("y", off.Y, 0.05)
	within("roll", math.Remainder(got.Roll/degree-want.Pose.Roll, 360), 0.05)
	within("scale", got.Scale.X-want.Pose.Scale[0], 0.001)
	within("scale", got.Scale.Y-want.Pose.Scale[1], 0.001)
	for i, eye := range got.Eyes {
		want := want.Eyes[i]
		if eye.Visible != want.Visible {
			t.Errorf("eye %d: visible is %v", i, eye.Visible)
			continue
		}
		if !want.Visible {
			continue
		}
		within("eye centre", c.distance(eye.Centre, want.Centre), 0.75)
		within("eye scale", eye.Scale.X-want.Scale[0], 0.005)
		within("eye scale", eye.Scale.Y-want.Scale[1], 0.005)
		e := [4]float64{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
		for _, p := range eye.Outline {
			e = [4]float64{min(e[0], p.X), min(e[1], p.Y), max(e[2], p.X), max(e[3], p.Y)}
		}
		for k := range e {
			within("eye extent", c.Centre+e[k]*c.Radius-want.Extent[k], 1)
		}
	}
}

func (c *capture) checkRibbons(t *testing.T, sample *captured, ribbons []Ribbon, within bound) {
	if len(ribbons) != len(sample.Ribbons) {
		t.Fatalf("%d ribbons, want %d", len(ribbons), len(sample.Ribbons))
	}
	for i, r := range ribbons {
		want := sample.Ribbons[i]
		has := func(front bool) bool {
			for range r.Runs(front, geometry.Disc{}) {
				return true
			}
			return false
		}
		if has(false) != want.Back || has(true) != want.Front {
			t.Errorf("ribbon %d: back %v and front %v, want %v and %v", i, has(false), has(true), want.Back, want.Front)
		}
		within("tail", c.distance(r.Nodes[0].Point, want.Tail), 1.5)
		within("head", c.distance(r.Nodes[len(r.Nodes)-1].Point, want.Head), 0.6)
		within("alpha", r.Alpha-want.Alpha, 0.002)
		within("head radius", r.Width/2*c.Radius-want.HeadRadius, 0.1)
		for k, hue := range want.Hues {
			within("hue", math.Remainder(r.Hue+r.HueSpan*float64(k)/4-hue, 360), 1)
		}
	}
}

// checkPicture paints the captured outlines, with the eyes in the background's
// colour, and compares that with our frame.
func (c *capture) checkPicture(sample *captured, ours geometry.Clip, within bound) {
	white := ink.Light.Background()
	theirs := geometry.Clip{Side: ours.Side, Frames: 1, Draw: func(s *geometry.Scene, _ int) {
		s.Reset(ours.Side)
		ribbons := func(front bool) {
			for _, r := range sample.Ribbons {
				g := geometry.Paint{Kind: geometry.LinearPaint, From: s.View().Apply(c.point(r.Tail)).Snap(), To: s.View().Apply(c.point(r.Head)).Snap()}
				var colors []color.NRGBA
				for k, lightness := range []float64{0.56, 0.59, 0.62, 0.64, 0.67} {
					colors = append(colors, ink.HSL(r.Hues[k], 0.56, lightness))
				}
				g.Stops = s.EvenStops(colors...)
				path := map[bool]string{false: r.BackPath, true: r.FrontPath}[front]
				s.Add(geometry.Shape{Polygon: s.Snap(s.View(), c.rings(path)...), Paint: g, Alpha: alpha(r.Alpha)})
			}
		}
		ribbons(false)
		pose := sample.Pose
		place := geometry.Place(geometry.Point{X: pose.Scale[0], Y: pose.Scale[1]}, pose.Roll*degree, c.point([2]float64{pose.X, pose.Y})).Then(s.View())
		body := s.Snap(place, geometry.AppendCircle(nil, geometry.Point{}, 1, 1e-5))
		s.Add(geometry.Shape{Polygon: body, Alpha: 0xff})
		for _, eye := range sample.Eyes {
			var outline []geometry.Point
			for _, p := range eye.Polygon {
				outline = append(outline, c.point(p))
			}
			s.Add(geometry.Shape{Polygon: s.Intersect(s.Snap(place, outline), body), Paint: geometry.Solid(white), Alpha: 0xff})
		}
		ribbons(true)
	}}

	got, want := raster.NewFilm(ours, ink.Default(), white).Image(0), raster.NewFilm(theirs, ink.Default(), white).Image(0)
	sum, far := 0.0, 0.0
	for i := 0; i < len(got.Pix); i += 4 {
		largest := 0.0
		for channel := range 3 {
			d := math.Abs(float64(got.Pix[i+channel]) - float64(want.Pix[i+channel]))
			sum, largest = sum+d, max(largest, d)
		}
		if largest > 32 {
			far++
		}
	}
	pixels := float64(len(got.Pix) / 4)
	within("mean channel difference", sum/3/pixels, 0.5)
	within("percent of pixels off by over 32", 100*far/pixels, 1)
}

// rings flattens the capture's path data, which has absolute lines and half-circles.
func (c *capture) rings(path string) (rings [][]geometry.Point) {
	var ring []geometry.Point
	for _, command := range regexp.MustCompile(`[MLAZ][^MLAZ]*`).FindAllString(path, -1) {
		var n []float64
		for field := range strings.FieldsSeq(command[1:]) {
			v, _ := strconv.ParseFloat(field, 64)
			n = append(n, v)
		}
		switch command[0] {
		case 'Z':
			rings, ring = append(rings, ring), nil
		case 'A':
			from := ring[len(ring)-1]
			centre := from.Lerp(c.point([2]float64(n[5:])), 0.5)
			ring = geometry.AppendArc(ring, centre, from.Sub(centre), math.Pi*(2*n[4]-1), 1e-5)
		default:
			ring = append(ring, c.point([2]float64(n)))
		}
	}
	return rings
}
