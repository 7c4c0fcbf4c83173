package geometry_test

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
)

// namedBodies ranges over the named bodies.
func namedBodies(yield func(string, *geometry.Body) bool) {
	for _, name := range geometry.BodyNames() {
		if body, _ := geometry.ParseBody(name); !yield(name, body) {
			return
		}
	}
}

func avatarWith(tb testing.TB, o motion.Options) *motion.Avatar {
	tb.Helper()
	avatar, err := motion.NewAvatar(o)
	if err != nil {
		tb.Fatal(err)
	}
	return avatar
}

func TestShapesKeepTheOrderThatSeedsRelyOn(t *testing.T) {
	want := strings.Fields(`blob pebble bean egg squircle tablet capsule cylinder hex
		gem crystal wedge shield dome arch cloud teardrop leaf`)
	if got := geometry.BodyNames(); !slices.Equal(got[:len(want)], want) {
		t.Errorf("the names are %v, want %v first", got, want)
	}
}

func TestANameGivesOneBodyHoweverItIsTyped(t *testing.T) {
	for name, want := range namedBodies {
		if got, err := geometry.ParseBody(" " + strings.ToUpper(name) + "\r"); err != nil || got != want {
			t.Errorf("%s in capitals gives %p, %v, want %p", name, got, err, want)
		}
	}
	if _, err := geometry.ParseBody("cube"); err == nil || !strings.Contains(err.Error(), `"cube" (want blob, pebble`) {
		t.Errorf("an unknown shape gives %v, want an error that lists the known ones", err)
	}
}

func TestShapesAreSmoothLoopsOfTheBlobsWeight(t *testing.T) {
	for name, body := range namedBodies {
		ring := body.Outline(1e-5)[0]
		var area, turning, sharpest float64
		for i, p := range ring {
			q, r := ring[(i+1)%len(ring)], ring[(i+2)%len(ring)]
			turn := math.Atan2(q.Sub(p).Cross(r.Sub(q)), q.Sub(p).Dot(r.Sub(q)))
			area, turning, sharpest = area+p.Cross(q)/2, turning+turn, max(sharpest, math.Abs(turn))
		}
		if weight := area / math.Pi; weight < 0.88 || weight > 1.05 {
			t.Errorf("%s has %.2f of the blob's area", name, weight)
		}
		if math.Abs(turning-2*math.Pi) > 1e-6 || sharpest > 0.1 {
			t.Errorf("%s turns %.2f radians in all and %.2f at one point, want one turn and no kink", name, turning, sharpest)
		}
	}
}

func TestNoTwoShapesAreAlikeAt24Pixels(t *testing.T) {
	// Enough to change a 16 px body by a pixel along a third of its rim.
	const least = 17.0
	names := geometry.BodyNames()
	var pictures [][]uint8
	for _, body := range namedBodies {
		silhouette := geometry.Clip{Side: 24, Frames: 1, Draw: func(s *geometry.Scene, _ int) {
			s.Reset(24)
			s.Add(geometry.Shape{Polygon: s.Snap(s.View(), body.Outline(geometry.Tolerance(24))...), Alpha: 0xff})
		}}
		pictures = append(pictures, raster.NewFilm(silhouette, color.NRGBA{A: 0xff}, color.NRGBA{}).Image(0).Pix)
	}
	for i, a := range pictures {
		for k, b := range pictures[:i] {
			pixels := 0.0
			for at := 3; at < len(a); at += 4 {
				pixels += math.Abs(float64(a[at])-float64(b[at])) / 0xff
			}
			if pixels < least {
				t.Errorf("%s and %s differ by %.1f pixels, want %v", names[k], names[i], pixels, least)
			}
		}
	}
}

func TestEveryExpressionKeepsClearOfEveryShapesRim(t *testing.T) {
	for name, body := range namedBodies {
		avatar, rim := avatarWith(t, motion.Options{Size: 256, Body: body}), body.Outline(1e-3)
		for _, e := range motion.Expressions() {
			for _, eye := range avatar.Play(e).Pose(0).Figure.Eyes {
				for _, p := range eye.Outline {
					// A body's room is the distance from its face to its rim.
					probe, err := geometry.NewBody(rim, geometry.Face{Centre: p})
					if err != nil || probe.Room() < 0.04 {
						t.Errorf("%s, %v: an eye is on the rim at %.2f", name, e, p)
						break
					}
				}
			}
		}
	}
}

func TestSymbolsStayInsideEveryKeptBody(t *testing.T) {
	for name, body := range namedBodies {
		for _, size := range []int{24, 128} {
			avatar := avatarWith(t, motion.Options{Size: size, Body: body, KeepBody: true})
			for state, holes := range map[motion.State]int{motion.Blocked: 2, motion.Thinking: 3} {
				clip := avatar.Play(state).Loop(25)
				for frame := range clip.Frames {
					if got := len(clip.Scene(frame).Shapes[0].Polygon) - 1; got != holes {
						t.Fatalf("%s, %v at %d px, frame %d: %d holes, want %d", name, state, size, frame, got, holes)
					}
				}
			}
		}
	}
}

func TestAFittedFaceTakesTheRoomiestPlaceNearestTheMiddle(t *testing.T) {
	rectangle := func(left, top, right, bottom float64) []geometry.Point {
		return []geometry.Point{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}}
	}
	for _, c := range []struct {
		name    string
		rings   [][]geometry.Point
		x, room float64
	}{
		{"a bar", [][]geometry.Point{rectangle(-1, -0.3, 1, 0.3)}, 0, 0.3},
		{"two parts", [][]geometry.Point{rectangle(-0.2, -0.2, 0.2, 0.2), rectangle(0.3, -0.4, 1.1, 0.4)}, 0.7, 0.4},
	} {
		face, room := geometry.FitFace(c.rings)
		if face.Centre.Sub(geometry.Point{X: c.x}).Len() > 0.05 || math.Abs(room-c.room) > 0.005 {
			t.Errorf("%s: the face is at %.3f with room %.3f, want x = %v and %v", c.name, face.Centre, room, c.x, c.room)
		}
	}
}

func TestAFlatBodyNarrowsInASpinButNotInAGlance(t *testing.T) {
	tablet, _ := geometry.ParseBody("tablet")
	if glance, edgeOn := tablet.Narrowing(0.9), tablet.Narrowing(math.Pi/2); glance != 1 || edgeOn > 0.6 {
		t.Errorf("the width is %.2f in a glance and %.2f edge on, want 1 and at most 0.6", glance, edgeOn)
	}
}

// BenchmarkShapes draws and paints one frame.
func BenchmarkShapes(b *testing.B) {
	for _, state := range []motion.State{motion.Idle, motion.Done} {
		for name, body := range namedBodies {
			b.Run(state.String()+"/"+name, func(b *testing.B) {
				clip := avatarWith(b, motion.Options{Size: 128, Body: body}).Play(state).Loop(50)
				painter := raster.NewPainter(raster.NewFilm(clip, color.NRGBA{A: 0xff}, color.NRGBA{}))
				for i := 0; b.Loop(); i++ {
					painter.Paint(i % clip.Frames)
				}
			})
		}
	}
}
