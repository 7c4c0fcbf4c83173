package motion

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/geometry"
)

var scarlet, lemon = color.NRGBA{R: 0xff, A: 0xff}, color.NRGBA{R: 0xff, G: 0xd8, A: 0xff}

func styled(t *testing.T, style Style, act Act) []geometry.Shape {
	t.Helper()
	a, err := NewAvatar(Options{Style: &style})
	if err != nil {
		t.Fatal(err)
	}
	return a.Play(act).Still().Scene(0).Shapes
}

func TestAFillPaintsTheBodyAndItsSymbols(t *testing.T) {
	for _, act := range []Act{Idle, Blocked, Thinking} {
		for kind, colors := range map[geometry.PaintKind][]color.NRGBA{geometry.SolidPaint: {lemon}, geometry.LinearPaint: {scarlet, lemon}} {
			if p := styled(t, Style{Fill: FillStyle{Colors: colors}}, act)[0].Paint; p.Kind != kind || p.To.Y < p.From.Y {
				t.Errorf("%v in %v has the paint %+v", act, colors, p)
			}
		}
	}
}

func TestAFaceIsHiddenPaintedMovedAndScaled(t *testing.T) {
	if shapes := styled(t, Style{Face: FaceStyle{Hidden: true}}, Neutral); len(shapes) != 1 || len(shapes[0].Polygon) != 1 {
		t.Error("a hidden face has eyes")
	}
	eyes := func(face FaceStyle) geometry.Box {
		face.Color = lemon
		shapes := styled(t, Style{Face: face}, Neutral)
		if top := shapes[len(shapes)-1]; top.Paint.Color != lemon || len(top.Polygon) != 2 {
			t.Fatalf("%+v does not paint two eyes", face)
		}
		return shapes[len(shapes)-1].Polygon.Bounds()
	}
	plain, large, wide, low := eyes(FaceStyle{}), eyes(FaceStyle{Size: 1.3}), eyes(FaceStyle{Spread: 1.5}), eyes(FaceStyle{At: &geometry.Point{X: 0.5, Y: 0.9}})
	switch {
	case large.Max.Y-large.Min.Y <= plain.Max.Y-plain.Min.Y:
		t.Error("size does not enlarge the eyes")
	case wide.Max.X <= plain.Max.X || wide.Max.Y-wide.Min.Y > plain.Max.Y-plain.Min.Y+1:
		t.Error("spread does not just part the eyes")
	case low.Min.Y <= plain.Max.Y:
		t.Error("at does not move the eyes")
	}
}

func TestNoFaceLeavesTheCanvas(t *testing.T) {
	for _, at := range []geometry.Point{{}, {X: 1, Y: 1}, {X: 0.5, Y: 0.5}} {
		for _, factor := range []float64{MinFaceFactor, 1, MaxFaceFactor} {
			a, err := NewAvatar(Options{KeepBody: true, Style: &Style{Face: FaceStyle{At: &at, Size: factor, Spread: factor}}})
			if err != nil {
				t.Fatal(err)
			}
			for _, state := range []State{Idle, Blocked, Thinking} {
				clip := a.Play(state).Frames(3)
				for frame := range clip.Frames {
					for _, shape := range clip.Scene(frame).Shapes {
						if b := shape.Polygon.Bounds().Pixels(); min(b.Min.X, b.Min.Y) < 0 || max(b.Max.X, b.Max.Y) > 64 {
							t.Errorf("%v with the face at %v, times %v, reaches %v", state, at, factor, b)
						}
					}
				}
			}
		}
	}
}

func TestRibbonsTakeTheirStyle(t *testing.T) {
	if shapes := styled(t, Style{Ribbons: RibbonStyle{Hidden: true}}, Done); len(shapes) != 1 {
		t.Errorf("hidden ribbons leave %d shapes", len(shapes))
	}
	if shapes := styled(t, Style{Ribbons: RibbonStyle{Ink: true}}, Done); len(shapes) < 9 || slices.ContainsFunc(shapes, func(s geometry.Shape) bool { return !s.UsesInk() }) {
		t.Error("ribbons are missing or not in the ink")
	}
	stops := styled(t, Style{Ribbons: RibbonStyle{Colors: []color.NRGBA{scarlet, lemon}}}, Done)[0].Paint.Stops
	if len(stops) != 2 || stops[0].Color == stops[1].Color || stops[0].Color.B+stops[1].Color.B != 0 {
		t.Errorf("a ribbon has the stops %v", stops)
	}
}

func TestABadStyleIsRefusedByName(t *testing.T) {
	for want, style := range map[string]Style{
		"size":         {Face: FaceStyle{Size: math.NaN()}},
		"spread":       {Face: FaceStyle{Spread: -1}},
		"off the body": {Face: FaceStyle{At: &geometry.Point{X: 1.2}}},
		"limit":        {Fill: FillStyle{Colors: make([]color.NRGBA, MaxStyleColors+1)}},
	} {
		if _, err := NewAvatar(Options{Style: &style}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
