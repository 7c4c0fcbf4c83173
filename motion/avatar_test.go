package motion

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

func newAvatar(t testing.TB, o Options) *Avatar {
	t.Helper()
	a, err := NewAvatar(o)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestBadOptionsAreNamed(t *testing.T) {
	for want, o := range map[string]Options{
		"size -1": {Size: -1}, "size 1000000": {Size: 1e6}, "scale NaN": {Scale: math.NaN()}, "scale 5": {Scale: 5}, "phase 2": {Phase: 2},
	} {
		if _, err := NewAvatar(o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestLoopsHaveTheirLengths(t *testing.T) {
	for full, want := range map[bool]string{false: "[6.4s 4.6s 4.8s 0s 1.4s 6.2s]", true: "[19.2s 4.6s 33.6s 0s 1.4s 6.2s]"} {
		var got []time.Duration
		for _, state := range States() {
			got = append(got, newAvatar(t, Options{FullLoops: full}).Play(state).Length())
		}
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestAFrameIsTheSameInAnyOrderFromAnyGoroutine(t *testing.T) {
	steps, _ := ParseTimeline("idle:300ms,working:1s,thinking:200ms,done:2s,blocked:1s")
	clip := func() geometry.Clip {
		m, err := newAvatar(t, Options{Score: 5}).Timeline(steps)
		if err != nil {
			t.Fatal(err)
		}
		return m.Loop(30)
	}
	inOrder, shuffled := clip(), clip()
	var want []*geometry.Scene
	for i := range inOrder.Frames {
		want = append(want, inOrder.Scene(i))
	}
	var wg sync.WaitGroup
	for _, stride := range []int{7, 11, 134} {
		wg.Go(func() {
			var reused geometry.Scene
			for k := range want {
				i := k * stride % len(want)
				if shuffled.Draw(&reused, i); !reflect.DeepEqual(reused.Shapes, want[i].Shapes) {
					t.Errorf("frame %d differs", i)
				}
			}
		})
	}
	wg.Wait()
}

func skipUnderRace(t *testing.T) {
	t.Helper()
	if testenv.Race {
		t.Skip("the race detector empties pools at random")
	}
}

func TestDrawingAFrameAllocatesNothing(t *testing.T) {
	skipUnderRace(t)
	steps, _ := ParseTimeline("idle:1s,working:1s,waiting:1s,blocked:1s,thinking:1s,done:3s,happy:1s")
	m, _ := newAvatar(t, Options{}).Timeline(steps)
	clip, scene := m.Loop(50), new(geometry.Scene)
	if n := testing.AllocsPerRun(3, func() {
		for i := range clip.Frames {
			clip.Draw(scene, i)
		}
	}); n > 0 {
		t.Errorf("%v allocations a loop", n)
	}
}

func TestAnExportedLoopStartsNearestItsStillPose(t *testing.T) {
	a := newAvatar(t, Options{Size: 48})
	for _, state := range States() {
		m := a.Play(state)
		still, frames := paint(m.Still(), 0), m.Loop(50)
		first := distance(still, paint(frames, 0))
		for i := range frames.Frames {
			if d := distance(still, paint(frames, i)); d < first*0.6 {
				t.Errorf("%v: frame %d is %.2f from the still pose, and frame 0 is %.2f", state, i, d, first)
				break
			}
		}
	}
}

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance }

func TestIdleBlinksAndGlancesLeft(t *testing.T) {
	idle := newAvatar(t, Options{}).Play(Idle)
	if closed := idle.Pose(200*ms + 134400*time.Microsecond).Figure.Eyes[0]; !near(closed.Scale.Y, 0.04, 1e-6) {
		t.Errorf("in mid blink the eye has %v of its height", closed.Scale.Y)
	}
	// Where the recording has the eyes: -0.27 and -0.02 body diameters.
	if eyes := idle.Pose(4800 * ms).Figure.Eyes; !near(eyes[0].Centre.X, -0.54, 0.04) || !near(eyes[1].Centre.X, -0.04, 0.04) {
		t.Errorf("glancing left, the eyes are at %.2f and %.2f", eyes[0].Centre.X, eyes[1].Centre.X)
	}
}

func TestPhaseMovesTheBlinkButNotIntoTheStillPose(t *testing.T) {
	acts := []Act{Idle, Waiting, Smile}
	shut := map[time.Duration]bool{}
	for step := range 20 {
		a := newAvatar(t, Options{Phase: float64(step) / 20})
		for _, act := range acts {
			var still Pose
			if a.Play(act).still(&still); still.Figure.Eyes[0].Scale.Y < 0.8 {
				t.Errorf("%v with phase %v blinks in its still pose", act, a.options.Phase)
			}
		}
		at := time.Duration(0)
		for a.Play(Idle).Pose(at).Figure.Eyes[0].Scale.Y > 0.5 {
			at += 20 * ms
		}
		shut[at] = true
	}
	if len(shut) != 20 {
		t.Errorf("20 phases blink at %d different times", len(shut))
	}
}

func TestThePulseRunsThroughTheDotsFromLeftToRight(t *testing.T) {
	for slim, want := range map[bool][3]float64{false: {0.88, 0.336, 0.72}, true: {0.544, 0.2178, 0.55}} {
		thinking := newAvatar(t, Options{SlimDots: slim}).Play(Thinking)
		for j := range 3 {
			peak := 1050*ms + time.Duration(j)*1400*ms/3
			dot, dim := thinking.Pose(peak).Symbols[j], thinking.Pose(peak + 700*ms).Symbols[j]
			if !near(dot.Centre.X, float64(j-1)*want[0], 1e-6) || !near(dot.Scale, want[1], 1e-6) || !near(dot.Alpha, 1, 1e-6) || !near(dim.Alpha, want[2], 1e-6) {
				t.Errorf("slim %v: dot %d is %+v at its peak and %+v at its trough", slim, j, dot, dim)
			}
		}
	}
}

func TestSmallSizesExaggerateTheMarkAndTheSlits(t *testing.T) {
	for size, scale := range map[int]float64{16: 1.5, 24: 1.5, 36: 1.25, 48: 1, 512: 1} {
		a := newAvatar(t, Options{Size: size})
		box := a.Play(Blocked).Still().Scene(0).Shapes[0].Polygon.Bounds()
		if height := float64(box.Max.Y-box.Min.Y) / geometry.Subpixels * a.pixel(); !near(height, 1.277*scale, 0.01) {
			t.Errorf("at %d px the mark is %.3f high, want %.3f", size, height, 1.277*scale)
		}
	}
	for _, size := range []int{8, 16, 20, 24} {
		forEveryBody(t, Options{Size: size}, func(t *testing.T, a *Avatar) {
			for at := time.Duration(0); at < 4800*ms; at += 120 * ms {
				eye, thickness := a.Play(Waiting).Pose(at).Figure.Eyes[0], 0.0
				for _, p := range eye.Outline {
					thickness = max(thickness, 2*geometry.Polar(12*degree).Cross(p.Sub(eye.Centre))/a.pixel())
				}
				if thickness < 0.99 {
					t.Fatalf("at %d px and %v a slit is %.2f px thick", size, at, thickness)
				}
			}
		})
	}
}
