package golden_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
)

func TestMain(m *testing.M) { chrometest.Main(m) }

// askChromium runs the body of an async function that has a file as blob.
func askChromium[T any](t *testing.T, file []byte, body string) T {
	t.Helper()
	ctx := chrometest.Shared(t).Context()
	// Only a secure page has ImageDecoder, and a file is one.
	if secure, _ := chromedp.Run(ctx, chromedp.Evaluate[bool]("isSecureContext && !document.querySelector('meta')")); !secure {
		must(chromedp.Do(ctx, chromedp.Navigate("file://"+folder(t, map[string][]byte{"a.html": []byte("<p>")})+"/a.html")))
	}
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](fmt.Sprintf(`(async blob => {%s})(new Blob([Uint8Array.from(atob(%q), c => c.charCodeAt())]))`,
		body, base64.StdEncoding.EncodeToString(file)), chromedp.EvalAwaitPromise))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// inChromium returns a file as an <img> shows it.
func inChromium(t *testing.T, file []byte) golden.Source {
	t.Helper()
	png, err := base64.StdEncoding.DecodeString(askChromium[string](t, file, `
		const img = Object.assign(new Image(), {src: URL.createObjectURL(blob)});
		await img.decode();
		const canvas = Object.assign(document.createElement("canvas"), {width: img.naturalWidth, height: img.naturalHeight});
		canvas.getContext("2d").drawImage(img, 0, 0);
		return canvas.toDataURL().split(",")[1];`))
	must(err)
	return golden.Bytes(png)
}

func expectAsInChromium(t *testing.T, name string, file []byte, tolerance uint8) {
	t.Helper()
	if r := golden.Compare(inChromium(t, file), golden.Bytes(file), golden.Options{Tolerance: tolerance}); !r.OK() {
		t.Errorf("%s: %v", name, r)
	}
}

// JPEG leaves the rounding of its transform to the decoder.
const jpegRounding = 3

func webpOf(t *testing.T, m image.Image, args string) []byte {
	return convert(t, pngOf(m), "ffmpeg", strings.Fields("-i in "+args+" out.webp")...)
}

func TestOrientationIsAsInChromium(t *testing.T) {
	webp := webpOf(t, swatches(), "-lossless 1")
	for orientation := range uint16(10) {
		exif := exifOf([]binary.ByteOrder{binary.BigEndian, binary.LittleEndian}[orientation%2], orientation)
		expectAsInChromium(t, fmt.Sprint("JPEG ", orientation), jpegWithEXIF(exif), jpegRounding)
		expectAsInChromium(t, fmt.Sprint("PNG ", orientation), tagged(chunk("eXIf", exif)), 0)
		// Chromium leaves a WebP as stored, but its format lets other viewers turn it.
		if r := golden.Compare(inChromium(t, tagged(chunk("eXIf", exif))), golden.Bytes(extendedWebP(webp, nil, exif)), exact); !r.OK() {
			t.Errorf("WebP %d: %v", orientation, r)
		}
	}
	png, turn := tagged(), exifOf(binary.BigEndian, 3)
	expectAsInChromium(t, "after the pixels", slices.Insert(png, len(png)-12, chunk("eXIf", turn)...), 0)
	expectAsInChromium(t, "cut short", jpegWithEXIF(turn[:14]), jpegRounding)
}

func TestAResolutionCountsWhereChromiumResizesThePicture(t *testing.T) {
	for _, c := range []struct{ plain, file []byte }{
		{jpegOf(swatches()), jpegWithEXIF(exifAt216DPI(9, 6))},
		{jpegOf(swatches()), jpegWithEXIF(exifAt216DPI(27, 18))},
		{tagged(), tagged(chunk("eXIf", exifAt216DPI(9, 6)))},
	} {
		if r, shown := compare(c.plain, c.file), golden.Compare(inChromium(t, c.plain), inChromium(t, c.file), exact); r.Status != shown.Status {
			t.Errorf("%v, but in Chromium %v", r, shown)
		}
	}
}

