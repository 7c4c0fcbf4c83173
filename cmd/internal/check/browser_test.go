package check

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

var (
	sizes        = []int{16, 20, 24, 64, 256}
	black, white = color.NRGBA{A: 0xff}, ink.Light.Background()
)

func play(t *testing.T, o motion.Options, act motion.Act) motion.Motion {
	t.Helper()
	a, err := motion.NewAvatar(o)
	if err != nil {
		t.Fatal(err)
	}
	return a.Play(act)
}

// spread returns n frames from all over a loop.
func spread(m motion.Motion, n float64) geometry.Clip { return m.Frames(n / m.Length().Seconds()) }

func verdicts(t *testing.T, j *Judge, want golden.Status) {
	t.Helper()
	results, err := j.Compare(t.Context())
	if err != nil || len(results) == 0 {
		t.Fatalf("%d results, error %v", len(results), err)
	}
	for _, r := range results {
		if r.Status != want {
			t.Errorf("%v; want %s (largest error %d, mean %.3f)", r, want, r.Largest, r.Mean)
		}
	}
}

func TestChromiumAgreesOnEveryStateAtEverySize(t *testing.T) {
	j := NewJudge(chrometest.Start(t))
	for _, size := range sizes {
		for _, state := range motion.States() {
			j.Add(fmt.Sprint(state, " at ", size), spread(play(t, motion.Options{Size: size}, state), 31), ink.Default(), white)
		}
	}
	verdicts(t, j, golden.Same)
}

func TestChromiumAgreesWhateverTheColoursShapeAndScale(t *testing.T) {
	j := NewJudge(chrometest.Start(t))
	faint, dark := color.NRGBA{0xf8, 0xf8, 0xf8, 0xff}, ink.Dark.Background()
	pairs := [][2]color.NRGBA{{black, white}, {white, black}, {faint, white}, {dark, dark}, {white, {}}, {black, {}}, {ink.Default(), dark}}
	canvases := []motion.Options{{Size: 8}, {Size: 16, Scale: 0.5}, {Size: 24, Scale: 1.25}, {Size: 24, Scale: 4}, {Size: 128}}
	n := 0
	for _, name := range geometry.BodyNames() {
		for _, state := range motion.States() {
			n++
			o, colours := canvases[n%len(canvases)], pairs[n%len(pairs)]
			o.Body, _ = geometry.ParseBody(name)
			o.KeepBody = n%4 == 0
			j.Add(fmt.Sprint(name, " ", state, " ", o.Size, "x", o.Scale, colours), spread(play(t, o, state), 5), colours[0], colours[1])
		}
	}
	verdicts(t, j, golden.Same)
}

// Each fault is planted in one frame, so that it cannot count on a lucky one.
func TestChromiumCatchesPlantedFaultsAtEverySize(t *testing.T) {
	j := NewJudge(chrometest.Start(t))
	for _, size := range sizes {
		for _, fault := range []struct {
			name   string
			states []motion.State
			plant  func(*geometry.Scene)
		}{
			{"an eye removed", []motion.State{motion.Idle, motion.Working, motion.Waiting, motion.Done}, removeEye},
			{"shifted right", motion.States(), shift(1, 0)},
			{"shifted up", motion.States(), shift(0, -1)},
			{"ribbon layers swapped", []motion.State{motion.Working, motion.Done}, func(s *geometry.Scene) { slices.Reverse(s.Shapes) }},
		} {
			for _, state := range fault.states {
				clip := play(t, motion.Options{Size: size}, state).Still()
				spoilt := clip
				spoilt.Draw = func(s *geometry.Scene, frame int) { clip.Draw(s, frame); fault.plant(s) }
				j.add(fmt.Sprint(state, " at ", size, ", ", fault.name), spoilt, clip, ink.Default(), white)
			}
		}
	}
	verdicts(t, j, golden.Different)
}

// removeEye drops the body's last ring, which is a hole.
func removeEye(s *geometry.Scene) {
	body := &s.Shapes[slices.IndexFunc(s.Shapes, func(s geometry.Shape) bool { return s.UsesInk() })]
	if len(body.Polygon) < 2 {
		panic("the body has no eye to remove")
	}
	body.Polygon = body.Polygon[:len(body.Polygon)-1]
}

func shift(x, y int32) func(*geometry.Scene) {
	return func(s *geometry.Scene) {
		for i, shape := range s.Shapes {
			var moved geometry.Polygon
			for _, ring := range shape.Polygon {
				ring = slices.Clone(ring)
				for k := range ring {
					ring[k].X += x * geometry.Subpixels
					ring[k].Y += y * geometry.Subpixels
				}
				moved = append(moved, ring)
			}
			s.Shapes[i].Polygon = moved
		}
	}
}

func TestAFaultInALaterScreenshotIsFoundAndShown(t *testing.T) {
	const bad = shotFrames + 7
	clip := play(t, motion.Options{Size: 16}, motion.Idle).Fit(11 * time.Second).Frames(50)
	spoilt := clip
	spoilt.Draw = func(s *geometry.Scene, frame int) {
		if clip.Draw(s, frame); frame == bad {
			shift(1, 0)(s)
		}
	}
	j := NewJudge(chrometest.Start(t))
	j.add("idle", spoilt, clip, ink.Default(), white)
	results, err := j.Compare(t.Context())
	if err != nil || results[0].First == nil || results[0].First.Frame != bad {
		t.Fatalf("got %v, %v; want a fault in frame %d", results, err, bad)
	}
	var page strings.Builder
	if err := results.WriteHTML(t.Context(), &page); err != nil || strings.Count(page.String(), `"bad":true`) != 1 {
		t.Errorf("the report does not show the one bad frame (error %v)", err)
	}
}

func TestALostBrowserIsAnErrorAndNotADifference(t *testing.T) {
	browser := chrometest.Start(t)
	j := NewJudge(browser)
	j.Add("idle", play(t, motion.Options{}, motion.Idle).Still(), black, white)
	browser.Close()
	if results, err := j.Compare(t.Context()); err == nil {
		t.Errorf("got %v, want an error", results)
	}
}
