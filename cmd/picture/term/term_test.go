package term

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

func screenOf(t *testing.T, d Depth, state motion.State, window image.Point) *screen {
	t.Helper()
	s, err := newScreen(picture.Spec{Act: state, Background: ink.Dark.Background()}, d, window)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestACellShowsTwoPixelsAtEachDepth(t *testing.T) {
	red, grey := color.NRGBA{0xff, 0, 0, 0xff}, color.NRGBA{0x80, 0x80, 0x80, 0xff}
	m := image.NewNRGBA(image.Rect(0, 0, 4, 2))
	for at, c := range map[image.Point]color.NRGBA{{0, 0}: {0xff, 0, 0, 0x10}, {1, 0}: red, {2, 1}: red, {3, 0}: grey, {3, 1}: red} {
		m.SetNRGBA(at.X, at.Y, c)
	}
	for d, want := range map[Depth]string{
		NoColor:   " ▀▄█",
		Color256:  " \x1b[38;5;196m▀▄\x1b[48;5;244m▄\x1b[39m\x1b[49m",
		TrueColor: " \x1b[38;2;255;0;0m▀▄\x1b[48;2;128;128;128m▄\x1b[39m\x1b[49m",
	} {
		if got := string(d.appendRow(nil, m, 0)); got != want {
			t.Errorf("depth %d: %q, want %q", d, got, want)
		}
	}
}

func TestStatesDifferWithoutColourEvenOnABackground(t *testing.T) {
	t.Setenv("COLORTERM", "truecolor")
	t.Setenv("NO_COLOR", "1")
	seen := map[string]motion.State{}
	for _, state := range motion.States() {
		text := screenOf(t, DepthFromEnv(), state, image.Pt(80, 12)).Frame(0)
		if other, same := seen[text]; same || strings.Contains(text, "\x1b") || strings.Count(text, "\n")+1 != 11 {
			t.Errorf("%s has escapes, is not 11 lines or looks like %s:\n%s", state, other, text)
		}
		seen[text] = state
	}
}

func TestOnlyChangedLinesAreSentAgain(t *testing.T) {
	s := screenOf(t, TrueColor, motion.Thinking, image.Pt(80, 24))
	first, same, next := s.appendChanges(nil, 0), s.appendChanges(nil, 0), s.appendChanges(nil, 5*s.Interval())
	if len(same) > 0 || len(next) == 0 || len(next) >= len(first) {
		t.Errorf("sent %d bytes, then %d for the same frame and %d for another", len(first), len(same), len(next))
	}
}

func TestTheAvatarShrinksToItsWindow(t *testing.T) {
	for columns, want := range map[int]int{0: 8, 30: 30, 100: 64} {
		if s := screenOf(t, NoColor, motion.Idle, image.Pt(columns, 99)); s.film.Width != want || s.Interval() == 0 {
			t.Errorf("in %d columns it is %d px, want an animation of %d", columns, s.film.Width, want)
		}
	}
	if _, err := New(picture.Spec{Preset: picture.Slack}, NoColor); err == nil || !strings.Contains(err.Error(), "needs a file") {
		t.Errorf("a preset gives %v", err)
	}
}
