package widget_test

import (
	"encoding/base64"
	"fmt"
	"image"
	"image/draw"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/cmd/internal/check"
	"github.com/buddy-avatar/buddy/cmd/internal/input"
	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

// compareAsBrowser compares an avatar in a screenshot with a frame, as check --browser would.
func compareAsBrowser(shot image.Image, corner image.Point, frame geometry.Clip) golden.Result {
	got := image.NewNRGBA(image.Rect(0, 0, frame.Side, frame.Side))
	draw.Draw(got, got.Rect, shot, corner, draw.Src)
	want := raster.NewFilm(frame, ink.Default(), white).Image(0)
	return golden.Compare(golden.Image(want), golden.Image(got), check.Bounds(frame, ink.Default(), white))
}

// only returns one frame of a loop.
func only(clip geometry.Clip, frame int) geometry.Clip {
	return geometry.Clip{Side: clip.Side, Frames: 1, Draw: func(dst *geometry.Scene, _ int) { clip.Draw(dst, frame%clip.Frames) }}
}

func TestTheCanvasAgreesWithTheRasterFrames(t *testing.T) {
	acts := []motion.Act{}
	for _, state := range motion.States() {
		acts = append(acts, state)
	}
	for _, mood := range motion.Moods() {
		acts = append(acts, mood)
	}
	type sample struct {
		at   image.Point
		clip geometry.Clip
	}
	var body strings.Builder
	var samples []sample
	for i, act := range acts {
		option, shape, size := "state", geometry.BodyNames()[i%18], []int{24, 48, 17, 80}[i%4]
		if _, isMood := act.(motion.Mood); isMood {
			option = "mood"
		}
		at := image.Pt(84*(i%9), 84*(i/9))
		fmt.Fprintf(&body, `<buddy-avatar paused renderer="canvas" %s="%s" shape="%s" size="%d" style="position: absolute; left: %dpx; top: %dpx"></buddy-avatar>`,
			option, act, shape, size, at.X, at.Y)
		b, _ := geometry.ParseBody(shape)
		samples = append(samples, sample{at.Mul(2), newAvatar(t, motion.Options{Size: size, Scale: 2, Body: b}).Play(act).Frames(30)})
	}
	tab, site := engine.start(t)
	tab.Resize(760, 510, 2)
	tab.Open(site.Page(head("") + body.String()))
	tab.Wait("all().every(ready)")
	for _, frame := range []int{0, 25, 62} {
		tab.Run(fmt.Sprintf("for (const a of all()) a.currentTime = %d * 1000 / 30", frame))
		eventually(t, tab, func(shot image.Image, complain func(string, ...any)) {
			for i, s := range samples {
				if r := compareAsBrowser(shot, s.at, only(s.clip, frame)); r.Status != golden.Same {
					complain("%s, frame %d: %v", acts[i], frame, r)
				}
			}
		})
	}
}

func TestTheEngineChangesFromTheExactPoseEvenInMidChange(t *testing.T) {
	tab, _ := engine.open(t, `<buddy-avatar id="a" state="done" paused></buddy-avatar>`)
	const frame = time.Second / 30
	a := newAvatar(t, motion.Options{})
	first := a.Play(motion.Done).Then(50*frame, a.Play(motion.Thinking))
	tab.Run("a.currentTime = 50 * 1000 / 30; a.state = 'thinking'")
	tab.Wait("a.showing === 'thinking'")
	tab.Run("a.currentTime = 3 * 1000 / 30")
	engine.shows(t, tab, "a", first.At(3*frame), 0, ink.Default())
	tab.Run("a.state = 'waiting'")
	tab.Wait("a.showing === 'waiting'")
	tab.Run("a.currentTime = 2 * 1000 / 30")
	engine.shows(t, tab, "a", first.Then(3*frame, a.Play(motion.Waiting)).At(2*frame), 0, ink.Default())
}

// showsAsBrowser waits until the avatar a shows the first frame of a clip, within the bounds of check --browser.
func showsAsBrowser(t *testing.T, tab *servertest.Tab, frame geometry.Clip) {
	t.Helper()
	eventually(t, tab, func(shot image.Image, complain func(string, ...any)) {
		if r := compareAsBrowser(shot, cornerOf(tab, "a"), frame); r.Status != golden.Same {
			complain("%v", r)
		}
	})
}

func mood(t *testing.T, name string) motion.Mood {
	t.Helper()
	m, err := motion.ParseMood(name)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestTheEngineFollowsItsInputsAndChangesFromThePoseThatTheyGave(t *testing.T) {
	tab, _ := engine.open(t, `<buddy-avatar id="a" state="speaking" level="0.1" paused></buddy-avatar>`)
	a := newAvatar(t, motion.Options{})
	tab.Run("a.currentTime = 0; a.level = 0.9; a.gaze = '-1,0.5'")
	speaking := a.Play(mood(t, "speaking")).With(motion.Inputs{Level: motion.Given(0.9), Gaze: motion.LookAt(-1, 0.5)})
	showsAsBrowser(t, tab, speaking.At(0))

	tab.Run("a.state = 'progress'")
	tab.Wait("a.showing === 'progress'")
	tab.Run("a.level = a.gaze = null; a.progress = 0.3")
	change := speaking.Then(0, a.Play(mood(t, "progress"))).With(motion.Inputs{Progress: motion.Given(0.3)})
	for _, frame := range []time.Duration{1, 6} {
		tab.Run(fmt.Sprintf("a.currentTime = %d * 1000 / 30", frame))
		showsAsBrowser(t, tab, change.At(frame*time.Second/30))
	}

	tab.Run("a.progress = 7")
	tab.Wait("problems.splice(0).some(p => p.startsWith('progress: '))")
	showsAsBrowser(t, tab, change.At(6*time.Second/30))
}

func TestTheEngineEasesTowardsThePointerAndThenRests(t *testing.T) {
	tab, _ := engine.open(t, `<buddy-avatar id="a" state="working" loop="once" speed="100" gaze="pointer" style="position: absolute; left: 700px; top: 0"></buddy-avatar>`)
	tab.Wait("await idle()")
	before := servertest.Eval[int](tab, "await workerCallbacks()")
	tab.Run("document.dispatchEvent(new PointerEvent('pointermove', {clientX: -1e6, clientY: 32}))")
	once := newAvatar(t, motion.Options{}).Play(motion.Working).Once()
	showsAsBrowser(t, tab, once.With(motion.Inputs{Gaze: motion.LookAt(-1, 0)}).At(once.Length()))
	tab.Wait("await idle()")
	tab.Check(fmt.Sprint("await workerCallbacks() > ", before+1)) // it did not get there in one frame

	tab.Run("document.dispatchEvent(new PointerEvent('pointerout'))")
	showsAsBrowser(t, tab, once.At(once.Length()))
}

func TestTheEngineTakesItsLevelFromAudio(t *testing.T) {
	tab, _ := engine.open(t, `<buddy-avatar id="a" size="80" state="speaking" speed="1e-9"></buddy-avatar><audio id="player"></audio>`)
	tab.Do(chromedp.MouseClickXY(300, 300)) // a page may make no sound before
	tab.Run(`const context = new AudioContext(), hum = new OscillatorNode(context), out = new MediaStreamAudioDestinationNode(context);
		window.volume = hum.connect(new GainNode(context));
		volume.connect(out);
		hum.start();
		a.currentTime = 0;
		a.audio = player.srcObject = out.stream`)
	speaking := newAvatar(t, motion.Options{Size: 80}).Play(mood(t, "speaking"))
	hears := func(level float64) {
		t.Helper()
		tab.Run(fmt.Sprint("volume.gain.value = ", level))
		showsAsBrowser(t, tab, speaking.With(motion.Inputs{Level: motion.Given(level)}).At(0))
	}
	hears(1)
	hears(0)
	tab.Run("a.audio = 'player'; await player.play()")
	hears(1)
	tab.Run("a.audio = null")
	showsAsBrowser(t, tab, speaking.At(0))
}

func TestTheEnginePlaysAPackedCharacterInItsOwnColours(t *testing.T) {
	for name, act := range map[string]string{"logo": "hop", "gradient": "thinking"} {
		t.Run(name, func(t *testing.T) {
			c, err := new(input.Files).Character("../../npm/testdata/character/" + name + ".yaml")
			if err != nil {
				t.Fatal(err)
			}
			packed, err := c.MarshalBinary()
			if err != nil {
				t.Fatal(err)
			}
			tab, _ := engine.open(t, fmt.Sprintf(`<buddy-avatar id="a" renderer="canvas" %[1]s></buddy-avatar><buddy-avatar id="b" renderer="strip" %[1]s></buddy-avatar>`,
				fmt.Sprintf(`paused keep-body state="%s" character="data:;base64,%s"`, act, base64.StdEncoding.EncodeToString(packed))))
			for _, color := range []string{"", "teal"} {
				query := picture.Query{"character": {name}, "state": {act}, "keep-body": {""}}
				if color != "" {
					query.Set("color", color)
				}
				spec, _ := picture.Parse(query, c)
				p, err := spec.Resolve(picture.Live)
				if err != nil {
					t.Fatal(err)
				}
				tab.Run("for (const each of all()) Object.assign(each, {color: '" + color + "', currentTime: 300})")
				for _, avatar := range []string{"a", "b"} {
					engine.shows(t, tab, avatar, newAvatar(t, p.Avatar).Play(p.Act).Frames(30), 9, p.Ink)
				}
			}
		})
	}
}

func TestSeedsShareTheStripsThatDoNotDependOnThem(t *testing.T) {
	tab, _ := engine.open(t, `<buddy-avatar size="16" state="blocked" renderer="canvas"></buddy-avatar>`)
	tab.Run(`window.drawn = 0;
		const { postMessage } = Worker.prototype;
		Worker.prototype.postMessage = function (...args) { drawn += args[0].method === "drawStrip"; postMessage.apply(this, args) };
		for (const seed of "ab") for (const state of ["idle", "done"]) {
			document.body.append(Object.assign(document.createElement("buddy-avatar"), {size: 16, shape: "gem", color: "red", seed, state}));
		}`)
	tab.Wait("all().every(ready)")
	tab.Check("drawn === 3")
}

func TestAStripOfSeveralColumnsShowsEachFrameInItsNewInk(t *testing.T) {
	tab, _ := engine.open(t, `<buddy-avatar id="a" state="done" color="var(--brand)" style="--brand: red" renderer="canvas" paused></buddy-avatar>`)
	// The colour changes before the browser has drawn the first strip.
	tab.Run(`new MutationObserver(() => (window.old ??= inside(a, ".strip")[0]) && a.style.setProperty("--brand", "` + ink.Hex(ink.Default()) + `"))
		.observe(a.shadowRoot, {subtree: true, childList: true});
		a.renderer = "strip"`)
	tab.Wait("window.old && ready(a) && !old.isConnected")
	clip := newAvatar(t, motion.Options{}).Play(motion.Done).Frames(30)
	for _, frame := range []int{61, 62, 123, 124, clip.Frames - 1} {
		tab.Run(fmt.Sprintf("a.currentTime = %d * 1000 / 30", frame))
		tab.Check(fmt.Sprint("frameOf(a) === ", frame))
		showsAsBrowser(t, tab, only(clip, frame))
	}
}

func TestTheEngineWorksUnderAStrictCSPFromAnotherOriginUnderAPrefix(t *testing.T) {
	tab, site := engine.start(t)
	other := servertest.Start(t, http.StripPrefix("/deep/buddy", packageHost(t)))
	policy := fmt.Sprintf("default-src 'none'; script-src 'nonce-n' 'wasm-unsafe-eval' %s; worker-src blob: %[1]s; connect-src %[1]s; img-src %s/favicon.ico; "+
		"require-trusted-types-for 'script'; trusted-types buddy-avatar", other.URL, site.URL)
	tab.Open(site.Page(head(other.URL+"/deep/buddy")+`<table><td><div>`+strings.ReplaceAll(bothRenderers, "\n\t", "</div><td><div>"), "Content-Security-Policy", policy))
	engine.checkBothRenderers(t, tab)
}

func TestWithoutTheEngineItShowsTheStateAsAStillAndSaysWhy(t *testing.T) {
	for policy, reason := range map[string]string{"script-src 'nonce-n' 'self'": "WebAssembly", "worker-src 'none'": "worker"} {
		t.Run(reason, func(t *testing.T) {
			tab, site := engine.start(t)
			tab.Open(site.Page(head("")+`<buddy-avatar id="a" state="waiting"></buddy-avatar>`, "Content-Security-Policy", policy))
			tab.Wait("a.showing === 'waiting' && problems.some(p => p.startsWith('engine: ') && p.includes('" + reason + "'))")
			tab.Run("a.state = 'blocked'")
			tab.Wait("a.showing === 'blocked'")
			engine.shows(t, tab, "a", newAvatar(t, motion.Options{}).Play(motion.Blocked).Still(), 0, ink.Default())
			tab.Run("a.remove(); problems.push = () => {}; problems.length = 0")
		})
	}
}

func TestAnActPlaysOnceABusyWorkerAnswersThoughAStillHasStoodIn(t *testing.T) {
	tab, _ := engine.open(t, `<buddy-avatar id="a" size="96"></buddy-avatar>`)
	tab.Run(`const { postMessage } = Worker.prototype, held = [];
		Worker.prototype.postMessage = function (...args) { held.push(() => postMessage.apply(this, args)) };
		window.release = () => { Worker.prototype.postMessage = postMessage; held.forEach((post) => post()) };
		a.state = "done"`)
	tab.Wait("stalls.pop()?.() || a.showing === 'done' && renderer(a) === 'svg'")
	tab.Run("release()")
	tab.Wait("renderer(a) === 'canvas' && a.duration > 6000")
}

func TestTheEngineIsFetchedAgainOnceItsHostIsBack(t *testing.T) {
	tab, site := engine.start(t)
	tab.Open(site.Page(head("")))
	site.SetAway(true)
	tab.Run(`document.body.innerHTML = '<buddy-avatar id="a" size="96" state="done"></buddy-avatar>'`)
	tab.Wait("a.showing === 'done' && renderer(a) === 'svg' && problems.length")
	site.SetAway(false)
	tab.Wait("renderer(a) === 'canvas' && a.duration > 1000")
	tab.Run("problems.length = 0")
}
