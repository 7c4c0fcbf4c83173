package motion

import (
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
)

func play(t testing.TB, a *Avatar, name string) Motion {
	t.Helper()
	act, err := a.options.Library.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return a.Play(act)
}

func TestEyesFollowAGaze(t *testing.T) {
	a := newAvatar(t, Options{})
	for _, name := range []string{"idle", "working", "waiting", "done", "searching", "staring-down"} {
		for _, gaze := range []Gaze{LookAt(0, 0), LookAt(1, 0), LookAt(-1, -1), LookAt(0, 1)} {
			m := play(t, a, name).With(Inputs{Gaze: gaze})
			eyes := m.Pose(m.Length() * 3 / 4).Figure.Eyes // idle glances left then
			if at := eyes[0].Centre.Lerp(eyes[1].Centre, 0.5); !near(at.X, 0.5*gaze.X, 0.1) || !near(at.Y, 0.42*gaze.Y, 0.05) {
				t.Errorf("%s, looking at %v, has its eyes at %.2f", name, gaze, at)
			}
		}
	}
}

func TestMoodsFollowTheirInputs(t *testing.T) {
	a := newAvatar(t, Options{})
	level := func(in Input) Inputs { return Inputs{Level: in} }
	progress := func(in Input) Inputs { return Inputs{Progress: in} }
	for name, inputs := range map[string]func(Input) Inputs{"listening": level, "speaking": level, "dictating": level, "progress": progress, "uploading": progress} {
		m := play(t, a, name)
		if d := distance(paint(m.With(inputs(Given(0.1))).Still(), 0), paint(m.With(inputs(Given(0.9))).Still(), 0)); d < 10*jump {
			t.Errorf("%s changes by only %.2f", name, d)
		}
		for _, none := range []Input{{Value: 0.7}, {0.7, 1e-6}, Given(math.NaN())} {
			if d := distance(paint(m.With(inputs(none)).Still(), 0), paint(m.Still(), 0)); d > 0.01 {
				t.Errorf("%s follows %v", name, none)
			}
		}
		assertSeamless(t, name, m.With(inputs(Given(0.5))))
	}
}

func TestAChangeStartsFromItsOldInputsAndTakesNewOnes(t *testing.T) {
	a := newAvatar(t, Options{Size: 32})
	left, right := Inputs{Gaze: LookAt(-1, 0), Level: Given(1)}, Inputs{Gaze: LookAt(1, 0)}
	from, to := play(t, a, "speaking").With(left), a.Play(Idle)
	change := from.Then(time.Second, to).With(right)
	if d := distance(paintAt(change, 0), paintAt(from, time.Second)); d > jump/2 {
		t.Errorf("it starts %.2f from the old pose", d)
	}
	if d := distance(paintAt(change, time.Second), paintAt(to.With(right), time.Second)); d > 0 {
		t.Errorf("it ends %.2f from the new one", d)
	}
}

func TestAMotionPlayedOnceEndsOnItsRestingPoseAndStays(t *testing.T) {
	a := newAvatar(t, Options{Size: 32, Cue: true})
	same := func(a, b geometry.Clip, frame int) bool {
		return reflect.DeepEqual(a.Scene(frame).Shapes, b.Scene(0).Shapes)
	}
	for name, rest := range map[string]time.Duration{"done": 6200 * ms, "working": 4600 * ms, "blocked": 0, "success": success.Rest, "poweringDown": poweringDown.Rest} {
		loop := play(t, a, name)
		once, clip := loop.Once(), loop.Once().Loop(25)
		if once.Length() != rest || !clip.Once || !same(clip, loop.At(0), 0) || !same(clip, loop.At(rest), clip.Frames-1) || !same(once.At(time.Hour), loop.At(rest), 0) {
			t.Errorf("%s does not play from its start to %v and stay; it lasts %v", name, rest, once.Length())
		}
		if fitted := once.Fit(time.Second); fitted.Length() != time.Second || distance(paintAt(fitted, time.Second), paintAt(loop, rest)) > 0.01 {
			t.Errorf("%s fitted to a second does not end on its resting pose", name)
		}
		assertChangeIsSmooth(t, once, time.Minute, once) // it plays again
	}

	story, _ := timeline(a, "idle:1s,success:5s")
	once := story.Once()
	if !same(once.At(0), a.Play(Idle).At(0), 0) || !same(once.At(time.Minute), play(t, a, "success").At(success.Rest), 0) || once.Length() != 6*time.Second {
		t.Error("a timeline does not play from its first step to the rest of its last")
	}
}

func TestALiveFrameAllocatesNothing(t *testing.T) {
	skipUnderRace(t)
	a, scene := newAvatar(t, Options{Cue: true}), new(geometry.Scene)
	for _, mood := range Moods() {
		m := a.Play(Done).Then(time.Second, a.Play(mood))
		if n := testing.AllocsPerRun(2, func() {
			for at := time.Duration(0); at < 2*time.Second; at += 130 * ms {
				m.With(Inputs{Gaze: LookAt(at.Seconds(), 0), Level: Given(0.5)}).Draw(scene, at)
			}
		}); n > 0 {
			t.Errorf("%v: %v allocations", mood, n)
		}
	}
}
