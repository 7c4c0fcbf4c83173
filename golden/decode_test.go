package golden_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/buddy-avatar/buddy/golden"
)

// Any bytes are valid filtered rows, so random ones reach every filter, type
// and depth with image/png as the judge.
func TestEveryKindOfPNGDecodesAsInImagePNG(t *testing.T) {
	kinds := [][3]int{ // colour type, channels, bits
		{0, 1, 1}, {0, 1, 2}, {0, 1, 4}, {0, 1, 8}, {0, 1, 16}, {2, 3, 8}, {2, 3, 16},
		{3, 1, 1}, {3, 1, 2}, {3, 1, 4}, {3, 1, 8}, {4, 2, 8}, {4, 2, 16}, {6, 4, 8}, {6, 4, 16},
	}
	adam7 := [][4]int{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(1, 70).Draw(t, "width"), rapid.IntRange(1, 20).Draw(t, "height")
		interlace, keyed := rapid.ByteMax(1).Draw(t, "interlace"), rapid.Bool().Draw(t, "tRNS")
		sparseness := rapid.SampledFrom([]int{1, 3, 40}).Draw(t, "sparseness")
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		noise := func(n, oneIn int) []byte {
			b := make([]byte, n)
			for i := range b {
				if rng.IntN(oneIn) == 0 {
					b[i] = byte(rng.Uint32())
				}
			}
			return b
		}
		for _, k := range kinds {
			passes := [][4]int{{0, 0, 1, 1}}
			if interlace == 1 {
				passes = adam7
			}
			var rows []byte
			for _, p := range passes {
				for y := p[1]; y < height && p[0] < width; y += p[3] {
					n := (width - p[0] + p[2] - 1) / p[2]
					rows = append(append(rows, byte(rng.IntN(5))), noise((n*k[1]*k[2]+7)/8, sparseness)...)
				}
			}
			chunks := [][]byte{ihdr(width, height, byte(k[2]), byte(k[0]), interlace)}
			if k[0] == 3 {
				chunks = append(chunks, chunk("PLTE", noise(3<<k[2], 1)))
			}
			if keyed && k[0] == 3 {
				chunks = append(chunks, chunk("tRNS", noise(2, 1)))
			} else if keyed && k[0] < 3 {
				chunks = append(chunks, chunk("tRNS", make([]byte, 2*k[1])))
			}
			data := pngFrom(append(chunks, chunk("IDAT", deflate(rows)))...)
			want, err := png.Decode(bytes.NewReader(data))
			if err != nil {
				t.Fatal(err)
			}
			if r := golden.Compare(golden.Image(want), golden.Bytes(data), exact); !r.OK() {
				t.Fatalf("colour type %d at %d bits: %v", k[0], k[2], r)
			}
		}
	})
}

func TestATransparentColoursBitsBeyondTheDepthDoNotCount(t *testing.T) {
	keyed := func(key ...byte) []byte {
		return pngFrom(ihdr(2, 1, 4, 0, 0), chunk("tRNS", key), chunk("IDAT", deflate([]byte{0, 0x35})))
	}
	if r := compare(keyed(0, 5), keyed(0xff, 0xf5)); !r.OK() {
		t.Error(r)
	}
}

func TestEveryDisposalComposites(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		canvas := box(0, none)
		var whole clip
		var parts []part
		g := &gif.GIF{}
		for i := range 6 {
			r := canvas.Rect
			if i > 0 {
				at := rapid.IntRange(0, 9)
				r = image.Rect(0, 0, 7, 7).Add(image.Pt(at.Draw(t, "x"), at.Draw(t, "y")))
			}
			m := box(rapid.IntRange(0, 12).Draw(t, "box"), []color.NRGBA{white, yellow, orange}[i%3]).SubImage(r).(*image.NRGBA)
			dispose := rapid.ByteMax(2).Draw(t, "dispose")
			parts = append(parts, part{m, 2, dispose, 1})
			g.Image, g.Delay, g.Disposal = append(g.Image, indexedOf(m)), append(g.Delay, 2), append(g.Disposal, dispose+1)

			shown := box(0, none)
			copy(shown.Pix, canvas.Pix)
			draw.Draw(shown, r, m, r.Min, draw.Over)
			whole.frames, whole.delays = append(whole.frames, shown), append(whole.delays, 2)
			if dispose < 2 {
				copy(canvas.Pix, shown.Pix)
			}
			if dispose == 1 {
				draw.Draw(canvas, r, image.Transparent, r.Min, draw.Src)
			}
		}
		for format, data := range map[string][]byte{"GIF": gifOf(g), "APNG": apngOf(parts, 100, 0)} {
			if r := compare(whole.apng(), data); !r.OK() {
				t.Fatalf("%s: %v", format, r)
			}
		}
	})
}

