package motion

import (
	"image"
	"image/color"
	"math"
	"slices"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

// An easel is a painter for any clip of one side. These tests paint a million
// frames, and would spend most of their time on making painters.
type easel struct {
	*raster.Painter
	side int
	draw func(*geometry.Scene)
}

var easels sync.Pool

func paint(c geometry.Clip, frame int) *image.NRGBA {
	e, _ := easels.Get().(*easel)
	if e == nil || e.side != c.Side {
		e = &easel{side: c.Side}
		moving := geometry.Clip{Side: c.Side, Frames: 2, Draw: func(s *geometry.Scene, _ int) { e.draw(s) }}
		e.Painter = raster.NewPainter(raster.NewFilm(moving, ink.Default(), ink.Light.Background()))
	}
	defer easels.Put(e)
	e.draw = func(s *geometry.Scene) { c.Draw(s, frame) }
	m := *e.Paint(0)
	m.Pix = slices.Clone(m.Pix)
	return &m
}

// distance returns the mean difference of two pictures' colour channels,
// beyond the one level by which any fade must step.
func distance(a, b *image.NRGBA) float64 {
	sum := 0
	for i, v := range a.Pix {
		sum += max(int(v)-int(b.Pix[i])-1, int(b.Pix[i])-int(v)-1, 0)
	}
	return float64(sum) / float64(len(a.Pix)/4*3)
}

// A jump is a distance that nothing covers in an instant. An eye of Waiting
// vanishing is over three times this.
const jump = 0.15

// An instant is short even for a random animation, whose springs can spin a prop a hundred times a second.
const instant = 100 * time.Nanosecond

func paintAt(m Motion, t time.Duration) *image.NRGBA { return paint(m.At(t), 0) }

func assertSeamless(t rapid.TB, name any, m Motion) {
	t.Helper()
	if d := distance(paintAt(m, m.Length()-time.Microsecond), paintAt(m, 0)); d > jump/10 {
		t.Errorf("%v jumps by %.3f at its seam", name, d)
	}
}

// assertContinuous finds the biggest change between frames, halves that
// interval until it is an instant, and fails if much of the change is left.
func assertContinuous(t rapid.TB, name any, m Motion) {
	t.Helper()
	const step = 20 * ms
	next := paintAt(m, 0)
	for start := time.Duration(0); start <= m.Length(); start += step {
		from, to := start, start+step
		before, after := next, paintAt(m, to)
		next = after
		for distance(before, after) > jump {
			if to-from < instant {
				t.Fatalf("%v jumps by %.2f at %v", name, distance(before, after), from)
			}
			if middle := paintAt(m, (from+to)/2); distance(before, middle) > distance(middle, after) {
				to, after = (from+to)/2, middle
			} else {
				from, before = (from+to)/2, middle
			}
		}
	}
}

// withoutRibbons is for whole loops of Working and Done. The tails of their
// ribbons shorten a node at a time, as the original's do.
func withoutRibbons(m Motion) Motion {
	at := m.at
	m.at = func(p *Pose, t float64) {
		at(p, t)
		p.Ribbons = p.Ribbons[:0]
	}
	return m
}

// forEveryBody runs a test on the original avatar and on one of every shape.
func forEveryBody(t *testing.T, o Options, test func(*testing.T, *Avatar)) {
	for _, name := range geometry.BodyNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := o
			o.Body = bodyNamed(name)
			test(t, newAvatar(t, o))
		})
	}
}

func TestEveryStateIsSeamlessAndContinuous(t *testing.T) {
	forEveryBody(t, Options{Size: 32}, func(t *testing.T, a *Avatar) {
		for _, state := range States() {
			assertSeamless(t, state, a.Play(state))
			assertContinuous(t, state, withoutRibbons(a.Play(state)))
		}
	})
	for _, state := range []State{Idle, Waiting} {
		assertSeamless(t, state, newAvatar(t, Options{FullLoops: true, Phase: 0.99}).Play(state))
	}
}

func TestEveryExpressionIsSeamless(t *testing.T) {
	a := newAvatar(t, Options{Size: 32})
	for _, expression := range Expressions() {
		assertSeamless(t, expression, a.Play(expression))
	}
}

func assertChangeIsSmooth(t rapid.TB, from Motion, at time.Duration, to Motion) {
	t.Helper()
	change, name := from.Then(at, to), []any{from.act, at, to.act}
	if d := distance(paintAt(from, at), paintAt(change, 0)); d > jump/2 {
		t.Errorf("%v starts with a jump of %.2f", name, d)
	}
	if d := distance(paintAt(change, change.Length()-time.Microsecond), paintAt(to, change.Length())); d > jump/2 {
		t.Errorf("%v ends with a jump of %.2f", name, d)
	}
	assertContinuous(t, name, change)
}

