package sheet

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

func mustFilm(t testing.TB, b Board, o Options) *raster.Film {
	t.Helper()
	f, err := b.Film(o)
	if err != nil {
		t.Fatalf("%v: %v", b, err)
	}
	return f
}

func wantError(t *testing.T, b Board, o Options, want string) {
	t.Helper()
	if _, err := b.Film(o); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		t.Errorf("%v: error %v, want one line with %q", b, err, want)
	}
}

func keysOf(b Board) []string {
	l, _ := newLayout(b, Options{})
	return append(l.keys, "title")
}

func samePixels(a, b *raster.Film) bool {
	return a.Bounds() == b.Bounds() && bytes.Equal(a.Image(0).Pix, b.Image(0).Pix)
}

func sameCell(c raster.Cell, clip geometry.Clip) bool {
	return samePixels(raster.NewFilm(c.Clip, c.Ink, color.NRGBA{}), raster.NewFilm(clip, c.Ink, color.NRGBA{}))
}

func TestNamesParseInAnyCase(t *testing.T) {
	for i, name := range Names() {
		if b, err := Parse(strings.ToUpper(name)); err != nil || b != Board(i) || b.String() != name {
			t.Errorf("Parse(%q) = %v, %v", name, b, err)
		}
	}
	if _, err := Parse("poster"); err == nil || !strings.Contains(err.Error(), "filmstrip or sidebar") {
		t.Errorf("error %v does not list the boards", err)
	}
}

func TestBoardsShowEverything(t *testing.T) {
	for b, want := range map[Board]int{
		States: 6, Sizes: 24, Faces: 33, Colors: 16, Shapes: len(geometry.BodyNames()),
		Moods: 44, Seeds: 24, Filmstrip: 16, Sidebar: 6,
	} {
		if f := mustFilm(t, b, Options{}); len(f.Cells) != want || f.Frames != 1 {
			t.Errorf("%v has %d avatars and %d frames, want %d and 1", b, len(f.Cells), f.Frames, want)
		}
	}
}

func TestBoardsShowChosenCellsAndACharactersMotions(t *testing.T) {
	hop := &motion.Animation{Name: "hop", Length: time.Second, Body: motion.Body{Y: motion.Wave{To: -0.3}}}
	o := Options{Avatar: motion.Options{Library: &motion.Library{Motions: []*motion.Animation{hop, {Name: "happy", Length: time.Second}}}}}
	if n := len(mustFilm(t, Moods, o).Cells); n != 45 {
		t.Errorf("moods has %d avatars, want 44 and hop", n)
	}
	o.Cells, o.Once, o.FPS = []motion.Act{hop, motion.Thinking}, true, 10
	f := mustFilm(t, States, o)
	if len(f.Cells) != 2 || !f.Once || f.Length != 1400*time.Millisecond {
		t.Fatalf("%d cells play for %v, once is %v", len(f.Cells), f.Length, f.Once)
	}
	top := func(frame int) int32 { return f.Cells[0].Clip.Scene(frame).Shapes[0].Polygon.Bounds().Min.Y }
	if top(5) >= top(0) || top(10) != top(0) || top(13) != top(0) {
		t.Error("hop does not keep its tempo and then wait")
	}
	wantError(t, States, Options{Cells: []motion.Act{motion.Mood(99)}}, "unknown mood")
	wantError(t, 99, Options{}, "unknown sheet")
}

func TestNothingOverlapsOrIsCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := Board(rapid.IntRange(0, len(boards)-1).Draw(t, "board"))
		l, _ := newLayout(b, Options{
			Avatar: motion.Options{Size: rapid.IntRange(8, 160).Draw(t, "size"), Scale: rapid.Float64Range(0.5, 2).Draw(t, "scale")},
			Labels: rapid.MapOfN(rapid.SampledFrom(keysOf(b)), rapid.StringMatching(`[WÉgjЖ_ ]{0,24}`), 0, 8).Draw(t, "labels"),
		})
		f, err := l.film()
		if err != nil {
			t.Fatal(err)
		}
		var boxes []image.Rectangle
		for _, c := range f.Cells {
			boxes = append(boxes, image.Rect(0, 0, c.Clip.Side, c.Clip.Side).Add(c.At))
		}
		for _, m := range l.marks {
			if m.color == l.strong || m.color == l.muted {
				boxes = append(boxes, pixelsOf(m))
			}
		}
		for i, box := range boxes {
			if !box.In(f.Bounds()) {
				t.Fatalf("%v reaches out of %v", box, f.Bounds())
			}
			for _, other := range boxes[:i] {
				if box.Overlaps(other) {
					t.Fatalf("%v overlaps %v", box, other)
				}
			}
		}
	})
}

func pixelsOf(m mark) (r image.Rectangle) {
	for _, ring := range m.path {
		for _, p := range ring {
			r = r.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(int(math.Floor(p.X)), int(math.Floor(p.Y)))))
		}
	}
	return r.Add(m.at)
}

func TestEveryLabelCanBeReplaced(t *testing.T) {
	for b := range Board(len(boards)) {
		standard := mustFilm(t, b, Options{})
		for _, key := range keysOf(b) {
			f := mustFilm(t, b, Options{Labels: map[string]string{strings.ToUpper(key): "other"}})
			if bytes.Equal(f.Backdrop.Pix, standard.Backdrop.Pix) {
				t.Errorf("%v: label %s changes nothing", b, key)
			}
		}
	}
}