// Only changed rows are compared after the first frame.
func TestADifferenceIsCountedWhereverPatchesLeaveIt(t *testing.T) {
	dot := func(y int, c color.NRGBA, dispose byte) part {
		return part{with(box(0, none), 9, y, c).SubImage(image.Rect(9, y, 10, y+1)).(*image.NRGBA), 2, dispose, 0}
	}
	clip := func(dispose byte) []byte {
		return apngOf([]part{{box(0, yellow), 2, 0, 0}, dot(1, white, dispose), dot(14, white, 0), dot(12, white, 0)}, 100, 0)
	}
	for _, dispose := range []byte{1, 2} {
		if r := compare(clip(0), clip(dispose)); r.Pixels != 2 || !strings.Contains(r.Reason, "frame 2 at 40ms: 1 of 256") {
			t.Errorf("disposal %d: %v with %d pixels, want one in each of the last two frames", dispose, r, r.Pixels)
		}
	}
}

func TestAPNGBlendsTranslucentFrames(t *testing.T) {
	dot := func(c color.NRGBA) *image.NRGBA { return with(box(0, none), 0, 0, c) }
	red, blue := dot(color.NRGBA{R: 255, A: 102}), dot(color.NRGBA{B: 255, A: 51})
	// Alpha 0.2 over 0.4 is 0.52, of which 0.32 is red.
	mixed := dot(color.NRGBA{R: 157, B: 98, A: 133})
	if r := compare(apngOf([]part{{red, 1, 0, 0}, {mixed, 1, 0, 0}}, 100, 0), apngOf([]part{{red, 1, 0, 1}, {blue, 1, 0, 1}}, 100, 0)); !r.OK() {
		t.Error(r)
	}
}

func TestFilesFromFFmpegShowWhatWentIn(t *testing.T) {
	ffmpeg := func(in []byte, args string) []byte {
		return convert(t, in, "ffmpeg", strings.Fields("-i in "+args)...)
	}
	if r := compare(slide().gif(), ffmpeg(slide().gif(), "-plays 0 -pred mixed out.apng")); !r.OK() {
		t.Errorf("APNG: %v", r)
	}
	flat := box(0, none)
	draw.Draw(flat, flat.Rect, image.NewUniform(yellow), image.Point{}, draw.Src)
	for _, c := range []struct {
		image     image.Image
		args      string
		tolerance uint8
	}{{box(3, yellow), "-lossless 1 out.webp", 0}, {flat, "-quality 100 out.webp", 3}, {flat, "-q:v 1 out.jpg", 3}} {
		out := golden.Bytes(ffmpeg(pngOf(c.image), c.args))
		if r := golden.Compare(golden.Image(c.image), out, golden.Options{Tolerance: c.tolerance}); !r.OK() {
			t.Errorf("%s: %v", c.args, r)
		}
	}
}

func jpegOf(m image.Image) []byte {
	var b bytes.Buffer
	must(jpeg.Encode(&b, m, nil))
	return b.Bytes()
}

// losslessWebP is a flat picture: with one symbol in each code, pixels take no bits.
func losslessWebP(side uint32) []byte {
	b := binary.LittleEndian.AppendUint32([]byte("RIFF\x14\x00\x00\x00WEBPVP8L\x08\x00\x00\x00\x2f"), (side-1)<<14|(side-1))
	return append(b, 0x88, 0x88, 0x08)
}

func samples() map[string][]byte {
	return map[string][]byte{
		"PNG": pngOf(box(0, yellow)), "APNG": slide().apng(), "GIF": slide().gif(), "JPEG": jpegOf(box(0, yellow)),
		"WebP": losslessWebP(4), "animated WebP": animatedWebP(4, 0, 40, 40), "ICO": icoOf(box(0, yellow)),
		"bitmap ICO": bitmapIcon(4, false), "PNG with a profile": tagged(iccp(profile("RGB ", displayP3, 2.2)), chunk("eXIf", exifOf(binary.BigEndian, 6))),
		"SVG": []byte(`<svg><path d="M0 0"/></svg>`),
	}
}

func TestAFileCutAnywhereIsUnreadable(t *testing.T) {
	for format, data := range samples() {
		if r := compare(data, data); !r.OK() {
			t.Fatalf("whole %s: %v", format, r)
		}
		for n := range len(data) {
			if r := compare(data[:n], data[:n]); r.Status != golden.Unreadable {
				t.Fatalf("%s cut to %d of %d bytes: %v", format, n, len(data), r)
			}
		}
	}
}

func TestAChangedByteInAPNGIsUnreadable(t *testing.T) {
	data := slide().apng()
	for i := range data {
		bad := slices.Clone(data)
		bad[i] ^= 4
		if r := compare(data, bad); r.Status != golden.Unreadable {
			t.Fatalf("byte %d: %v", i, r)
		}
	}
}

