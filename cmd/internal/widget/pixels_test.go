package widget_test

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden/chrome"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

func TestPixelsMatchTheRasterFramesInBothRenderers(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		type sample struct {
			renderer string
			size     int
			state    motion.State
			at       image.Point
		}
		var samples []sample
		var body strings.Builder
		for r, renderer := range []string{"strip", "svg"} {
			for s, size := range []int{16, 20, 24, 64} {
				for i, state := range motion.States() {
					at := image.Pt(4+72*i, 4+72*(4*r+s))
					samples = append(samples, sample{renderer, size, state, at})
					fmt.Fprintf(&body, `<buddy-avatar paused color="purple" renderer="%s" size="%d" state="%s" style="position: absolute; left: %dpx; top: %dpx"></buddy-avatar>`,
						renderer, size, state, at.X, at.Y)
				}
			}
		}
		purple, _ := ink.Parse("purple")
		tab, site := s.start(t)
		for _, ratio := range []float64{1, 1.25, 2} {
			tab.Resize(440, 580, ratio)
			tab.Open(site.Page(head("") + body.String()))
			tab.Wait("all().every(a => ready(a) && renderer(a) === a.renderer.replace('svg', '" + s.drawn + "') || a.state === 'blocked' && ready(a))")
			for _, frame := range []int{0, 25, 137} { // with ribbons, and far down the strips
				tab.Run(fmt.Sprintf("for (const a of all()) a.currentTime = %d * 1000 / 30; await frames(2)", frame))
				eventually(t, tab, func(shot image.Image, complain func(string, ...any)) {
					for _, each := range samples {
						clip := newAvatar(t, motion.Options{Size: each.size, Scale: ratio}).Play(each.state).Frames(30)
						corner := image.Pt(geometry.Round(float64(each.at.X)*ratio), geometry.Round(float64(each.at.Y)*ratio))
						g := measure(shot, corner, clip, frame%clip.Frames, purple)
						if !s.matches(g, each.renderer) {
							complain("%s, %s at %d px and ratio %v, frame %d: off by %+v", each.renderer, each.state, each.size, ratio, frame, g)
						}
					}
				})
			}
		}
	})
}

func TestANewPixelRatioBringsSharpSpritesAndKeepsTheTime(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, _ := s.open(t, `<buddy-avatar id="a" size="24" state="done" paused style="position: absolute; left: 0; top: 0"></buddy-avatar>`)
		tab.Run("a.currentTime = 4000")
		for i, ratio := range []float64{1.5, 3, 1.25} {
			tab.Resize(int64(200+i), 200, ratio)
			tab.Wait(fmt.Sprintf("await stripWidth(a) === %d", geometry.Round(24*ratio)))
			s.shows(t, tab, "a", newAvatar(t, motion.Options{Size: 24, Scale: ratio}).Play(motion.Done).Frames(30), 120, ink.Default())
		}
	})
}

// An emulated ratio only magnifies the page, whereas a real one changes how it
// is laid out: boxes then land between pixels and have to be snapped.
func TestItIsSharpAtRealFractionalRatios(t *testing.T) {
	t.Parallel()
	program, err := chrome.Find()
	if err != nil {
		testenv.Missing(t, err)
	}
	testenv.Need(t, "sh")
	for _, ratio := range []float64{1.1, 1.25, 1.33} {
		t.Run(fmt.Sprint(ratio), func(t *testing.T) {
			wrapper := filepath.Join(t.TempDir(), "chromium")
			script := fmt.Sprintf("#!/bin/sh\nexec '%s' --force-device-scale-factor=%v \"$@\"\n", program, ratio)
			if err := os.WriteFile(wrapper, []byte(script), 0o700); err != nil {
				t.Fatal(err)
			}
			b, err := chrome.Start(context.WithoutCancel(t.Context()), chrome.Options{Path: wrapper, Timeout: 2 * time.Minute})
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(b.Close)
			tab := servertest.NewTab(t, b)
			tab.Do(chromedp.EmulateReset())
			var body strings.Builder
			for i := range 12 {
				fmt.Fprintf(&body, `<buddy-avatar state="done" size="%d" renderer="%s" style="position: absolute; left: %vpx; top: %vpx"></buddy-avatar>`,
					[]int{17, 24, 64}[i%3], []string{"strip", "svg"}[i/6], 4+70.3*float64(i%6), 4.1*float64(i+1)+70*float64(i/6))
			}
			for _, s := range []source{sprites, engine} {
				tab.Open(servertest.Start(t, s.handler(t)).Page(head("") + body.String()))
				tab.Wait("all().every(ready)")
				tab.Check(fmt.Sprintf("Math.abs(devicePixelRatio - %v) < 1e-6", ratio))
				// At a crawl, strips are still the compositor's to draw; paused, they are not.
				for _, setting := range []string{"a.speed = 1e-6", "a.paused = true"} {
					tab.Run("for (const a of all()) " + setting + "; await null; for (const a of all()) a.currentTime = 110.5 * 1000 / 30; await frames(2)")
					eventually(t, tab, func(shot image.Image, complain func(string, ...any)) {
						for i := range 12 {
							avatar := fmt.Sprintf("all()[%d]", i)
							size, renderer := servertest.Eval[int](tab, "+"+avatar+".size"), servertest.Eval[string](tab, avatar+".renderer")
							clip := newAvatar(t, motion.Options{Size: size, Scale: ratio}).Play(motion.Done).Frames(30)
							if g := measure(shot, cornerOf(tab, avatar), clip, 110, ink.Default()); !s.matches(g, renderer) {
								complain("%s, %s at %d px with %s: off by %+v", s.name, renderer, size, setting, g)
							}
						}
					})
				}
			}
		})
	}
}

