package golden_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
)

// swatches is a picture with no symmetry, sharp coloured edges and odd sides.
func swatches() *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, 27, 18))
	for i := range 27 * 18 {
		x, y := i%27, i/27
		rng := rand.New(rand.NewPCG(uint64(x/3), uint64(y/3)))
		m.SetNRGBA(x, y, color.NRGBA{byte(rng.Uint32()), byte(rng.Uint32()), byte(rng.Uint32()), 0xff})
	}
	return m
}

func greys() *image.Gray {
	m := image.NewGray(image.Rect(0, 0, 16, 16))
	for i := range m.Pix {
		m.Pix[i] = byte(i)
	}
	return m
}

// tagged is the swatches as a PNG with more chunks.
func tagged(chunks ...[]byte) []byte { return withChunks(pngOf(swatches()), chunks...) }

func withChunks(png []byte, chunks ...[]byte) []byte {
	const afterHeader = 33
	return slices.Insert(png, afterHeader, slices.Concat(chunks...)...)
}

func iccp(profile []byte) []byte { return chunk("iCCP", []byte("name\x00\x00"), deflate(profile)) }

// withSegments adds to a JPEG segments of one kind.
func withSegments(jpeg []byte, marker byte, segments ...[]byte) []byte {
	for _, s := range slices.Backward(segments) {
		jpeg = slices.Concat(jpeg[:2], binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(len(s)+2)), s, jpeg[2:])
	}
	return jpeg
}

func jpegWithEXIF(exif []byte) []byte {
	return withSegments(jpegOf(swatches()), 0xe1, append([]byte("Exif\x00\x00"), exif...))
}

func jpegWithProfile(jpeg, profile []byte) []byte {
	var segments [][]byte
	parts := slices.Collect(slices.Chunk(profile, max(len(profile)/20, 200)))
	for i, p := range parts {
		segments = append(segments, slices.Concat([]byte("ICC_PROFILE\x00"), []byte{byte(i + 1), byte(len(parts))}, p))
	}
	return withSegments(jpeg, 0xe2, segments...)
}

// extendedWebP gives a plain WebP of the swatches a profile or EXIF.
func extendedWebP(plain, profile, exif []byte) []byte {
	var flags byte
	riff := func(kind string, flag byte, data []byte) []byte {
		if data == nil {
			return nil
		}
		flags |= flag
		return slices.Concat(binary.LittleEndian.AppendUint32([]byte(kind), uint32(len(data))), data, make([]byte, len(data)%2))
	}
	body := slices.Concat(riff("ICCP", 0x20, profile), plain[12:], riff("EXIF", 0x08, exif))
	return riff("RIFF", 0, slices.Concat([]byte("WEBP"), riff("VP8X", 0, []byte{flags, 0, 0, 0, 26, 0, 0, 17, 0, 0}), body))
}

type shortTag struct {
	Tag, Kind uint16
	Count     uint32
	Value, _  uint16
}

type longTag struct {
	Tag, Kind    uint16
	Count, Value uint32
}

func pack(order binary.ByteOrder, values ...any) []byte {
	var b bytes.Buffer
	for _, v := range values {
		must(binary.Write(&b, order, v))
	}
	return b.Bytes()
}

func exifOf(order binary.ByteOrder, orientation uint16) []byte {
	mark := []byte(map[binary.ByteOrder]string{binary.BigEndian: "MM", binary.LittleEndian: "II"}[order])
	return pack(order, mark, uint16(42), uint32(8), uint16(1), shortTag{Tag: 0x112, Kind: 3, Count: 1, Value: orientation}, uint32(0))
}

