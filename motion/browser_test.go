package motion

import (
	"bytes"
	"fmt"
	"image"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/svg"
	"github.com/buddy-avatar/buddy/svg/testdata/vectortest"
)

// Props bring strokes that overlap and holes in holes, on which painters may disagree.
func TestChromiumDrawsMoodsAndRandomAnimationsAsWePaintThem(t *testing.T) {
	const size = 96
	browser := chrometest.Start(t)
	var names []string
	var frames []geometry.Clip
	add := func(name string, m Motion, at time.Duration) {
		names, frames = append(names, fmt.Sprintf("%s at %v", name, at)), append(frames, m.At(at))
	}
	shapes := geometry.BodyNames()
	for i, shape := range shapes { // each shape shows another instant
		a := newAvatar(t, Options{Size: size, Body: bodyNamed(shape)})
		for _, mood := range Moods() {
			m := a.Play(mood)
			add(fmt.Sprint(mood, " on ", shape), m, m.Length()*time.Duration(i)/time.Duration(len(shapes)))
		}
	}
	random := rapid.Custom(func(t *rapid.T) Motion { return designer{t}.avatar(size).Play(designer{t}.animation()) })
	for seed := range 200 {
		add(fmt.Sprint("random animation ", seed), random.Example(seed), time.Duration(seed)*7*ms)
	}

	documents := make([][]byte, len(frames))
	for i, frame := range frames {
		var document bytes.Buffer
		if err := svg.Encode(&document, frame.Scene(0), &svg.Options{Ink: vectortest.Blue}); err != nil {
			t.Fatal(err)
		}
		documents[i] = document.Bytes()
	}
	pictures, err := browser.DrawSVG(documents, image.Pt(size, size), vectortest.White)
	if err != nil {
		t.Fatal(err)
	}
	most := 0
	for i, m := range pictures {
		got, want := vectortest.OnWhite(m, m.Bounds().Min, size), vectortest.Painted(frames[i], 0)
		// Chromium samples a hairline in quarters of a pixel, and may tint a sliver that has no area.
		inside, edges := wrongInside(got, want, 5), vectortest.WrongPixels(got, want, 64)
		if most = max(most, inside); inside > 12 || edges > 0 {
			t.Errorf("%s: %d pixels of flat areas are off, and %d of edges by a quarter of full scale", names[i], inside, edges)
		}
	}
	t.Logf("up to %d pixels of flat areas are off", most)
}

// wrongInside counts the pixels that are off by more than some levels where want has one colour all round.
func wrongInside(got, want *image.NRGBA, levels int) (n int) {
	for y := 1; y < want.Rect.Dy()-1; y++ {
		for x := 1; x < want.Rect.Dx()-1; x++ {
			flat, off := true, 0
			for k := range 9 {
				flat = flat && want.NRGBAAt(x+k%3-1, y+k/3-1) == want.NRGBAAt(x, y)
			}
			for i := want.PixOffset(x, y); i < want.PixOffset(x+1, y); i++ {
				off = max(off, int(got.Pix[i])-int(want.Pix[i]), int(want.Pix[i])-int(got.Pix[i]))
			}
			if flat && off > levels {
				n++
			}
		}
	}
	return n
}