// allocated returns the bytes that f takes from the heap, freed or not.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestHugeDeclarationsAreRefusedInLittleMemory(t *testing.T) {
	pixel := chunk("IDAT", deflate([]byte{0, 0, 0, 0, 0}))
	dots := func(side, frames int) []byte {
		head := binary.LittleEndian.AppendUint32([]byte("GIF89a"), uint32(side<<16|side))
		return slices.Concat(head, []byte("\x80\x00\x00rgbRGB"), bytes.Repeat([]byte(",\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02\x44\x01\x00"), frames), []byte(";"))
	}
	wideJPEG := func(side int) []byte {
		data := jpegOf(box(0, yellow))
		copy(data[bytes.Index(data, []byte{0xff, 0xc0})+5:], words(side<<16|side))
		return data
	}
	for name, c := range map[string]struct {
		data   []byte
		reason string
	}{
		"PNG sides":         {pngFrom(ihdr(1<<31-1, 1<<31-1, 8, 6, 0), pixel), "past the limit"},
		"PNG area":          {pngFrom(ihdr(8192, 8193, 8, 6, 0), pixel), "past the limit"},
		"PNG without data":  {pngFrom(ihdr(8192, 8192, 16, 6, 1), pixel), "too little data"},
		"PNG chunk":         {pngFrom(ihdr(1, 1, 8, 6, 0), words(1<<31-1), pixel[4:]), "truncated"},
		"APNG frames":       {pngFrom(ihdr(1, 1, 8, 6, 0), chunk("acTL", words(1<<31-1, 0)), pixel), "past the limit"},
		"APNG lost frames":  {pngFrom(ihdr(1, 1, 8, 6, 0), chunk("acTL", words(9999, 0)), pixel), "declares 9999 frames"},
		"GIF sides":         {dots(65535, 1), "past the limit"},
		"GIF frames":        {dots(1, 100_001), "past the limit"},
		"GIF work":          {dots(8192, 513), "past the limit"},
		"JPEG sides":        {wideJPEG(65535), "past the limit"},
		"JPEG without data": {wideJPEG(8192), "too little data"},
		"WebP sides":        {losslessWebP(16384), "past the limit"},
	} {
		var r golden.Result
		used := allocated(func() { r = compare(c.data, pngOf(box(0, yellow))) })
		if r.Status != golden.Unreadable || !strings.Contains(r.Reason, c.reason) || used > 48<<20 {
			t.Errorf("%s: %v after allocating %d bytes; want %q", name, r, used, c.reason)
		}
	}
}

func TestTheLargestStillIsComparedInBands(t *testing.T) {
	const side = 8192
	rows := make([]byte, side*(1+side/8))
	want := pngFrom(ihdr(side, side, 1, 3, 0), chunk("PLTE", []byte("rgbRGB")), chunk("IDAT", deflate(rows)))
	rows[len(rows)-1] = 1
	got := pngFrom(ihdr(side, side, 1, 3, 0), chunk("PLTE", []byte("rgbRGB")), chunk("IDAT", deflate(rows)))
	var r golden.Result
	if used := allocated(func() { r = compare(want, got) }); r.Pixels != 1 || used > 8<<20 {
		t.Errorf("%v after allocating %d bytes; want the last pixel found within 8 MB", r, used)
	}
}

// mendChecksums lets the fuzzer's changes get past the first check.
func mendChecksums(data []byte) []byte {
	data = slices.Clone(data)
	for rest := data[min(8, len(data)):]; len(rest) >= 12; {
		n := int64(binary.BigEndian.Uint32(rest))
		if n > int64(len(rest)-12) {
			break
		}
		binary.BigEndian.PutUint32(rest[8+n:], crc32.ChecksumIEEE(rest[4:8+n]))
		rest = rest[12+n:]
	}
	return data
}

func checkEqualsItselfOrIsUnreadable(t *testing.T, data []byte) {
	if c, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil && c.Width*c.Height > 1<<20 {
		t.Skip("large enough to slow the search")
	}
	if r := compare(data, data); r.Status != golden.Same && r.Status != golden.Unreadable {
		t.Errorf("against itself: %v", r)
	}
}

func FuzzAPNG(f *testing.F) {
	corner := box(0, color.NRGBA{1, 2, 3, 4}).SubImage(image.Rect(2, 4, 9, 9)).(*image.NRGBA)
	f.Add(apngOf([]part{{box(0, white), 1, 2, 0}, {corner, 0, 1, 1}, {corner, 3, 2, 1}}, 30, 2))
	f.Add(pngOf(indexedOf(box(0, yellow))))
	f.Add(pngFrom(ihdr(3, 3, 16, 0, 1), chunk("tRNS", []byte{0, 0}), chunk("IDAT", deflate(make([]byte, 24)))))
	f.Fuzz(func(t *testing.T, data []byte) { checkEqualsItselfOrIsUnreadable(t, mendChecksums(data)) })
}

func FuzzAnyFormat(f *testing.F) {
	for _, data := range samples() {
		f.Add(data)
	}
	f.Fuzz(checkEqualsItselfOrIsUnreadable)
}
