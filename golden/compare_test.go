package golden_test

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/golden"
)

func TestPlantedFaultsAreCaughtAtDefaults(t *testing.T) {
	type fault struct {
		want, got []byte
		reason    string
	}
	deepGray := func(v uint16) []byte {
		m := image.NewGray16(image.Rect(0, 0, 2, 2))
		m.SetGray16(1, 1, color.Gray16{v})
		return pngOf(m)
	}
	still := pngOf(box(0, yellow))
	faults := map[string]fault{
		"one pixel off by one":       {still, pngOf(with(box(0, yellow), 1, 7, color.NRGBA{0xf2, 0xb5, 0x1d, 0xff})), "1 of 256 pixels differ, by up to 1"},
		"alpha off by one":           {still, pngOf(with(box(0, yellow), 15, 15, color.NRGBA{A: 1})), "1 of 256 pixels"},
		"one step of sixteen bits":   {deepGray(0x8080), deepGray(0x8081), "1 of 4 pixels"},
		"#ff9800 for #f2b51c":        {still, pngOf(box(0, orange)), "16 of 256 pixels"},
		"a white shape vanishes":     {pngOf(box(0, white)), pngOf(box(0, color.NRGBA{0xff, 0xff, 0xff, 0})), "16 of 256 pixels"},
		"a size change":              {still, pngOf(box(0, yellow).SubImage(image.Rect(0, 0, 16, 15))), "size is 16x15, expected 16x16"},
		"a still for an animation":   {slide().gif(), still, "frame 0 at 20ms, where frame 1 is expected"},
		"an animation for its still": {still, slide().apng(), "frame 1 at 20ms"},
		"a missing file":             {still, nil, "got: "},
	}
	for format, encode := range map[string]func(clip) []byte{"GIF": clip.gif, "APNG": clip.apng} {
		add := func(name, reason string, change func(*clip)) {
			faults[format+" "+name] = fault{encode(slide()), encode(slide(change)), reason}
		}
		add("one late frame", "frame 8 at 160ms: 1 of 256", func(c *clip) { with(c.frames[8], 0, 0, white) })
		add("one delay", "frame 6 at 140ms, where frame 7", func(c *clip) { c.delays[6] = 3 })
		add("two delays that cancel", "frame 6 at 140ms", func(c *clip) { c.delays[6], c.delays[7] = 3, 1 })
		add("the last delay", "frame 9 ends the loop at 210ms, expected 200ms", func(c *clip) { c.delays[9] = 3 })
		add("the loop count", "plays 3 times, expected forever", func(c *clip) { c.plays = 3 })
		add("one play", "plays once, expected forever", func(c *clip) { c.plays = 1 })
		add("a lost last frame", "at 180ms", func(c *clip) { c.frames, c.delays = c.frames[:9], c.delays[:9] })
		add("a frame of no length", "frame 2 at 40ms", func(c *clip) {
			c.frames, c.delays = slices.Insert(c.frames, 2, box(9, white)), slices.Insert(c.delays, 2, 0)
		})
	}
	for name, f := range faults {
		t.Run(name, func(t *testing.T) {
			dir := folder(t, map[string][]byte{"want": f.want, "got": f.got})
			status := golden.Different
			if f.got == nil {
				must(os.Remove(filepath.Join(dir, "got")))
				status = golden.Missing
			}
			r := golden.Compare(golden.File(filepath.Join(dir, "want")), golden.File(filepath.Join(dir, "got")), exact)
			if r.Status != status || !strings.Contains(r.Reason, f.reason) {
				t.Errorf("got %v, want %s: %s", r, status, f.reason)
			}
		})
	}
}

func TestOtherEncodingsOfTheSamePictureAreEqual(t *testing.T) {
	var stored bytes.Buffer
	must((&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&stored, box(0, yellow)))
	still := pngOf(box(0, yellow))
	ticks := func(n int) func(*clip) { return func(c *clip) { c.delays = slices.Repeat([]int{n}, len(c.delays)) } }
	thrice := func(c *clip) { c.plays = 3 }
	once := func(c *clip) { c.plays = 1 }
	deep := image.NewNRGBA64(image.Rect(0, 0, 16, 16))
	for i, v := range box(0, yellow).Pix {
		deep.Pix[2*i], deep.Pix[2*i+1] = v, v
	}
	for name, pair := range map[string][2][]byte{
		"recompressed":               {still, stored.Bytes()},
		"with a palette":             {still, pngOf(indexedOf(box(0, yellow)))},
		"in sixteen bits":            {still, pngOf(deep)},
		"colour under zero alpha":    {still, pngOf(with(box(0, yellow), 9, 9, color.NRGBA{1, 2, 3, 0}))},
		"a GIF of one frame":         {still, clip{frames: slide().frames[:1], delays: []int{10}}.gif()},
		"GIF and APNG":               {slide(thrice).gif(), slide(thrice).apng()},
		"repeats merged":             {slide().gif(), slide(merged).gif()},
		"thirtieths merged":          {slide(ticks(1)).apngAt(30), slide(ticks(1), merged).apngAt(30)},
		"one frame, looped or not":   {clip{slide().frames[:1], []int{0}, 1}.gif(), clip{slide().frames[:1], []int{5}, 0}.gif()},
		"the last delay of one play": {slide(once).gif(), slide(once, func(c *clip) { c.delays[9] = 50 }).gif()},
	} {
		for _, r := range []golden.Result{compare(pair[0], pair[1]), compare(pair[1], pair[0])} {
			if !r.OK() {
				t.Errorf("%s: %v", name, r)
			}
		}
	}
}

