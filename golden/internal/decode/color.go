package decode

import (
	"cmp"
	"encoding/binary"
	"math"
	"strings"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// colorTags are what a file says of its colours. The zero value means sRGB.
type colorTags struct {
	// The first that a browser understands is the one that counts.
	primaries, transfer uint8 // numbered as in ITU-T H.273
	profile             string
	sRGB                bool
	gamma               float64 // as PNG stores it, near 0.45
	gamut               gamut

	gray bool // the samples are grey, so a grey profile fits
}

// A conversion takes a colour to sRGB. Channels run from 0 to 1.
type conversion func(r, g, b float64) (float64, float64, float64)

// toSRGB returns nil if the tags change no colour. Like a browser, it passes over
// tags that are damaged or that do not fit the picture.
func (t colorTags) toSRGB() conversion {
	convert := t.conversion()
	if convert == nil {
		return nil
	}
	// Profiles of sRGB itself are many, and each is rounded in its own way.
	for i := range 16 * 16 * 16 {
		r, g, b := float64(i>>8)/15, float64(i>>4&15)/15, float64(i&15)/15
		if t.gray {
			r, g = b, b
		}
		r2, g2, b2 := convert(r, g, b)
		// Near black, a trace of a bright channel is several levels but no light.
		near := func(x, y float64) bool {
			return math.Abs(x-y) < 1.0/255 || math.Abs(fromSRGB(x)-fromSRGB(y)) < fromSRGB(max(r, g, b))/1000
		}
		if !near(r, r2) || !near(g, g2) || !near(b, b2) {
			return convert
		}
	}
	return nil
}

func (t colorTags) conversion() conversion {
	if g, curve := gamutOf(t.primaries), curveOf(t.transfer); g != (gamut{}) && curve != nil {
		return g.conversion(curve)
	}
	if t.gray {
		if p := pipelineOf(t.profile, icc.ColorSpaceGray, 1); p != nil {
			return func(v, _, _ float64) (float64, float64, float64) { return throughPipeline(p, v) }
		}
	}
	if p := pipelineOf(t.profile, icc.ColorSpaceRGB, 3); p != nil {
		return p.Transform
	}
	// A gamma near 1/2.2 stands for sRGB, alone or with sRGB's primaries: PNG tells
	// encoders to write it so. (With the primaries, Chromium darkens shadows a little.)
	neutral := math.Abs(t.gamma*2.2-1) < 0.05
	g := cmp.Or(t.gamut, gamutOf(1))
	if t.sRGB || t.gamma == 0 || neutral && g.near(gamutOf(1)) {
		return nil
	}
	return g.conversion(func(v float64) float64 { return math.Pow(v, 1/t.gamma) })
}

// pipelineOf returns what takes an ICC profile's colours to sRGB, or nil.
func pipelineOf(profile string, space icc.ColorSpace, channels int) (pipeline *icc.Pipeline) {
	defer func() {
		if recover() != nil { // the library trusts the lengths in a profile
			pipeline = nil
		}
	}()
	if !wellFormed(profile) {
		return nil
	}
	p, err := icc.DecodeProfile(strings.NewReader(profile))
	if err != nil || p.Header.DataColorSpace != space {
		return nil
	}
	const blackPoint, clamp, mapGamut, optimize = false, true, false, true
	if pipeline, err = p.CreateTransformerToSRGB(icc.PerceptualRenderingIntent, blackPoint, channels, clamp, mapGamut, optimize); err != nil {
		return nil
	}
	throughPipeline(pipeline, []float64{1, 1, 1, 1}[:channels]...) // a short table panics here
	return pipeline
}

// wellFormed reports whether a profile's tags lie inside it.
func wellFormed(profile string) bool {
	const table, entry = 132, 12
	word := func(at int) int64 { return int64(binary.BigEndian.Uint32([]byte(profile[at : at+4]))) }
	size := int64(len(profile))
	if size < table || word(0) > size || table+entry*word(table-4) > size {
		return false
	}
	for i := range int(word(table - 4)) {
		if word(table+entry*i+4)+word(table+entry*i+8) > size {
			return false
		}
	}
	return true
}

// throughPipeline converts a colour of up to four channels.
func throughPipeline(p *icc.Pipeline, channels ...float64) (r, g, b float64) {
	var in, out [4]float64
	copy(in[:], channels)
	p.TransformGeneral(out[:], in[:])
	return out[0], out[1], out[2]
}

// apply writes src's pixels, converted, to dst.
func (convert conversion) apply(dst, src *Bitmap) {
	var from, to Pixel
	for i := range Area(src.Size) {
		if p := PixelAt(src.Pix, i, src.Depth); p != from || i == 0 {
			from, to = p, opaque(convert(float64(p[0])/0xffff, float64(p[1])/0xffff, float64(p[2])/0xffff))
			to[3] = p[3]
		}
		to.put(dst.Pix, i, dst.Depth)
	}
}

func opaque(r, g, b float64) Pixel {
	channel := func(v float64) int { return min(max(int(v*0xffff+0.5), 0), 0xffff) }
	return Pixel{channel(r), channel(g), channel(b), 0xffff}
}
