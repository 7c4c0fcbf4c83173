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
	const size, levels, fewPixels = 96, 5, 12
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
		wrong := vectortest.WrongPixels(vectortest.OnWhite(m, m.Bounds().Min, size), vectortest.Painted(frames[i], 0), levels)
		if most = max(most, wrong); wrong > fewPixels {
			t.Errorf("%s: %d pixels differ by more than antialiasing", names[i], wrong)
		}
	}
	t.Logf("at most %d pixels differ", most)
}