func TestAGIFOptimisedByGifsicleIsEqual(t *testing.T) {
	rest := func(c *clip) { c.frames, c.delays = c.frames[3:6], c.delays[3:6] }
	for _, c := range []clip{slide(), slide(func(c *clip) { c.plays = 4 }), slide(rest)} {
		for _, flag := range []string{"-O3", "--interlace"} {
			if r := compare(c.gif(), convert(t, c.gif(), "gifsicle", flag, "in", "-o", "out")); !r.OK() {
				t.Errorf("%d frames after %s: %v", len(c.frames), flag, r)
			}
		}
	}
}

func TestOptionsLoosenNoMoreThanTheySay(t *testing.T) {
	// 16 pixels of 256 differ, by 13, 29 and 28: a mean of 70*16/1024.
	want, got := golden.Image(box(2, yellow)), golden.Image(box(2, orange))
	regions := func(r ...image.Rectangle) golden.Options { return golden.Options{Ignore: r} }
	for _, c := range []struct {
		opts   golden.Options
		status golden.Status
		pixels int64
	}{
		{golden.Options{Tolerance: 28}, golden.Different, 16},
		{golden.Options{Tolerance: 29}, golden.Same, 0},
		{golden.Options{Share: 0.062}, golden.Different, 16},
		{golden.Options{Share: 0.0625}, golden.Same, 16},
		{golden.Options{Tolerance: 29, Mean: 1.09}, golden.Different, 0},
		{golden.Options{Tolerance: 29, Mean: 1.1}, golden.Same, 0},
		{regions(image.Rect(2, 6, 5, 10)), golden.Different, 4},
		{regions(image.Rect(4, -5, 99, 99), image.Rect(2, 6, 5, 10)), golden.Same, 0},
		{regions(image.Rect(0, 0, 16, 16)), golden.Unreadable, 0},
	} {
		if r := golden.Compare(want, got, c.opts); r.Status != c.status || r.Pixels != c.pixels {
			t.Errorf("%+v: got %v with %d pixels, want %s with %d", c.opts, r, r.Pixels, c.status, c.pixels)
		}
	}
}

// video plays frames through one reused image, as a pipe from a decoder would.
type video struct {
	frames []*image.NRGBA
	delay  time.Duration
	buffer *image.NRGBA
}

func (v *video) Plays() int   { return 0 }
func (v *video) Close() error { return nil }

func (v *video) Next() (image.Image, time.Duration, error) {
	if len(v.frames) == 0 {
		return nil, 0, io.EOF
	}
	copy(v.buffer.Pix, v.frames[0].Pix)
	v.frames = v.frames[1:]
	return v.buffer, v.delay, nil
}

func TestFramesDecodedElsewhereAreComparedOnTheSameClock(t *testing.T) {
	play := func(frames []*image.NRGBA, delay time.Duration, opts golden.Options) golden.Result {
		return golden.Compare(golden.Bytes(slide(merged).gif()), golden.Decoded(func() (golden.Frames, error) {
			return &video{frames, delay, box(0, none)}, nil
		}), opts)
	}
	const exactly, nearly = 20 * time.Millisecond, 20050 * time.Microsecond
	if r := play(slide().frames, exactly, exact); !r.OK() {
		t.Errorf("the same frames: %v", r)
	}
	if r := play(slide().frames, nearly, exact); r.OK() {
		t.Error("late frames passed")
	}
	if r := play(slide().frames, nearly, golden.Options{Jitter: time.Millisecond}); !r.OK() {
		t.Errorf("late frames within the jitter: %v", r)
	}
	if r := play(nil, exactly, exact); r.Status != golden.Unreadable {
		t.Errorf("no frames: %v", r)
	}
}

func TestAnEndedContextStopsAComparison(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	frames := &video{slices.Repeat([]*image.NRGBA{box(0, yellow)}, 100), time.Second, box(0, none)}
	long := golden.Decoded(func() (golden.Frames, error) { cancel(); return frames, nil })
	r := golden.CompareContext(ctx, golden.Image(box(0, yellow)), long, exact)
	if r.Status != golden.Unreadable || len(frames.frames) < 99 {
		t.Errorf("%v with %d frames left", r, len(frames.frames))
	}
	if err := (golden.Results{r}).WriteHTML(ctx, io.Discard); err == nil {
		t.Error("the report was written all the same")
	}
}

func TestFoldersPairPicturesByName(t *testing.T) {
	a, b := pngOf(box(0, yellow)), pngOf(box(1, yellow))
	want := folder(t, map[string][]byte{"deep/same.PNG": a, "moved.png": a, "gone.png": a, "bad.gif": nil, "notes.txt": nil})
	got := folder(t, map[string][]byte{"moved.png": b, "new.png": a, "bad.gif": nil})
	must(os.Symlink(filepath.Join(want, "deep"), filepath.Join(got, "deep")))
	must(os.Symlink(got, filepath.Join(got, "loop")))
	pairs, err := golden.Pairs(want, got, golden.File, exact)
	must(err)
	var seen []string
	for _, r := range golden.CompareAll(t.Context(), pairs) {
		seen = append(seen, r.Name+" "+string(r.Status))
	}
	if want := []string{"bad.gif unreadable", "deep/same.PNG same", "gone.png missing", "moved.png different", "new.png extra"}; !slices.Equal(seen, want) {
		t.Errorf("got %q, want %q", seen, want)
	}
}

func TestComparingNothingFails(t *testing.T) {
	if _, err := golden.Pairs(t.TempDir(), t.TempDir(), golden.File, exact); err == nil {
		t.Error("two empty folders gave no error")
	}
	if golden.CompareAll(t.Context(), nil).OK() || golden.Compare(golden.Bytes(nil), golden.Bytes(nil), exact).OK() || golden.Compare(golden.Source{}, golden.Source{}, exact).OK() {
		t.Error("an empty comparison passed")
	}
}
