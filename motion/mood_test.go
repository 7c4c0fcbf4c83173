package motion

import (
	"image"
	"image/color"
	"math"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
)

// grey returns a picture's pixels in grey.
func grey(m *image.NRGBA) []uint8 {
	levels := make([]uint8, len(m.Pix)/4)
	for i := range levels {
		levels[i] = color.GrayModel.Convert(color.NRGBA{m.Pix[4*i], m.Pix[4*i+1], m.Pix[4*i+2], 0xff}).(color.Gray).Y
	}
	return levels
}

// clearlyDifferent counts the pixels that differ by a quarter of full scale, up to a limit.
func clearlyDifferent(a, b []uint8, limit int) (n int) {
	for i := 0; i < len(a) && n < limit; i++ {
		if d := int(a[i]) - int(b[i]); d >= 64 || d <= -64 {
			n++
		}
	}
	return n
}

func TestAMoodIsAValidAnimationAndNothingMore(t *testing.T) {
	a := newAvatar(t, Options{Size: 32})
	for _, mood := range Moods() {
		copied := mood.Animation()
		if err := Check(copied); err != nil {
			t.Fatalf("%v: %v", mood, err)
		}
		if !reflect.DeepEqual(copied, moods[mood]) {
			t.Errorf("%v loses something in being packed", mood)
		}
		want, got := a.Play(mood).Loop(5), a.Play(copied).Loop(5)
		for i := range want.Frames {
			if !reflect.DeepEqual(got.Scene(i).Shapes, want.Scene(i).Shapes) {
				t.Errorf("frame %d of %v differs from its animation's", i, mood)
			}
		}
	}
}

func TestChangingAMoodsAnimationLeavesTheMoodAlone(t *testing.T) {
	mood, _ := ParseMood("bouncing")
	mood.Animation().Body.Y.(Keys)[0].To = 9
	if mood.Animation().Body.Y.(Keys)[0].To == 9 {
		t.Error("they share their keys")
	}
}

func TestAnyTwoMoodsStillsDifferClearlyAt48px(t *testing.T) {
	forEveryBody(t, Options{Size: 48}, func(t *testing.T, a *Avatar) {
		var stills [][]uint8
		least := math.MaxInt
		for _, mood := range Moods() {
			still := grey(paint(a.Play(mood).Still(), 0))
			for other, its := range stills {
				if least = clearlyDifferent(still, its, least); least < 25 {
					t.Fatalf("%v and %v differ clearly in only %d pixels", mood, Mood(other), least)
				}
			}
			stills = append(stills, still)
		}
		t.Logf("the nearest two differ in %d pixels", least)
	})
}

func TestEveryMoodButOfflineMovesMoreThanItsEyes(t *testing.T) {
	a := newAvatar(t, Options{Size: 64, Style: &Style{Face: FaceStyle{Hidden: true}}})
	for _, mood := range Moods() {
		clip, most := a.Play(mood).Frames(5), 0
		first := grey(paint(clip, 0))
		for i := range clip.Frames {
			most = max(most, clearlyDifferent(first, grey(paint(clip, i)), 25))
		}
		if most < 25 && mood.String() != "offline" {
			t.Errorf("without eyes, %v changes clearly in only %d pixels", mood, most)
		}
	}
}

func TestEveryMoodIsSeamlessAndInsideTheCanvasOnEveryBody(t *testing.T) {
	forEveryBody(t, Options{Size: 24}, func(t *testing.T, a *Avatar) {
		for _, mood := range Moods() {
			assertSeamless(t, mood, a.Play(mood))
			assertInsideTheCanvas(t, mood, a.Play(mood), 12)
		}
	})
}

// Each mood takes another shape, and in CI every shape.
func TestEveryMoodIsContinuous(t *testing.T) {
	shapes := geometry.BodyNames()
	for _, mood := range Moods() {
		t.Run(mood.String(), func(t *testing.T) {
			t.Parallel()
			for i, shape := range shapes {
				if os.Getenv("CI") != "" || i == int(mood)%len(shapes) {
					assertContinuous(t, shape, newAvatar(t, Options{Size: 32, Body: bodyNamed(shape)}).Play(mood))
				}
			}
		})
	}
}

// On each body every mood changes into another act, and a different one on the next body.
func TestNoChangeFromAMoodJumps(t *testing.T) {
	acts := []Act{Idle, Working, Waiting, Blocked, Thinking, Done}
	for _, mood := range Moods() {
		acts = append(acts, mood)
	}
	forEveryBody(t, Options{Size: 32, Cue: true}, func(t *testing.T, a *Avatar) {
		turn := 1 + 2*slices.IndexFunc(geometry.BodyNames(), func(name string) bool { return bodyNamed(name) == a.options.Body })
		for i, from := range acts {
			m := a.Play(from)
			assertChangeIsSmooth(t, m, m.Length()*time.Duration(turn)/37, a.Play(acts[(i+turn)%len(acts)]))
		}
	})
}

// A flash is a swing of a tenth of full scale and back, here in the whole picture's mean.
func TestNoMoodFlashesMoreThanThreeTimesASecond(t *testing.T) {
	const fps = 30
	a := newAvatar(t, Options{Size: 16})
	for _, mood := range Moods() {
		clip := a.Play(mood).Frames(fps)
		var swings []int // the frames on which they end
		var extreme, direction float64
		for i := range clip.Frames + fps {
			mean := 0.0
			for _, level := range grey(paint(clip, i%clip.Frames)) {
				mean += float64(level) / (255 * 16 * 16)
			}
			switch step := mean - extreme; {
			case i == 0 || step*direction > 0:
				extreme = mean
			case math.Abs(step) >= 0.1:
				extreme, direction, swings = mean, step, append(swings, i)
			}
			if n := len(swings); n > 6 && swings[n-1]-swings[n-7] < fps {
				t.Fatalf("%v flashes before frame %d", mood, i)
			}
		}
	}
}

func TestAnyFramesOfTwoStatesDifferClearlyAt16pxWithCues(t *testing.T) {
	forEveryBody(t, Options{Size: 16, Cue: true}, func(t *testing.T, a *Avatar) {
		var frames [stateCount][][]uint8
		least := math.MaxInt
		for _, state := range States() {
			clip := a.Play(state).Frames(25)
			frames[state] = append(frames[state], grey(paint(a.Play(state).Still(), 0)))
			for i := range clip.Frames {
				frames[state] = append(frames[state], grey(paint(clip, i)))
			}
			for other := range state {
				for _, its := range frames[other] {
					for _, frame := range frames[state] {
						if least = clearlyDifferent(frame, its, least); least < 8 {
							t.Fatalf("frames of %v and %v differ clearly in only %d pixels", state, other, least)
						}
					}
				}
			}
		}
		t.Logf("the nearest two differ in %d pixels", least)
	})
}

func TestACueStaysSeamlessInAFittedLoopAndInAStandIn(t *testing.T) {
	a := newAvatar(t, Options{Size: 32, Cue: true, Library: &Library{States: map[State]string{Done: "happy"}}})
	for _, d := range []time.Duration{0, 3 * time.Second, 7 * time.Second} {
		assertSeamless(t, d, a.Play(Working).Fit(d))
		assertContinuous(t, d, withoutRibbons(a.Play(Working).Fit(d)))
	}
	happy, _ := ParseMood("happy")
	if done := a.Play(Done); done.Length() != a.Play(happy).Length() || len(done.Pose(0).props) != len(a.Play(happy).Pose(0).props)+len(doneCue.props) {
		t.Errorf("done lasts %v and has %d props", done.Length(), len(done.Pose(0).props))
	}
}