func TestColourMetadataIsAsInChromium(t *testing.T) {
	gama := func(v int) []byte { return chunk("gAMA", words(v)) }
	cicp := func(primaries, transfer byte) []byte { return chunk("cICP", []byte{primaries, transfer, 0, 1}) }
	narrow := chunk("cHRM", words(31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000))
	wide := chunk("cHRM", words(34570, 35850, 68000, 32000, 21000, 71000, 15000, 6000))
	srgb, p3, grey := chunk("sRGB", []byte{0}), profile("RGB ", displayP3, 0), profile("GRAY", sRGB, 1.4)
	png, grayPNG, jpeg, webp := tagged(), pngOf(greys()), jpegOf(swatches()), webpOf(t, swatches(), "-lossless 1")
	cases := map[string][2][]byte{
		"a profile in a JPEG":       {jpeg, jpegWithProfile(jpeg, p3)},
		"sRGB's profile in a JPEG":  {jpeg, jpegWithProfile(jpeg, profile("RGB ", sRGB, 0))},
		"a profile in a WebP":       {webp, extendedWebP(webp, p3, nil)},
		"a grey profile":            {grayPNG, withChunks(pngOf(greys()), iccp(grey))},
		"a grey profile in a JPEG":  {jpegOf(greys()), jpegWithProfile(jpegOf(greys()), grey)},
		"a colour profile on greys": {grayPNG, withChunks(pngOf(greys()), iccp(profile("RGB ", sRGB, 1.4)))},
		"gamma on greys":            {grayPNG, withChunks(pngOf(greys()), gama(70000))},
	}
	for name, chunks := range map[string][][]byte{
		"text, a time and a resolution": {chunk("tEXt", []byte("a\x00b")), chunk("tIME", []byte{7, 234, 1, 1, 0, 0, 0}), chunk("pHYs", words(5669, 2835), []byte{1})},

		"linear": {gama(100000)}, "gamma 1.8": {gama(55556)}, "gamma 2.2": {gama(45455)}, "gamma 2.15": {gama(46500)}, "gamma 0": {gama(0)},
		"sRGB": {srgb}, "sRGB over gamma": {srgb, gama(100000), wide},
		"primaries alone": {wide}, "primaries and gamma": {gama(45455), wide}, "sRGB's primaries and gamma 1.8": {gama(55556), narrow},
		"P3's profile": {iccp(p3)}, "sRGB's profile": {iccp(profile("RGB ", sRGB, 0))}, "a profile over gamma": {iccp(p3), gama(100000)},
		"a profile over sRGB": {iccp(p3), srgb}, "a damaged profile": {iccp(p3[:200])}, "a damaged profile and gamma": {iccp(p3[:200]), gama(100000)},
		"a grey profile on colours": {iccp(grey)},
		"cICP over a profile":       {cicp(1, 13), iccp(p3)}, "unknown cICP": {cicp(2, 2), iccp(p3)},
	} {
		cases[name] = [2][]byte{png, tagged(chunks...)}
	}
	for _, primaries := range []byte{1, 4, 5, 6, 7, 8, 9, 11, 12, 22} {
		cases[fmt.Sprint("primaries ", primaries)] = [2][]byte{png, tagged(cicp(primaries, 13))}
	}
	for _, transfer := range []byte{1, 4, 5, 6, 7, 8, 11, 14, 15, 17} {
		cases[fmt.Sprint("transfer ", transfer)] = [2][]byte{png, tagged(cicp(1, transfer))}
	}
	for name, c := range cases {
		plain, file := c[0], c[1]
		tolerance := uint8(2)
		if strings.Contains(name, "JPEG") {
			tolerance = 4 * jpegRounding // the conversion is steep near black
		}
		expectAsInChromium(t, name, file, tolerance)
		if r, shown := compare(plain, file), golden.Compare(inChromium(t, plain), inChromium(t, file), exact); r.Status != shown.Status {
			t.Errorf("%s, beside the plain file: %v, but in Chromium %v", name, r, shown)
		}
	}
}

func TestHDRDiffersFromThePlainPicture(t *testing.T) {
	for _, transfer := range []byte{16, 18} {
		if r := compare(tagged(), tagged(chunk("cICP", []byte{1, transfer, 0, 1}))); r.Status != golden.Different {
			t.Errorf("transfer %d: %v", transfer, r)
		}
	}
}

func TestAChangeBeyondSRGBCountsUnderOneProfile(t *testing.T) {
	red := func(blue uint8) []byte {
		m := box(0, yellow)
		copy(m.Pix, []byte{0xff, 0, blue, 0xff})
		return withChunks(pngOf(m), iccp(profile("RGB ", displayP3, 0)))
	}
	if r := compare(red(0), red(9)); r.Pixels != 1 {
		t.Error(r)
	}
}

func TestLossyFilesDecodeAsInChromium(t *testing.T) {
	for _, sampling := range []string{"420", "422", "444"} {
		for _, size := range []string{"27:18", "18:17", "3:5"} {
			args := fmt.Sprintf("-i in -vf crop=%s:0:0 -pix_fmt yuvj%sp -q:v 2 out.jpg", size, sampling)
			expectAsInChromium(t, args, convert(t, pngOf(swatches()), "ffmpeg", strings.Fields(args)...), jpegRounding)
		}
	}
	expectAsInChromium(t, "WebP", webpOf(t, swatches(), "-quality 60"), 0)
	expectAsInChromium(t, "WebP with alpha", webpOf(t, box(3, yellow), "-quality 60"), 0)
}

func TestBitmapIconsAreAsInChromium(t *testing.T) {
	for _, bits := range []int{1, 4, 8, 16, 24, 32} {
		for _, variant := range []bool{false, true} {
			var tolerance uint8
			if bits == 32 && !variant {
				tolerance = 1 // a canvas premultiplies
			}
			expectAsInChromium(t, fmt.Sprint(bits, " bits, variant ", variant), bitmapIcon(bits, variant), tolerance)
		}
	}
}

// looping is a video that plays so many times.
type looping struct {
	video
	plays int
}

func (v *looping) Plays() int { return v.plays }