func TestAvatarsShareOneLoop(t *testing.T) {
	for b := range Board(len(boards)) {
		f := mustFilm(t, b, Options{FPS: 10, Duration: 3 * time.Second})
		frames, length := 30, 3*time.Second
		if b == Filmstrip {
			frames, length = 1, 0
		}
		for i, c := range f.Cells {
			if c.Clip.Frames != frames || f.Frames != frames || f.Length != length {
				t.Errorf("%v: avatar %d has %d of %d frames in %v, want %d in %v", b, i, c.Clip.Frames, f.Frames, f.Length, frames, length)
			}
		}
	}
}

func TestCellsShowTheTimeAskedFor(t *testing.T) {
	avatar, _ := motion.NewAvatar(motion.Options{})
	done, at := avatar.Play(motion.Done), 900*time.Millisecond
	if f := mustFilm(t, States, Options{Time: &at, FPS: 25}); f.Frames != 1 || !sameCell(f.Cells[5], done.At(at)) {
		t.Errorf("states does not show done at %v", at)
	}
	for i, c := range mustFilm(t, Filmstrip, Options{Time: &at}).Cells {
		if want := at + time.Duration(i)*400*time.Millisecond; !sameCell(c, done.At(want)) {
			t.Errorf("frame %d of the filmstrip is not done at %v", i, want)
		}
	}
}

func TestOnlyBoardsThatPlayTakeAnAct(t *testing.T) {
	timeline := []motion.Step{{Act: motion.Blocked}, {Act: motion.Thinking}}
	for b := range Board(len(boards)) {
		for _, o := range []Options{{Act: motion.Working}, {Timeline: timeline}} {
			if changed := !samePixels(mustFilm(t, b, o), mustFilm(t, b, Options{})); changed != b.Plays() {
				t.Errorf("%v: changed by %v%v is %t, but Plays is %t", b, o.Act, o.Timeline, changed, b.Plays())
			}
		}
	}
}

func TestTextOnTransparencyKeepsItsColour(t *testing.T) {
	m, want := mustFilm(t, States, Options{Theme: ink.Dark}).Backdrop, newPalette(ink.Dark.Background()).strong
	partial := 0
	for i := 0; i < len(m.Pix); i += 4 {
		if red, alpha := int(m.Pix[i]), m.Pix[i+3]; alpha > 64 && alpha < 255 {
			partial++
			if math.Abs(float64(red-int(want.R))) > 4 {
				t.Fatalf("a pixel of alpha %d has red %d, want %d", alpha, red, want.R)
			}
		}
	}
	if corner := m.NRGBAAt(0, 0); corner.A != 0 || partial == 0 {
		t.Errorf("corner %v and %d partly covered pixels, want transparent and some", corner, partial)
	}
}

func TestTextIsLegibleOnAnyBackground(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.SliceOfN(rapid.Byte(), 3, 3).Draw(t, "page")
		p := newPalette(color.NRGBA{c[0], c[1], c[2], 0xff})
		// On a middle grey not even black or white reaches much more.
		if got := ink.Contrast(p.muted, p.page); got < 4 {
			t.Fatalf("contrast of %v on %v is %.1f", p.muted, p.page, got)
		}
	})
}

func TestBadOptionsAreNamed(t *testing.T) {
	label := func(key, text string) Options { return Options{Labels: map[string]string{key: text}} }
	for want, o := range map[string]Options{
		`unknown label "busy" (want idle, working, waiting, blocked, thinking, done or title)`: label("busy", "x"),

		"no '空' (U+7A7A)":   label("idle", "空闲"),
		"control character": label("idle", "two\nlines"),
		"joins or reorders": label("idle", "خامل"),
		"not UTF-8":         label("idle", "caf\xe9"),
		"longer than 200":   label("idle", strings.Repeat("x", 201)),
		"given twice":       {Labels: map[string]string{"idle": "a", "Idle": "b"}},
		"fps NaN":           {FPS: math.NaN()},
		"duration -1s":      {Duration: -time.Second},
		"size":              {Avatar: motion.Options{Size: 1e6}},
		"are too many":      {Avatar: motion.Options{Size: 2048, Scale: 4}},
	} {
		wantError(t, States, o, want)
	}
	wantError(t, Colors, Options{Timeline: []motion.Step{}}, "timeline")
}

// The sum shows only that processors agree, once this runs under GOAMD64=v3 and
// on arm64. It changes with the design: look at the boards, then copy the new one.
func TestBackdropsAreTheSameOnEveryProcessor(t *testing.T) {
	sum := crc32.NewIEEE()
	for b := range Board(len(boards)) {
		for _, scale := range []float64{0.5, 1, 1.1, 1.25, 1.5, 2} {
			for _, o := range []Options{{Background: ink.Light.Background()}, {Theme: ink.Dark}} {
				o.Avatar.Scale = scale
				sum.Write(mustFilm(t, b, o).Backdrop.Pix)
			}
		}
	}
	if got, want := fmt.Sprintf("%08x", sum.Sum32()), "47766057"; got != want {
		t.Errorf("checksum %s, want %s", got, want)
	}
}

func BenchmarkFilm(b *testing.B) {
	for board := range Board(len(boards)) {
		b.Run(board.String(), func(b *testing.B) {
			for b.Loop() {
				mustFilm(b, board, Options{Background: ink.Light.Background()})
			}
		})
	}
}