func TestNoChangeOfStateJumps(t *testing.T) {
	for _, keep := range []bool{false, true} {
		forEveryBody(t, Options{Size: 32, KeepBody: keep}, func(t *testing.T, a *Avatar) {
			for _, from := range States() {
				for _, to := range States() {
					if from != to {
						assertChangeIsSmooth(t, a.Play(from), 1100*ms, a.Play(to))
					}
				}
			}
		})
	}
}

var (
	anyState = rapid.SampledFrom(States())
	anyShape = rapid.SampledFrom(geometry.BodyNames())
)

func bodyNamed(name string) *geometry.Body {
	body, _ := geometry.ParseBody(name)
	return body
}

func anyTime(limit time.Duration) *rapid.Generator[time.Duration] {
	return rapid.Map(rapid.Int64Range(0, limit.Milliseconds()), func(n int64) time.Duration { return time.Duration(n) * ms })
}

func TestAChangeInterruptedAtAnyTimeDoesNotJump(t *testing.T) {
	a := newAvatar(t, Options{Size: 32})
	rapid.Check(t, func(t *rapid.T) {
		states := rapid.Permutation(States()).Draw(t, "states")
		from, at := a.Play(states[0]), anyTime(7*time.Second).Draw(t, "at")
		for _, state := range states[1:4] {
			assertChangeIsSmooth(t, from, at, a.Play(state))
			from, at = from.Then(at, a.Play(state)), anyTime(500*ms).Draw(t, "interrupted")
		}
	})
}

func assertInsideTheCanvas(t rapid.TB, name any, m Motion, fps float64) {
	t.Helper()
	clip, scene := m.Frames(fps), new(geometry.Scene)
	for i := range clip.Frames {
		clip.Draw(scene, i)
		if !slices.IsSortedFunc(scene.Shapes, func(a, b geometry.Shape) int { return a.ID - b.ID - 1 }) {
			t.Fatalf("%v: the IDs of frame %d do not increase", name, i)
		}
		for _, shape := range scene.Shapes {
			if box := shape.Polygon.Bounds().Grow(1).Pixels(); !box.In(image.Rect(0, 0, clip.Side, clip.Side)) {
				t.Fatalf("%v: frame %d touches the canvas's edge", name, i)
			}
		}
	}
}

// Ribbons are at their widest up to 86 px.
func TestNothingTouchesTheCanvasEdge(t *testing.T) {
	forEveryBody(t, Options{Size: 86}, func(t *testing.T, a *Avatar) {
		for _, state := range States() {
			assertInsideTheCanvas(t, state, a.Play(state), 120)
			assertInsideTheCanvas(t, state, a.Play(Done).Then(2*time.Second, a.Play(state)), 120)
		}
	})
}

func TestASeededScoreIsSeamlessAndInsideTheCanvas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, _ := NewAvatar(Options{Size: 32, Score: rapid.Uint64Min(1).Draw(t, "score"), Body: bodyNamed(anyShape.Draw(t, "shape"))})
		for _, state := range []State{Working, Done} {
			m := a.Play(state)
			assertSeamless(t, state, m)
			assertInsideTheCanvas(t, state, m, 120)
			var still Pose
			if m.still(&still); len(still.Ribbons) < 3 || !still.Figure.Eyes[0].Visible && !still.Figure.Eyes[1].Visible {
				t.Errorf("the still pose of %v lacks ribbons or eyes", state)
			}
			if n := len(m.Pose(seconds(m.quiet.from)).Ribbons); n > 0 {
				t.Errorf("%v has %d ribbons in its quiet stretch", state, n)
			}
		}
	})
}