func TestLoopCountsAreAsInChromium(t *testing.T) {
	blank := slices.Repeat([]*image.NRGBA{image.NewNRGBA(image.Rect(0, 0, 4, 4))}, 2)
	for count := range 4 {
		c := slide(func(c *clip) { c.plays = count })
		for kind, file := range map[string][]byte{"gif": c.gif(), "png": c.apng(), "webp": animatedWebP(4, byte(count), 20, 20)} {
			frames := &looping{video{c.frames, 20 * time.Millisecond, box(0, none)}, askChromium[int](t, file, `
				const decoder = new ImageDecoder({data: await blob.arrayBuffer(), type: "image/`+kind+`"});
				await decoder.decode();
				const repeats = decoder.tracks.selectedTrack.repetitionCount;
				return repeats === Infinity ? 0 : repeats + 1;`)}
			if kind == "webp" {
				frames.frames, frames.buffer = blank, blank[0]
			}
			if r := golden.Compare(golden.Decoded(func() (golden.Frames, error) { return frames, nil }), golden.Bytes(file), exact); !r.OK() {
				t.Errorf("%s with a count of %d: %v", kind, count, r)
			}
		}
	}
}

func TestVeryShortDelaysPlaySlowly(t *testing.T) {
	each := func(delay int) clip {
		return slide(func(c *clip) { c.delays = slices.Repeat([]int{delay}, len(c.delays)) })
	}
	for name, c := range map[string]struct {
		want, got []byte
		same      bool
	}{
		"GIF at 0":            {each(10).gif(), each(0).gif(), true},
		"GIF at 10 ms":        {each(10).gif(), each(1).gif(), true},
		"GIF at 10 ms merged": {each(1).gif(), slide(func(c *clip) { *c = each(1) }, merged).gif(), false},
		"APNG at 10.9 ms":     {each(10).gif(), each(109).apngAt(10000), true},
		"APNG at 11 ms":       {each(10).gif(), each(11).apngAt(1000), false},
		"WebP at 10 ms":       {animatedWebP(4, 0, 100, 100), animatedWebP(4, 0, 10, 10), true},
	} {
		if r := compare(c.want, c.got); r.OK() != c.same {
			t.Errorf("%s: %v", name, r)
		}
	}
}

// Its decoders report delays as stored, so only playing shows the rule.
func TestChromiumPlays11MillisecondsSoonerThan10(t *testing.T) {
	const frames = 300
	race := func(milliseconds int) string {
		c := clip{append(slices.Repeat([]*image.NRGBA{box(0, yellow)}, frames), box(0, orange)), slices.Repeat([]int{milliseconds}, frames+1), 1}
		return `<img style="display:block" src="data:image/png;base64,` + base64.StdEncoding.EncodeToString(c.apngAt(1000)) + `">`
	}
	ctx := chrometest.Shared(t).Context()
	page := folder(t, map[string][]byte{"a.html": []byte(`<meta><body style="margin:0">` + race(11) + race(10))})
	must(chromedp.Do(ctx, chromedp.Navigate("file://"+page+"/a.html")))
	for range time.Tick(200 * time.Millisecond) {
		data, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
		must(err)
		screen, _, err := image.Decode(bytes.NewReader(data))
		must(err)
		ended := func(row int) bool { return color.NRGBAModel.Convert(screen.At(1, 16*row+7)) == orange }
		if ended(1) {
			t.Fatal("frames of 10 ms played at their stored speed")
		}
		if ended(0) {
			return
		}
	}
}

// These come from other programs, and need no browser.
func TestOrdinaryFiles(t *testing.T) {
	read := func(name string) golden.Source {
		data, err := os.ReadFile("testdata/ordinary/" + name)
		must(err)
		return golden.Bytes(data)
	}
	for _, c := range []struct {
		want, got string
		tolerance uint8
		status    golden.Status
	}{
		{"upright.jpg", "exif6.jpg", 0, golden.Different},
		{"chroma420.png", "chroma420.jpg", jpegRounding, golden.Same}, // libjpeg's decoding, tagged by ImageMagick
		{"illustrator-entity.svg", "illustrator-entity.svg", 0, golden.Same},
		{"indent-spaces.svg", "indent-tabs.svg", 0, golden.Same},
		{"magick.ico", "magick.ico", 0, golden.Same},
	} {
		if r := golden.Compare(read(c.want), read(c.got), golden.Options{Tolerance: c.tolerance}); r.Status != c.status {
			t.Errorf("%s and %s: %v, want %s", c.want, c.got, r, c.status)
		}
	}
}

func FuzzMetadata(f *testing.F) {
	f.Add(profile("RGB ", displayP3, 0), exifAt216DPI(9, 6))
	f.Add(profile("RGB ", sRGB, 2.2), exifOf(binary.LittleEndian, 6))
	f.Fuzz(func(t *testing.T, profile, exif []byte) {
		if r := compare(tagged(), tagged(iccp(profile), chunk("eXIf", exif))); r.Status == golden.Unreadable {
			t.Error(r)
		}
	})
}
