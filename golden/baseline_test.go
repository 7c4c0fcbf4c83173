package golden_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/geometry/outline"
	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/svg"
)

// The baselines show that nothing has changed, not that it is right. To accept a
// change, run this and look at the pictures:
//
//	BUDDY_UPDATE=1 go test ./golden -run Baseline

func TestBaselineSheetsAreUnchanged(t *testing.T) {
	for _, s := range sheets(t) {
		t.Run(s.name, func(t *testing.T) {
			assertFile(t, s.name+".png", func(w io.Writer) error { return raster.EncodePNG(w, s.film.Image(0), nil) })
			assertFile(t, s.name+".svg", s.encodeSVG)
		})
	}
}

func TestBaselineFormatsAreUnchanged(t *testing.T) {
	working := avatar(t, motion.Options{Size: 24}).Play(motion.Working)
	clip, blue := working.Loop(5), ink.Default()
	matte, bare := raster.NewFilm(clip, blue, ink.Dark.Background()), raster.NewFilm(clip, blue, color.NRGBA{})
	atlas, err := raster.NewAtlas(raster.Animation{Name: "working", Clip: clip})
	if err != nil {
		t.Fatal(err)
	}
	var icons []*image.NRGBA
	for _, size := range []int{16, 32, 48} {
		still := avatar(t, motion.Options{Size: size}).Play(motion.Idle).Still()
		icons = append(icons, raster.NewFilm(still, blue, color.NRGBA{}).Image(0))
	}
	for name, encode := range map[string]func(io.Writer) error{
		"normal.gif": func(w io.Writer) error { return raster.EncodeGIF(w, matte, nil) },
		"fast.gif": func(w io.Writer) error {
			return raster.EncodeGIF(w, matte, &raster.Options{Quality: raster.Fast})
		},
		"best.gif": func(w io.Writer) error {
			return raster.EncodeGIF(w, matte, &raster.Options{Quality: raster.Best})
		},
		"transparent.gif": func(w io.Writer) error { return raster.EncodeGIF(w, bare, nil) },
		"animated.png":    func(w io.Writer) error { return raster.EncodeAPNG(w, bare, nil) },
		"atlas.png":       func(w io.Writer) error { return atlas.EncodePNG(w, blue, color.NRGBA{}, nil) },
		"icon.ico":        func(w io.Writer) error { return raster.EncodeICO(w, icons, nil) },
		"animated.svg": func(w io.Writer) error {
			return svg.EncodeAnimated(w, clip, working.Still().Scene(0), &svg.Options{Ink: blue})
		},
	} {
		t.Run(name, func(t *testing.T) { assertFile(t, "formats/"+name, encode) })
	}
}

func assertFile(t *testing.T, name string, encode func(io.Writer) error) {
	t.Helper()
	var file bytes.Buffer
	if err := encode(&file); err != nil {
		t.Fatal(err)
	}
	golden.Assert(t, "testdata/"+name, golden.Bytes(file.Bytes()), golden.Options{})
}

func sheets(t *testing.T) []*sheet {
	return []*sheet{states(t, ink.Light), states(t, ink.Dark), changes(t), shapes(t), faces(t), variants(t)}
}

// states has a row for each state: at each size, the still pose and three instants.
func states(t *testing.T, theme ink.Theme) *sheet {
	s := newSheet(fmt.Sprint("states-", theme), theme)
	for _, state := range motion.States() {
		s.newRow()
		for _, size := range []int{16, 20, 24, 64} {
			m := avatar(t, motion.Options{Size: size}).Play(state)
			s.add(m.Still(), "%v, %d px, still", state, size)
			for _, percent := range []time.Duration{15, 40, 70} {
				at := m.Length() * percent / 100
				s.add(m.At(at), "%v, %d px, %v", state, size, at)
			}
		}
	}
	return s
}

// changes has a row for each state that is left: a third and two thirds of the
// way to each of the others.
func changes(t *testing.T) *sheet {
	s, a := newSheet("changes", ink.Light), avatar(t, motion.Options{Size: 32})
	for _, from := range motion.States() {
		s.newRow()
		for _, to := range motion.States() {
			change := a.Play(from).Then(900*time.Millisecond, a.Play(to))
			for third := time.Duration(1); third < 3 && to != from; third++ {
				s.add(change.At(change.Length()*third/3), "%v to %v, %d/3", from, to, third)
			}
		}
	}
	return s
}

