package outline

import (
	"image"
	"image/color"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

const ember = "../../docs/pictures/ember.svg"

func mustReadFile(t *testing.T, name string) *geometry.Body {
	t.Helper()
	body, err := readFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func TestEveryLogoShowsItsStatus(t *testing.T) {
	bodies := map[string]*geometry.Body{
		"a line":      mustRead(t, page(`<path d="M9 9 90 90" stroke="red"/>`)),
		"a starburst": mustRead(t, page(`<path d="`+star(23)+`" fill-rule="evenodd"/>`)),
		"mid-tone":    mustRead(t, page(`<circle cx="60" cy="42" r="32" fill="#c1694f"/><path d="M4 10h16v80H4z" fill="#c1694f"/>`)),
		"pale":        mustRead(t, page(`<circle cx="50" cy="50" r="40" fill="#ffe"/>`)),
	}
	for _, name := range []string{"testdata/ring.svg", "testdata/app-tile.svg", ember} {
		bodies[name] = mustReadFile(t, name)
	}
	for name, body := range bodies {
		for _, style := range []*motion.Style{nil, inOwnColors} {
			if n := statusPixels(t, body, style); n < 6 {
				t.Errorf("%s in the style %+v: blocked and thinking differ in %d pixels", name, style, n)
			}
		}
	}
}

func TestAFloatingFaceStandsOutFromTheInk(t *testing.T) {
	o := motion.Options{Body: mustRead(t, page(`<path d="M9 9 90 90M9 90 90 9" stroke="red" stroke-width="5"/>`))}
	shapes := play(t, o, motion.Idle).Still().Scene(0).Shapes
	if len(shapes) != 3 || shapes[1].UsesInk() || shapes[2].UsesInk() || alike(shapes[1].Paint.Color, shapes[2].Paint.Color, 0xff) {
		t.Errorf("got %d shapes, want the body, then a rim and eyes in opposite shades", len(shapes))
	}
}

func TestAWordmarksFaceIsClearOfItsLettersAndInsideTheCanvas(t *testing.T) {
	body := mustRead(t, page(`<path d="M2 50H98" stroke="teal" stroke-width="20" stroke-dasharray="5 2"/>`))
	o := motion.Options{Size: 100, Body: body, KeepBody: true}
	for _, act := range []motion.Act{motion.Neutral, motion.Waiting, motion.Thinking} {
		shapes := play(t, o, act).Still().Scene(0).Shapes
		if letters, face := shapes[0].Polygon.Bounds(), shapes[2].Polygon.Bounds(); face.Max.Y > letters.Min.Y {
			t.Errorf("%v: the face in %v is over the letters in %v", act, face.Pixels(), letters.Pixels())
		}
	}
	var acts []motion.Act
	for _, state := range motion.States() {
		acts = append(acts, state)
	}
	for _, mood := range motion.Moods() {
		acts = append(acts, mood)
	}
	for _, act := range acts {
		clip := play(t, o, act).Frames(10)
		for frame := range clip.Frames {
			for _, shape := range clip.Scene(frame).Shapes {
				if box := shape.Polygon.Bounds().Pixels(); !box.In(image.Rect(0, 0, o.Size, o.Size)) {
					t.Errorf("%v reaches %v in frame %d", act, box, frame)
				}
			}
		}
	}
}

func TestAStrokeThatDoesNotScaleIsAsWideAsOnThePage(t *testing.T) {
	got := mustRead(t, page(`<path d="M3 3V7H9" transform="scale(10)" fill="none" stroke="red" stroke-width="40" vector-effect="non-scaling-stroke"/>`))
	if want := mustRead(t, page(pathOf("M10 30H50V50H90V90H10z"))); bitmapOf(got.Outline(0)) != bitmapOf(want.Outline(0)) {
		t.Errorf("the outline is %v", got.Outline(1e-3))
	}
}

func TestOnlyATileLosesTheFaceThatIsLegibleOnIt(t *testing.T) {
	const mark = `<circle cx="50" cy="45" r="15" fill="#fff"/>`
	for shape, rings := range map[string]int{disc: 2, "M10 10H90V80H20L10 90z": 1} {
		if got := mustRead(t, page(pathOf(shape)+mark)).Outline(0); len(got) != rings {
			t.Errorf("%s has %d rings, want %d", shape, len(got), rings)
		}
	}
}

func TestAStarIsFoundInEveryFile(t *testing.T) {
	const plain = "M50 5L62 36 95 38 69 59 78 92 50 74 22 92 31 59 5 38 38 36Z"
	want := bitmapOf(mustRead(t, page(pathOf(plain))).Outline(0))
	for _, name := range []string{"figma-mask", "grad-shadow", "ink-offpage-image"} {
		got := bitmapOf(mustReadFile(t, "testdata/"+name+".svg").Outline(0))
		if n := got.without(want).count() + want.without(got).count(); n > 5 {
			t.Errorf("%s: %d cells are not the star's", name, n)
		}
	}
	tile := mustReadFile(t, "testdata/app-tile.svg").Outline(1e-3)
	if len(tile) != 2 || len(tile[1]) != 10 || area(tile[1]) >= 0 {
		t.Errorf("the tile has %d rings, want one with a hole of ten corners", len(tile))
	}
}

func TestLegibleAgreesWithWhatIsDrawn(t *testing.T) {
	for room := 0.2; room < 0.8; room += 0.037 {
		for shift := 0.0; shift < 0.125; shift += 0.03125 { // a pixel
			centre := xy(shift, 2*shift)
			body, err := geometry.NewBody([]ring{geometry.AppendCircle(nil, centre, room, 1e-5)}, geometry.Face{Centre: centre})
			if err != nil {
				t.Fatal(err)
			}
			if n := statusPixels(t, body, nil); legible(centre, body.Room(), 0xff) != (n >= 6) {
				t.Errorf("with room %.3f at %v, %d pixels differ, but legible says otherwise", room, centre, n)
			}
		}
	}
}

func TestOnlyAnAvatarWithNoStyleFillsInALineDrawing(t *testing.T) {
	body := mustRead(t, page(`<circle cx="50" cy="50" r="40" fill="none" stroke="currentColor" stroke-width="6"/>`))
	for style, want := range map[*motion.Style]color.NRGBA{nil: black, {}: white, inOwnColors: white} {
		if got := still(t, motion.Options{Body: body, Style: style}, motion.Idle).NRGBAAt(32, 44); got != want {
			t.Errorf("in the style %+v the inside is %v, want %v", style, got, want)
		}
	}
}

func TestABodyIsRebuiltFromItsDrawing(t *testing.T) {
	body := mustReadFile(t, ember)
	rebuilt, err := body.Drawing().Body()
	if err != nil || !reflect.DeepEqual(rebuilt, body) {
		t.Errorf("the body differs: %v", err)
	}
}

func TestALogoInItsOwnColoursLeans(t *testing.T) {
	clip := play(t, motion.Options{Body: mustReadFile(t, ember), Style: inOwnColors}, motion.Done).Frames(30)
	for frame := range clip.Frames {
		shapes := clip.Scene(frame).Shapes
		// The flame's gradient points down, and is the only one with its first colour.
		i := slices.IndexFunc(shapes, func(s geometry.Shape) bool {
			return len(s.Paint.Stops) > 0 && s.Paint.Stops[0].Color == color.NRGBA{R: 0xff, G: 0x3d, B: 0x54, A: 0xff}
		})
		p := shapes[i].Paint
		if tilt := math.Atan2(float64(p.To.X-p.From.X), float64(p.To.Y-p.From.Y)); math.Abs(tilt) > 18*math.Pi/180 {
			t.Fatalf("frame %d is tilted by %.2f", frame, tilt)
		}
	}
}

func TestRibbonsAreDrawnFromALogosColours(t *testing.T) {
	style := motion.SuggestStyle(mustReadFile(t, ember))
	if !style.Fill.Original || !slices.Contains(style.Ribbons.Colors, color.NRGBA{R: 0xff, G: 0xd8, A: 0xff}) {
		t.Errorf("the style is %+v, want the original with its yellow", style)
	}
	if slices.ContainsFunc(style.Ribbons.Colors, func(c color.NRGBA) bool { return c.R < 0xc0 }) {
		t.Errorf("the ribbons %v have the brown of the logs", style.Ribbons.Colors)
	}
	if style := motion.SuggestStyle(mustReadFile(t, "testdata/ring.svg")); !reflect.DeepEqual(style, motion.Style{}) {
		t.Errorf("a black logo's style is %+v, want the ink", style)
	}
	for ground, want := range map[string]bool{`"#ccc"`: false, `"#222"`: true, `"currentColor" opacity=".2"`: true} {
		body := mustRead(t, page(`<circle cx="50" cy="50" r="40" fill=`+ground+`/><circle cx="50" cy="50" r="20" fill="#fff"/>`))
		if got := motion.SuggestStyle(body).Fill.Original; got != want {
			t.Errorf("for white on %s, keeping the colours is %v", ground, got)
		}
	}
}
