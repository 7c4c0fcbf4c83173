package motion

import (
	"strings"
	"testing"
	"time"
)

func timeline(a *Avatar, text string) (Motion, error) {
	steps, err := ParseTimeline(text)
	if err != nil {
		return Motion{}, err
	}
	return a.Timeline(steps)
}

func TestChangesTakeTheirTimes(t *testing.T) {
	want := [6][6]time.Duration{ // from each state to each, in ms
		{0, 200, 420, 480, 320, 240},
		{240, 0, 420, 480, 320, 240},
		{380, 240, 0, 480, 320, 240},
		{240, 240, 240, 0, 320, 420},
		{300, 240, 240, 480, 0, 420},
		{360, 260, 300, 480, 320, 0},
	}
	a := newAvatar(t, Options{})
	for _, from := range States() {
		for _, to := range States() {
			if got := a.Play(from).Then(time.Second, a.Play(to)).Length(); got != want[from][to]*ms {
				t.Errorf("%v to %v takes %v, want %v", from, to, got, want[from][to]*ms)
			}
		}
	}
}

func TestRepeatingAStateRestartsNothing(t *testing.T) {
	done := newAvatar(t, Options{}).Play(Done)
	if d := distance(paintAt(done.Then(time.Second, done), 500*ms), paintAt(done, 1500*ms)); d > 0 {
		t.Errorf("the picture is %.2f from where it would have been", d)
	}
}

func TestFittingLeavesAChangeAlone(t *testing.T) {
	a := newAvatar(t, Options{Size: 32})
	change := a.Play(Idle).Then(0, a.Play(Blocked))
	fitted := change.Fit(time.Second)
	if d := distance(paintAt(fitted, 500*ms), paintAt(change, 500*ms)); d > 0 || fitted.Length() != change.Length() {
		t.Errorf("it lasts %v, and once over is %.2f from the new state", fitted.Length(), d)
	}
}

func TestAStepWithoutAnActIsNamed(t *testing.T) {
	_, err := newAvatar(t, Options{}).Timeline([]Step{{Act: Idle}, {Length: time.Second}})
	if err == nil || !strings.Contains(err.Error(), "step 2: there is no act") {
		t.Errorf("got %v", err)
	}
}

func TestOnlySymbolsHaveAnEntrance(t *testing.T) {
	a := newAvatar(t, Options{})
	for _, state := range States() {
		enter, want := a.Play(state).Enter(), map[State]time.Duration{Blocked: 480 * ms, Thinking: 320 * ms}[state]
		if empty := len(enter.At(0).Scene(0).Shapes) == 0; enter.Length() != want || empty != (want > 0) {
			t.Errorf("%v enters in %v, and starting empty is %v", state, enter.Length(), empty)
		}
		if d := distance(paintAt(enter, time.Second), paintAt(a.Play(state), time.Second)); d > 0 {
			t.Errorf("%v does not go on into its loop", state)
		}
	}
}

func TestTimelinesCloseIntoLoops(t *testing.T) {
	a := newAvatar(t, Options{Size: 32})
	for text, length := range map[string]time.Duration{
		"idle:2s,working:4.6s,done": 12800 * ms,
		" Idle : 1S , BLOCKED":      3 * time.Second,
		"idle:2s":                   2 * time.Second,
		"waiting:1s,waiting:1s,happy:1s,waiting:0.5s":              3500 * ms,
		"done:100ms,blocked:100ms,thinking:100ms,mood-thinking:1s": 1300 * ms,
	} {
		m, err := timeline(a, text)
		if err != nil || m.Length() != length {
			t.Fatalf("%s: lasts %v, error %v", text, m.Length(), err)
		}
		assertContinuous(t, text, withoutRibbons(m))
	}

	m, _ := timeline(a, "idle:2s,working:4.6s,done")
	if d := distance(paintAt(m, 3*time.Second), paintAt(a.Play(Working), time.Second)); d > 0 {
		t.Errorf("a second into its second step, the timeline is %.2f from that state", d)
	}
}