func TestFramesAdvanceOnScreen(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, _ := s.open(t, `<buddy-avatar id="a" state="thinking" renderer="strip"></buddy-avatar> <buddy-avatar id="b" state="thinking" renderer="svg"></buddy-avatar>`)
		clip := newAvatar(t, motion.Options{}).Play(motion.Thinking).Frames(30)
		corners := map[string]image.Point{"strip": cornerOf(tab, "a"), "svg": cornerOf(tab, "b")}
		seen := map[string]map[int]bool{"strip": {}, "svg": {}}
		servertest.Until(t, "four different frames in each renderer", func() bool {
			shot := tab.Screenshot()
			for renderer, corner := range corners {
				nearest, least := 0, gap{mean: 255}
				for frame := range clip.Frames {
					if g := measure(shot, corner, clip, frame, ink.Default()); g.mean < least.mean {
						nearest, least = frame, g
					}
				}
				if !s.matches(least, renderer) {
					t.Fatalf("%s shows no frame of the loop: the nearest is off by %+v", renderer, least)
				}
				seen[renderer][nearest] = true
			}
			return len(seen["strip"]) >= 4 && len(seen["svg"]) >= 4
		})
	})
}

func TestAChangeShowsTheBlendOfPosesAndThenTheLoop(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, _ := s.open(t, `<buddy-avatar id="strip0" renderer="strip" paused></buddy-avatar> <buddy-avatar id="svg0" renderer="svg" paused></buddy-avatar>`)
		tab.Run("for (const a of all()) Object.assign(a, {currentTime: 0, state: 'thinking'})")
		tab.Wait("all().every(a => a.showing === 'thinking')")
		a := newAvatar(t, motion.Options{})
		change := a.Play(motion.Idle).Then(0, a.Play(motion.Thinking))
		for _, frame := range []int{0, 4, 9, 10, 30, 5} {
			tab.Run(fmt.Sprintf("for (const a of all()) a.currentTime = %d * 1000 / 30; await frames(2)", frame))
			for _, avatar := range []string{"strip0", "svg0"} {
				s.shows(t, tab, avatar, change.At(time.Duration(frame)*time.Second/30), 0, ink.Default())
			}
		}
	})
}

func TestInterruptedChangesNeitherFlashNorLeaveAnythingBehind(t *testing.T) {
	for _, renderer := range []string{"strip", "svg"} {
		t.Run(renderer, func(t *testing.T) {
			// So slow that each change is interrupted within its dissolve.
			tab, _ := sprites.open(t, `<buddy-avatar id="a" speed="0.0001" renderer="`+renderer+`"></buddy-avatar>`)
			belly := cornerOf(tab, "a").Add(image.Pt(28, 48))
			for i, state := range []string{"waiting", "working", "idle"} {
				tab.Run("a.state = '" + state + "'")
				tab.Wait("a.showing === '" + state + "'")
				tab.Check(fmt.Sprintf("inside(a, '.ink, svg').length === %d", i+2))
				tab.Run(`for (const fade of running(a).filter(f => f.effect.target.className === "fading"))
					fade.currentTime = fade.effect.getTiming().duration / 2`)
				r, _, _, _ := tab.Screenshot().At(belly.X, belly.Y).RGBA()
				if d := distance(uint8(r>>8), ink.Default().R); d > 3 {
					t.Errorf("halfway into %s the body is paler by %d levels", state, d)
				}
			}
			tab.Run("a.speed = 1; for (const fade of running(a)) if (fade.effect.target.className === 'fading') fade.finish()")
			tab.Wait("inside(a, '.ink, svg').length === 1 && !inside(a, '.fading').length && a.currentTime > 1000")
			tab.Check("a.showing === 'idle' && running(a).length <= 1")
		})
	}
}

func TestReducedMotionShowsStillsAndIsFollowedLive(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, site := s.start(t)
		tab.Prefer("prefers-reduced-motion", "reduce")
		tab.Open(site.Page(head("") + `<buddy-avatar id="a" size="24"></buddy-avatar>`))
		showsStill := func(state motion.State) {
			t.Helper()
			tab.Wait("a.showing === '" + state.String() + "' && renderer(a) === '" + s.drawn + "'")
			tab.Wait("!running(a).length && await idle()")
			still := newAvatar(t, motion.Options{Size: 24}).Play(state).Still()
			s.shows(t, tab, "a", still, 0, ink.Default())
		}
		for _, state := range motion.States() {
			tab.Run("a.state = '" + state.String() + "'")
			showsStill(state)
		}
		if got := site.Requests("/sprites/"); len(got) > 1 {
			t.Errorf("fetched %q, want only the stills", got)
		}
		tab.Prefer("prefers-reduced-motion", "no-preference")
		tab.Wait("renderer(a) === 'strip' && running(a).length === 1")
		tab.Prefer("prefers-reduced-motion", "reduce")
		showsStill(motion.Done)
	})
}
