package check

import (
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/motion/ink"
)

type painter func(m geometry.Affine, a, b color.NRGBA) geometry.Paint

func gradient(kind func(geometry.Affine, []geometry.Stop) geometry.Paint, from, to int32, alpha uint8) painter {
	return func(m geometry.Affine, a, b color.NRGBA) geometry.Paint {
		b.A = alpha
		return kind(m, []geometry.Stop{{Offset: from, Color: a}, {Offset: to, Color: b}})
	}
}

var painters = map[string]painter{
	"solid":            func(_ geometry.Affine, a, _ color.NRGBA) geometry.Paint { return geometry.Solid(a) },
	"linear":           gradient(geometry.Linear, 0, geometry.MaxOffset, 0xff),
	"radial":           gradient(geometry.Radial, 2000, geometry.MaxOffset, 0xff),
	"fading":           gradient(geometry.Radial, 0, geometry.MaxOffset, 0),
	"linear and sharp": gradient(geometry.Linear, 3000, 3000, 0xff),
	"radial and sharp": gradient(geometry.Radial, 5000, 5000, 0xff),
}

// confetti is a clip of overlapping polygons in random colours, larger the fewer they are.
func confetti(side, shapes int, paint painter) geometry.Clip {
	return geometry.Clip{Side: side, Frames: 4, Length: time.Second, Draw: func(s *geometry.Scene, frame int) {
		rng := rand.New(rand.NewPCG(uint64(frame), uint64(shapes)))
		colour := func() color.NRGBA {
			return color.NRGBA{byte(rng.Uint32()), byte(rng.Uint32()), byte(rng.Uint32()), 0xff}
		}
		*s = geometry.Scene{Side: side}
		for id := range shapes {
			span := float64(side * geometry.Subpixels)
			radius := span * 0.4 / math.Sqrt(float64(shapes))
			within := func() float64 { return radius + rng.Float64()*(span-2*radius) }
			m := geometry.Place(geometry.Point{X: radius, Y: radius * 0.8}, rng.Float64()*7, geometry.Point{X: within(), Y: within()})
			ring := make(geometry.Ring, 9)
			for i := range ring {
				y, x := math.Sincos(2 * math.Pi * float64(i) / 9)
				ring[i] = m.Apply(geometry.Point{X: x, Y: y}).Snap()
			}
			s.Shapes = append(s.Shapes, geometry.Shape{ID: id, Polygon: geometry.Polygon{ring}, Paint: paint(m, colour(), colour()), Alpha: 0xff - byte(id%3*60)})
		}
	}}
}

func TestChromiumAgreesOnEveryPaintInFewShapesAndMany(t *testing.T) {
	j := NewJudge(chrometest.Start(t))
	for name, paint := range painters {
		for _, size := range []int{24, 128} {
			for _, shapes := range []int{1, 8, 200} {
				j.Add(fmt.Sprint(shapes, " ", name, " at ", size), confetti(size, shapes, paint), ink.Default(), white)
			}
		}
	}
	verdicts(t, j, golden.Same)
}

func TestChromiumCatchesAWrongPaint(t *testing.T) {
	j := NewJudge(chrometest.Start(t))
	reverse := func(s *geometry.Shape) {
		stops := slices.Clone(s.Paint.Stops)
		stops[0].Color, stops[1].Color = stops[1].Color, stops[0].Color
		s.Paint.Stops = stops
	}
	for _, fault := range []struct {
		paint string
		plant func(*geometry.Shape)
	}{
		{"solid", func(s *geometry.Shape) { s.Paint.Color.G ^= 0x20 }},
		{"solid", func(s *geometry.Shape) { s.Paint = geometry.Paint{} }},
		{"linear", reverse},
		{"radial", func(s *geometry.Shape) { s.Paint.Kind = geometry.LinearPaint }},
		{"fading", reverse},
		{"linear and sharp", reverse},
	} {
		for _, c := range [][2]int{{24, 1}, {128, 1}, {128, 8}, {128, 200}} {
			clip := confetti(c[0], c[1], painters[fault.paint])
			spoilt := clip
			spoilt.Draw = func(s *geometry.Scene, frame int) {
				clip.Draw(s, frame)
				for i := range s.Shapes {
					fault.plant(&s.Shapes[i])
				}
			}
			j.add(fmt.Sprint(c[1], " ", fault.paint, " at ", c[0]), spoilt, clip, ink.Default(), white)
		}
	}
	verdicts(t, j, golden.Different)
}