// exifAt216DPI claims a size, which for the swatches is right at 9 by 6.
func exifAt216DPI(width, height uint16) []byte {
	const resolution, subdirectory = 62, 70
	return pack(binary.BigEndian, []byte("MM\x00*"), uint32(8), uint16(4),
		longTag{0x11a, 5, 1, resolution}, longTag{0x11b, 5, 1, resolution}, shortTag{Tag: 0x128, Kind: 3, Count: 1, Value: 2},
		longTag{0x8769, 4, 1, subdirectory}, uint32(0), []uint32{216, 1},
		uint16(2), shortTag{Tag: 0xa002, Kind: 3, Count: 1, Value: width}, shortTag{Tag: 0xa003, Kind: 3, Count: 1, Value: height}, uint32(0))
}

// Red, green and blue in XYZ under D50.
var (
	sRGB      = [3][]float64{{.43607, .22249, .01392}, {.38515, .71687, .09708}, {.14307, .06061, .7141}}
	displayP3 = [3][]float64{{.51512, .2412, -.00105}, {.29198, .69225, .04189}, {.1571, .06657, .78407}}
)

// profile is an ICC profile of primaries and a gamma, or sRGB's curve for 0.
func profile(space string, primaries [3][]float64, gamma float64) []byte {
	fixed := func(values ...float64) (b []byte) {
		for _, v := range values {
			b = append(b, words(int(v*65536+0.5))...)
		}
		return b
	}
	xyz := func(v ...float64) []byte { return slices.Concat([]byte("XYZ "), words(0), fixed(v...)) }
	curve := slices.Concat([]byte("para"), words(0, 0), fixed(gamma))
	if gamma == 0 {
		curve = slices.Concat([]byte("para"), words(0, 3<<16), fixed(2.4, 1/1.055, 0.055/1.055, 1/12.92, 0.04045))
	}
	names, tags := []string{"wtpt", "kTRC"}, [][]byte{xyz(.9642, 1, .8249), curve}
	if space != "GRAY" {
		names = []string{"wtpt", "rTRC", "gTRC", "bTRC", "rXYZ", "gXYZ", "bXYZ"}
		tags = append(tags, curve, curve, xyz(primaries[0]...), xyz(primaries[1]...), xyz(primaries[2]...))
	}
	table, offset := words(len(tags)), 132+12*len(tags)
	for i, tag := range tags {
		table = slices.Concat(table, []byte(names[i]), words(offset, len(tag)))
		offset += len(tag)
	}
	header := slices.Concat(words(offset, 0, 4<<24), []byte("mntr"+space+"XYZ "), make([]byte, 12), []byte("acsp"), make([]byte, 28), fixed(.9642, 1, .8249), make([]byte, 48))
	return slices.Concat(header, table, slices.Concat(tags...))
}

// bitmapIcon is an icon of random colours with a random mask. At 16 bits the
// variant has bit fields, at 32 an alpha channel of zeros, and at 8 a short palette.
func bitmapIcon(bits int, variant bool) []byte {
	const width, height = 13, 7
	rng := rand.NewChaCha8([32]byte{byte(bits)})
	noise := func(n int) []byte {
		b := make([]byte, n)
		_, _ = rng.Read(b)
		return b
	}
	var compression, colors uint32
	var table []byte
	pixels, mask := noise((width*bits+31)/32*4*height), noise(4*height)
	switch {
	case bits == 8 && variant:
		colors, table = 16, noise(4*16)
		for i := range pixels {
			pixels[i] %= 16
		}
	case bits <= 8:
		table = noise(4 << bits)
	case bits == 16 && variant:
		compression, table = 3, pack(binary.LittleEndian, []uint32{0xf800, 0x7e0, 0x1f})
	case bits == 32:
		for pixel := range slices.Chunk(pixels, 4) {
			if pixel[3] |= 0x80; variant {
				pixel[3] = 0
			}
		}
	}
	bitmap := pack(binary.LittleEndian, []uint32{40, width, 2 * height, 1 | uint32(bits)<<16, compression, 0, 0, 0, colors, 0}, table, pixels, mask)
	return pack(binary.LittleEndian, []uint16{0, 1, 1, height<<8 | width, 0, 1, uint16(bits)}, []uint32{uint32(len(bitmap)), 22}, bitmap)
}
