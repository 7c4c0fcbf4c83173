package widget_test

import (
	"fmt"
	"image/color"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

func TestCSSWidthAndHeightSizeTheAvatar(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, _ := s.open(t, `<div id="p"><buddy-avatar id="a" state="done" size="40" paused></buddy-avatar></div>`)
		tab.Run("a.currentTime = 2000")
		for _, c := range []struct {
			parent, own         string
			width, height, side int
		}{
			{"", "width: 24px", 24, 24, 24},
			{"", "height: 100px", 100, 100, 100},
			{"", "width: 80px; height: 20px", 80, 20, 20},
			{"width: 60px", "width: 50%", 30, 30, 30},
			{"", "max-width: 32px", 32, 32, 32},
			{"", "display: block", 40, 40, 40},
			{"display: flex; height: 200px", "", 40, 40, 40},
			{"display: grid; height: 200px", "", 40, 40, 40},
		} {
			tab.Run(fmt.Sprintf("p.style.cssText = %q; a.style.cssText = %q", c.parent, c.own))
			if got := servertest.Eval[[2]int](tab, "[a.offsetWidth, a.offsetHeight]"); got != [2]int{c.width, c.height} {
				t.Fatalf("%+v: the box is %v", c, got)
			}
			s.shows(t, tab, "a", newAvatar(t, motion.Options{Size: c.side}).Play(motion.Done).Frames(30), 60, ink.Default())
			tab.Check(fmt.Sprintf("inside(a, '#box')[0].getBoundingClientRect().x - a.getBoundingClientRect().x === %d", (c.width-c.side)/2))
		}
	})
}

func TestPaddingResizesThePictureAndNotTheBox(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, _ := s.open(t, `<body style="margin: 20px"><buddy-avatar id="a" state="done" size="40" paused></buddy-avatar>`)
		tab.Run("a.currentTime = 2000")
		for padding, side := range map[string]int{"0": 60, "10%": 48, "0.3": 24} {
			tab.Run("a.padding = '" + padding + "'")
			s.shows(t, tab, "a", newAvatar(t, motion.Options{Size: side}).Play(motion.Done).Frames(30), 60, ink.Default())
			tab.Check(fmt.Sprintf(`a.offsetWidth === 40 && a.offsetHeight === 40 &&
				["x", "y"].every(k => inside(a, "#box")[0].getBoundingClientRect()[k] - a.getBoundingClientRect()[k] === %d)`, (40-side)/2))
		}
	})
}

func TestABodyThatIsNotRoundStaysWithinItsPadding(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, _ := s.open(t, `<body style="margin: 20px"><buddy-avatar id="a" size="40" shape="teardrop" padding="0" paused></buddy-avatar>`)
		// The teardrop's tip is 1.24 radii from its centre, and a canvas is three radii wide.
		for _, c := range []struct {
			shape string
			side  int
		}{{"teardrop", 48}, {"blob", 60}} {
			body, _ := geometry.ParseBody(c.shape)
			tab.Run("a.shape = '" + c.shape + "'")
			tab.Wait(fmt.Sprintf("ready(a) && inside(a, '#box')[0].offsetWidth === %d", c.side))
			tab.Run("a.currentTime = 0")
			s.shows(t, tab, "a", newAvatar(t, motion.Options{Size: c.side, Body: body}).Play(motion.Idle).Frames(30), 0, ink.Default())
		}
	})
}

func TestTheStyleSheetHoldsTheElementsPlaceBeforeAnyScript(t *testing.T) {
	tab, site := sprites.start(t)
	tab.Open(site.Page(`<script>` + probe + `</script><link rel="stylesheet" href="/widget.css"><p>Text <buddy-avatar></buddy-avatar> <buddy-avatar size="24"></buddy-avatar>
		<buddy-avatar size="37"></buddy-avatar> <buddy-avatar style="width: 3em"></buddy-avatar> <buddy-avatar hidden></buddy-avatar> <span>after</span>`))
	const boxes = `JSON.stringify([...document.querySelectorAll("p, p *")].map(e => e.getBoundingClientRect()))`
	tab.Run("window.before = " + boxes + "; await import('/widget.js')")
	tab.Wait("all().every(a => a.hidden || a.showing)")
	tab.Check("all()[2].offsetHeight === 37 && before === " + boxes)
}

func TestColorFollowsACSSVariable(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, _ := s.open(t, `<body style="--Brand: #0f7a4d"><buddy-avatar id="a" color="var(--Brand)" paused></buddy-avatar>
			<buddy-avatar id="b" color="var(--Brand)" renderer="svg" paused></buddy-avatar>`)
		tab.Run("a.currentTime = b.currentTime = 0")
		clip := newAvatar(t, motion.Options{}).Play(motion.Idle).Frames(30)
		for _, brand := range []color.NRGBA{{0x0f, 0x7a, 0x4d, 0xff}, {0xc0, 0x26, 0xd3, 0xff}} {
			tab.Run("document.body.style.setProperty('--Brand', '" + ink.Hex(brand) + "')")
			s.shows(t, tab, "a", clip, 0, brand)
			s.shows(t, tab, "b", clip, 0, brand)
		}
	})
}

func TestItPlaysOnInAnIframeAndAPopOut(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, _ := s.open(t, `<body style="margin: 0"><iframe id="f" style="border: 0; display: block"></iframe>
			<buddy-avatar id="a" state="done" paused></buddy-avatar><buddy-avatar id="b" state="done" renderer="svg" paused></buddy-avatar>`)
		tab.Run("window.pair = all(); for (const a of pair) a.currentTime = 2000; f.contentDocument.body.append(pair[0], ' ', pair[1])")
		clip := newAvatar(t, motion.Options{}).Play(motion.Done).Frames(30)
		s.shows(t, tab, "pair[0]", clip, 60, ink.Default())
		s.shows(t, tab, "pair[1]", clip, 60, ink.Default())

		tab.Run(`window.popOut = open("", "", "width=300,height=200"); popOut.document.body.append(...pair)
			for (const a of pair) Object.assign(a, {state: "thinking", paused: false})`)
		tab.Wait("loops(pair[0], 'thinking') && running(pair[0]).length === 1 && pair[1].showing === 'thinking' && pair[1].offsetWidth === 64")
		// The strip keeps the element's time, though the pop-out's clock started later.
		tab.Wait("Math.abs(frameOf(pair[0]) - pair[0].currentTime * 30 / 1000 % 42) < 2")
		tab.Run("document.body.append(...pair); popOut.close()")
		tab.Wait("pair.every(ready) && running(pair[0]).length === 1")
	})
}