// shapes has the named bodies and one read from a drawing, at rest and in a turn.
func shapes(t *testing.T) *sheet {
	drawing, err := os.ReadFile("testdata/outline.svg")
	if err != nil {
		t.Fatal(err)
	}
	s := newSheet("shapes", ink.Light)
	for i, name := range append(geometry.BodyNames(), "outline.svg") {
		body, err := geometry.ParseBody(name)
		if name == "outline.svg" {
			body, err = outline.Read(bytes.NewReader(drawing))
		}
		if err != nil {
			t.Fatal(err)
		}
		if i%5 == 0 {
			s.newRow()
		}
		a := avatar(t, motion.Options{Size: 48, Body: body})
		s.add(a.Play(motion.Idle).Still(), "%s, idle", name)
		s.add(a.Play(motion.Working).Still(), "%s, working", name)
	}
	return s
}

// faces has the expressions, and then the still pose of each mood.
func faces(t *testing.T) *sheet {
	s, a := newSheet("faces", ink.Light), avatar(t, motion.Options{Size: 32})
	for i, e := range motion.Expressions() {
		if i%13 == 0 {
			s.newRow()
		}
		s.add(a.Play(e).Still(), "expression %v", e)
	}
	for i, mood := range motion.Moods() {
		if i%13 == 0 {
			s.newRow()
		}
		s.add(a.Play(mood).Still(), "mood %v", mood)
	}
	return s
}

// variants has a row of the options that change a state's look, one of cues and one of seeds.
func variants(t *testing.T) *sheet {
	const at = 900 * time.Millisecond
	s := newSheet("variants", ink.Dark)
	kept := avatar(t, motion.Options{Size: 48, KeepBody: true})
	s.add(kept.Play(motion.Thinking).Still(), "thinking, keep-body")
	s.add(kept.Play(motion.Blocked).Still(), "blocked, keep-body")
	s.add(avatar(t, motion.Options{Size: 48, SlimDots: true}).Play(motion.Thinking).Still(), "thinking, slim dots")
	s.add(avatar(t, motion.Options{Size: 48, FullLoops: true}).Play(motion.Idle).At(7*time.Second), "idle, full loop")
	s.add(avatar(t, motion.Options{Size: 24, Scale: 2}).Play(motion.Working).Still(), "working, 24 px at scale 2")
	s.add(kept.Play(motion.Done).Fit(3*time.Second).At(at), "done, fitted to 3 s")
	s.newRow()
	for _, size := range []int{16, 48} {
		for _, state := range []motion.State{motion.Working, motion.Waiting, motion.Done} {
			s.add(avatar(t, motion.Options{Size: size, Cue: true}).Play(state).Still(), "%v, %d px, cue", state, size)
		}
	}
	s.newRow()
	for i := 1; i <= 6; i++ {
		id := motion.Identify(fmt.Sprint("agent-", i))
		s.ink = ink.Legible(id.Ink, s.film.Background)
		a := avatar(t, motion.Options{Size: 48, Body: id.Body, Score: id.Score, Phase: id.Phase})
		s.add(a.Play(motion.Working).At(at), "working, seed agent-%d", i)
	}
	return s
}

func avatar(t *testing.T, o motion.Options) *motion.Avatar {
	t.Helper()
	a, err := motion.NewAvatar(o)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// A sheet is rows of stills. It has no text, so only the avatars can change it.
type sheet struct {
	name   string
	film   raster.Film
	titles []string // of the film's cells

	pen image.Point
	ink color.NRGBA
}

func newSheet(name string, theme ink.Theme) *sheet {
	return &sheet{name: name, film: raster.Film{Frames: 1, Background: theme.Background()}, ink: ink.Default()}
}

func (s *sheet) newRow() { s.pen = image.Pt(0, s.film.Height) }

func (s *sheet) add(still geometry.Clip, title string, args ...any) {
	s.film.Cells = append(s.film.Cells, raster.Cell{At: s.pen, Clip: still, Ink: s.ink})
	s.titles = append(s.titles, fmt.Sprintf(title, args...))
	s.pen.X += still.Side
	s.film.Width, s.film.Height = max(s.film.Width, s.pen.X), max(s.film.Height, s.pen.Y+still.Side)
}

// encodeSVG gives each still a line and a title, so that a diff names what moved.
func (s *sheet) encodeSVG(w io.Writer) error {
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d">`, s.film.Width, s.film.Height)
	fmt.Fprintf(w, `<rect width="100%%" height="100%%" fill="%s"/><g>`+"\n", ink.Hex(s.film.Background))
	for i, cell := range s.film.Cells {
		fmt.Fprintf(w, `</g><g transform="translate(%d %d)">`, cell.At.X, cell.At.Y)
		if err := svg.Encode(w, cell.Clip.Scene(0), &svg.Options{Ink: cell.Ink, Label: s.titles[i]}); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintln(w, "</g></svg>")
	return err
}