func TestChangesThatInterruptOneAnotherDoNotPileUpPoints(t *testing.T) {
	m, err := timeline(newAvatar(t, Options{}), strings.Repeat("working:100ms,done:100ms,", 6)+"idle:1s")
	if err != nil {
		t.Fatal(err)
	}
	if n := len(m.Pose(1250 * ms).Figure.Eyes[0].Outline); n == 0 || n > 1000 {
		t.Errorf("an eye has %d points after twelve changes", n)
	}
}

func TestBadTimelinesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                              `motion ""`,
		"idle,busy":                     `"busy" (want idle, working`,
		"idle:2":                        `bad time "2"`,
		"idle:NaNs":                     "bad time",
		"idle:0s":                       "too short",
		"idle:1h,done":                  "longer than an hour",
		"idle:100ms,done:100ms":         "mid change",
		strings.Repeat("idle,", 20_000): "more than 1000 steps",
	} {
		if _, err := timeline(newAvatar(t, Options{}), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want an error with %q", text, err, want)
		}
	}
}

func TestNamesParseBackInAnyCase(t *testing.T) {
	check := func(want Act, got Act, err error) {
		t.Helper()
		if got != want || err != nil {
			t.Errorf("%v parsed as %v, %v", want, got, err)
		}
	}
	for _, state := range States() {
		got, err := ParseState(strings.ToUpper(state.String()))
		check(state, got, err)
	}
	for _, mood := range Moods() {
		got, err := ParseMood(strings.ToLower(mood.String()))
		check(mood, got, err)
	}
	for _, expression := range Expressions() {
		got, err := ParseExpression(expression.String())
		check(expression, got, err)
	}
	got, err := ParseExpression(" 24")
	check(Expression(24), got, err)
	if _, err := ParseExpression("33"); err == nil || len(Moods()) != 44 {
		t.Errorf("expression 33: %v; %d moods", err, len(Moods()))
	}
}

func FuzzTimeline(f *testing.F) {
	f.Add("idle:2s,working:4.6s,done", int64(time.Second))
	f.Add("blocked:100ms,mood-idle:1m, sad,blocked", int64(-5))
	a := newAvatar(f, Options{Size: 16})
	f.Fuzz(func(t *testing.T, text string, at int64) {
		if m, err := timeline(a, text); err == nil && len(m.At(time.Duration(at)).Scene(0).Shapes) == 0 {
			t.Errorf("%q shows nothing at %v", text, time.Duration(at))
		}
	})
}

func TestATimelineOpensJustAfterTheChangeIntoItsFirstStepWithItsEyesOpen(t *testing.T) {
	a := newAvatar(t, Options{Size: 32})
	for text, want := range map[string]struct {
		first string
		at    time.Duration
	}{
		"done:2s,blocked:1s,thinking:1s": {"done", 420 * ms},
		"idle:2s,working:2s":             {"idle", 520 * ms}, // it blinks from 200 ms
		"blocked:1s,done:1s":             {"blocked", 480 * ms},
		"smile:1s,done:1s,smile:1s":      {"smile", time.Second}, // the last step runs on into it
	} {
		m, err := timeline(a, text)
		if err != nil {
			t.Fatal(err)
		}
		if d := distance(paint(m.Loop(50), 0), paintAt(play(t, a, want.first), want.at)); d > 0.01 {
			t.Errorf("%s opens %.2f from %s at %v", text, d, want.first, want.at)
		}
	}
}

func TestNoScoreIsPerformedUntilAFrameIsDrawn(t *testing.T) {
	a := newAvatar(t, Options{Score: 7})
	a.workingTake = func() *take { t.Fatal("working was performed"); return nil }
	a.doneTake = func() *take { t.Fatal("done was performed"); return nil }
	m, _ := timeline(a, "working,done")
	for _, m := range []Motion{m, m.Once(), a.Play(Working), a.Play(Done)} {
		m.Fit(3 * time.Second).Loop(50)
		m.Still()
	}
}