func TestEyesAreHolesInTheBodyAndShowNothingBehindIt(t *testing.T) {
	forEveryBody(t, Options{Size: 48}, func(t *testing.T, a *Avatar) {
		for _, state := range []State{Idle, Working, Waiting, Done} {
			m := a.Play(state)
			for at := time.Duration(0); at < m.Length(); at += 40 * ms {
				p := m.Pose(at)
				layers := func(keep func(id int) bool) *image.NRGBA {
					return raster.NewFilm(geometry.Clip{Side: a.side, Frames: 1, Draw: func(s *geometry.Scene, _ int) {
						a.draw(s, p)
						s.Shapes = slices.DeleteFunc(s.Shapes, func(shape geometry.Shape) bool { return !keep(shape.ID) })
					}}, ink.Default(), color.NRGBA{}).Image(0)
				}
				isBody := func(id int) bool { return id == bodyLayer }
				body, behind := layers(isBody), layers(func(id int) bool { return id < bodyLayer })
				p.Figure.Eyes = [2]geometry.PlacedEye{}
				eyeless := layers(isBody)
				for i := 3; i < len(body.Pix); i += 4 {
					if int(body.Pix[i]) > int(eyeless.Pix[i])+1 {
						t.Fatalf("%v at %v: an eye paints outside the body", state, at)
					}
					if eyeless.Pix[i] == 0xff && body.Pix[i] < 0xfe && behind.Pix[i] > 1 {
						t.Fatalf("%v at %v: a ribbon shows through an eye", state, at)
					}
				}
			}
		}
	})
}

func TestStillPosesDifferClearlyAt16px(t *testing.T) {
	for _, keep := range []bool{false, true} {
		forEveryBody(t, Options{Size: 16, KeepBody: keep}, func(t *testing.T, a *Avatar) {
			for i, first := range States() {
				for _, second := range States()[i+1:] {
					m, n, clearly := paint(a.Play(first).Still(), 0), paint(a.Play(second).Still(), 0), 0
					for k := 0; k < len(m.Pix); k += 4 { // the red channel has the most contrast
						if math.Abs(float64(m.Pix[k])-float64(n.Pix[k])) >= 64 {
							clearly++
						}
					}
					if clearly < 4 {
						t.Errorf("%v and %v differ by a quarter of the range in only %d pixels", first, second, clearly)
					}
				}
			}
		})
	}
}

func TestAFittedLoopIsSeamlessAndContinuous(t *testing.T) {
	a := newAvatar(t, Options{Size: 32})
	rapid.Check(t, func(t *rapid.T) {
		state, d := anyState.Draw(t, "state"), time.Second+anyTime(14*time.Second).Draw(t, "length")
		m := a.Play(state).Fit(d)
		if m.Length() != d {
			t.Fatalf("it lasts %v", m.Length())
		}
		assertSeamless(t, state, m)
		assertContinuous(t, state, withoutRibbons(m))
	})
}

func TestFittingSparesTheActionWhileThereIsQuietToTrimOrPad(t *testing.T) {
	a := newAvatar(t, Options{Size: 32})
	for _, c := range []struct {
		state State
		d     time.Duration
	}{{Working, 3 * time.Second}, {Working, 6200 * ms}, {Done, 5 * time.Second}, {Done, 14 * time.Second}} {
		m := a.Play(c.state)
		if d := distance(paintAt(m.Fit(c.d), 900*ms), paintAt(m, 900*ms)); d > 0.01 {
			t.Errorf("%v fitted to %v is %.2f from itself in mid action", c.state, c.d, d)
		}
	}
}

func TestPaddingALoopLeavesItsBlinksAsQuick(t *testing.T) {
	// narrowed counts the hundredths of a second in which an eye is well under its height.
	narrowed := func(m Motion) (n int) {
		height := func(at time.Duration) float64 {
			top, bottom := math.Inf(1), math.Inf(-1)
			for _, p := range m.Pose(at).Figure.Eyes[0].Outline {
				top, bottom = min(top, p.Y), max(bottom, p.Y)
			}
			return bottom - top
		}
		for at := time.Duration(0); at < m.Length(); at += 10 * ms {
			if height(at) < 0.85*height(0) {
				n++
			}
		}
		return n
	}
	for phase := 0.0; phase < 1; phase += 0.05 {
		for _, state := range []State{Idle, Waiting} {
			m := newAvatar(t, Options{Size: 256, Phase: phase}).Play(state)
			if was, is := narrowed(m), narrowed(m.Fit(m.Length()+2*time.Second)); was == 0 || is < was-1 || is > was+1 {
				t.Errorf("%v at phase %.2f blinks for %d0 ms, and padded for %d0 ms", state, phase, was, is)
			}
		}
	}
}

func TestAnyRateGivesFramesThatCanBeDrawn(t *testing.T) {
	m := newAvatar(t, Options{}).Play(Thinking)
	for fps, want := range map[float64]int{math.Inf(1): 1400, 1e300: 1400, math.NaN(): 1, math.Inf(-1): 1, 0: 1} {
		if clip := m.Loop(fps); clip.Frames != want || len(clip.Scene(want-1).Shapes) == 0 {
			t.Errorf("%v fps gives %d frames, want %d that show something", fps, clip.Frames, want)
		}
	}
}
