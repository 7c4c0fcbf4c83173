package golden_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

var (
	none   = color.NRGBA{}
	white  = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	yellow = color.NRGBA{0xf2, 0xb5, 0x1c, 0xff}
	orange = color.NRGBA{0xff, 0x98, 0x00, 0xff}
	exact  = golden.Options{}
)

// box returns a transparent 16 px picture with a 4 px square at x.
func box(x int, c color.NRGBA) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	draw.Draw(m, image.Rect(x, 6, x+4, 10), image.NewUniform(c), image.Point{}, draw.Src)
	return m
}

func with(m *image.NRGBA, x, y int, c color.NRGBA) *image.NRGBA {
	m.SetNRGBA(x, y, c)
	return m
}

func pngOf(m image.Image) []byte {
	var b bytes.Buffer
	must(png.Encode(&b, m))
	return b.Bytes()
}

// A clip is an animation of whole frames, with delays in hundredths of a second.
type clip struct {
	frames []*image.NRGBA
	delays []int
	plays  int
}

// slide is a square that moves right, resting on the way, with changes applied.
func slide(changes ...func(*clip)) clip {
	var c clip
	for _, x := range []int{0, 1, 2, 3, 3, 3, 4, 5, 6, 7} {
		c.frames, c.delays = append(c.frames, box(x, yellow)), append(c.delays, 2)
	}
	for _, change := range changes {
		change(&c)
	}
	return c
}

func merged(c *clip) {
	c.frames = slices.Delete(c.frames, 4, 6)
	c.delays = slices.Replace(c.delays, 3, 6, c.delays[3]+c.delays[4]+c.delays[5])
}

func (c clip) gif() []byte {
	g := &gif.GIF{Delay: c.delays, LoopCount: c.plays - 1}
	if c.plays < 2 {
		g.LoopCount = -c.plays
	}
	for _, m := range c.frames {
		g.Image, g.Disposal = append(g.Image, indexedOf(m)), append(g.Disposal, gif.DisposalBackground)
	}
	return gifOf(g)
}

func indexedOf(m image.Image) *image.Paletted {
	p := image.NewPaletted(m.Bounds(), color.Palette{none, white, yellow, orange})
	draw.Draw(p, p.Rect, m, p.Rect.Min, draw.Src)
	return p
}

func gifOf(g *gif.GIF) []byte {
	var b bytes.Buffer
	must(gif.EncodeAll(&b, g))
	return b.Bytes()
}

func (c clip) apng() []byte { return c.apngAt(100) }

func (c clip) apngAt(rate int) []byte {
	var parts []part
	for i, m := range c.frames {
		parts = append(parts, part{NRGBA: m, delay: c.delays[i]})
	}
	return apngOf(parts, rate, c.plays)
}

// A part is a stored APNG frame; the first sets the size.
type part struct {
	*image.NRGBA
	delay          int
	dispose, blend byte
}

func apngOf(parts []part, rate, plays int) []byte {
	size := parts[0].Rect.Size()
	chunks := [][]byte{ihdr(size.X, size.Y, 8, 6, 0), chunk("acTL", words(len(parts), plays))}
	sequence := 0
	for i, p := range parts {
		r := p.Rect
		chunks = append(chunks, chunk("fcTL", words(sequence, r.Dx(), r.Dy(), r.Min.X, r.Min.Y, p.delay<<16|rate), []byte{p.dispose, p.blend}))
		sequence++
		var rows []byte
		for y := r.Min.Y; y < r.Max.Y; y++ {
			rows = append(append(rows, 0), p.Pix[p.PixOffset(r.Min.X, y):][:4*r.Dx()]...)
		}
		for piece := range slices.Chunk(deflate(rows), 40) {
			if i == 0 {
				chunks = append(chunks, chunk("IDAT", piece))
			} else {
				chunks = append(chunks, chunk("fdAT", words(sequence), piece))
				sequence++
			}
		}
	}
	return pngFrom(chunks...)
}

func pngFrom(chunks ...[]byte) []byte {
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), slices.Concat(chunks...), chunk("IEND"))
}

func ihdr(width, height int, bits, colorType, interlace byte) []byte {
	return chunk("IHDR", words(width, height), []byte{bits, colorType, 0, 0, interlace})
}

func chunk(kind string, data ...[]byte) []byte {
	body := append([]byte(kind), slices.Concat(data...)...)
	return binary.BigEndian.AppendUint32(append(words(len(body)-4), body...), crc32.ChecksumIEEE(body))
}

func words(values ...int) (b []byte) {
	for _, v := range values {
		b = binary.BigEndian.AppendUint32(b, uint32(v))
	}
	return b
}

func deflate(data []byte) []byte {
	var b bytes.Buffer
	w, _ := zlib.NewWriterLevel(&b, zlib.BestSpeed)
	_, err := w.Write(data)
	must(err)
	must(w.Close())
	return b.Bytes()
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func compare(want, got []byte) golden.Result {
	return golden.Compare(golden.Bytes(want), golden.Bytes(got), exact)
}

// folder writes files into a new folder.
func folder(t *testing.T, files map[string][]byte) string {
	dir := t.TempDir()
	for name, data := range files {
		path := filepath.Join(dir, name)
		must(os.MkdirAll(filepath.Dir(path), 0o777))
		must(os.WriteFile(path, data, 0o666))
	}
	return dir
}

// convert runs a program that reads the file "in" and writes the file named last.
func convert(t *testing.T, in []byte, program string, args ...string) []byte {
	t.Helper()
	cmd := exec.Command(testenv.Need(t, program), args...)
	cmd.Dir = folder(t, map[string][]byte{"in": in})
	if log, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, log)
	}
	out, err := os.ReadFile(filepath.Join(cmd.Dir, args[len(args)-1]))
	must(err)
	return out
}
