package widget_test

import (
	"fmt"
	"image/color"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/server"
	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
	"github.com/buddy-avatar/buddy/cmd/internal/widget"
	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/geometry/outline"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

// flag is a logo in two colours, which hops while it works.
func flag(t *testing.T) *picture.Character {
	t.Helper()
	body, err := outline.Read(strings.NewReader(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
		<circle cx="5" cy="5" r="5" fill="#fa520f"/><path d="M2 8h6v2H2z" fill="#0f7a4d"/></svg>`))
	if err != nil {
		t.Fatal(err)
	}
	hop := &motion.Animation{Name: "hop", Length: time.Second, Body: motion.Body{Y: motion.Wave{To: -0.3}}}
	return &picture.Character{
		Name: "Flag", Body: body, Style: motion.Style{Fill: motion.FillStyle{Original: true}},
		Library: motion.Library{Motions: []*motion.Animation{hop}, States: map[motion.State]string{motion.Working: "hop"}},
	}
}

// exported returns the source that is a folder with the sets of some specs.
func exported(t *testing.T, moods []motion.Mood, specs ...picture.Spec) source {
	t.Helper()
	dir := t.TempDir()
	for _, spec := range specs { // each export adds to the last
		var cast sprite.Cast
		if spec.Character != nil {
			cast = sprite.NewCast(picture.Characters{spec.Character})
		}
		set, err := sprite.SetFor(spec, cast)
		if err == nil {
			_, _, err = widget.Export(t.Context(), dir, []sprite.Set{set}, moods)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return source{sprites.name, sprites.drawn, func(*testing.T) http.Handler { return http.FileServerFS(os.DirFS(dir)) }}
}

func TestAServerAndAFolderShowWhatTheOptionsDraw(t *testing.T) {
	chrometest.Shared(t) // exporting is not worth it without a browser
	c, green := flag(t), color.NRGBA{0, 0x80, 0, 0xff}
	aside := motion.Inputs{Gaze: motion.LookAt(-1, 0.5), Level: motion.Given(1), Progress: motion.Given(0.25)}
	const inputs = ` gaze="-1, .5" level="1.0" progress="0.25"`
	cases := map[string]picture.Spec{
		`state="waiting"`:                  {Act: motion.Waiting},
		`state="waiting" cue`:              {Act: motion.Waiting, Cue: true},
		`state="Celebrate"`:                {Act: mood(t, "celebrate")},
		`state="progress"` + inputs:        {Act: mood(t, "progress"), Inputs: aside},
		`state="speaking"` + inputs:        {Act: mood(t, "speaking"), Inputs: aside},
		`character="flag" state="working"`: {Act: motion.Working, Character: c},
		`character="flag" state="hop"`:     {Act: c.Library.Motions[0], Character: c},
		`character="flag" color="008000"`:  {Character: c, Color: green},
	}
	const size, fps, frame = 32, 10, 4
	sources := map[string]source{
		"server": {sprites.name, sprites.drawn, func(*testing.T) http.Handler { return server.New(server.Config{Characters: picture.Characters{c}}) }},
		"folder": exported(t, []motion.Mood{mood(t, "celebrate"), mood(t, "progress"), mood(t, "speaking")},
			picture.Spec{Size: size, FPS: fps, Character: c}, picture.Spec{Size: size, FPS: fps, Character: c, Color: green},
			picture.Spec{Size: size, FPS: fps, Cue: true},
			picture.Spec{Size: size, FPS: fps, Inputs: aside}, picture.Spec{Size: size, FPS: fps}),
	}
	for name, s := range sources {
		t.Run(name, func(t *testing.T) {
			tab, _ := s.open(t, `<div id="p"></div>`)
			for attributes, spec := range cases {
				avatar := fmt.Sprintf(`<buddy-avatar paused size="%d" fps="%d" %s`, size, fps, attributes)
				tab.Run(fmt.Sprintf("p.innerHTML = `%s></buddy-avatar> %[1]s renderer=svg></buddy-avatar>`", avatar))
				tab.Wait("all().every(ready)")
				tab.Run(fmt.Sprintf("for (const a of all()) a.currentTime = %d", frame*1000/fps))
				spec.Size = size
				p, err := spec.Resolve(picture.Live)
				if err != nil {
					t.Fatal(err)
				}
				t.Log(attributes)
				clip := newAvatar(t, p.Avatar).Play(p.Act).Frames(fps)
				s.shows(t, tab, "all()[0]", clip, frame, p.Ink)
				s.shows(t, tab, "all()[1]", clip, frame, p.Ink)
			}
		})
	}
}

func TestAFolderReportsWhatItLacksAndStillShowsTheState(t *testing.T) {
	chrometest.Shared(t)
	tab, _ := exported(t, nil, picture.Spec{Size: 16, FPS: 5}, picture.Spec{Size: 16, FPS: 5, Character: flag(t)}).open(t, `<div id="p"></div>`)
	for attributes, want := range map[string]string{
		`seed="a"`:                     "seed: its shape, gem, was not exported",
		`shape="Cloud"`:                "shape: cloud was not exported",
		`character="ember"`:            "character: ember was not exported",
		`character="flag" color="red"`: "color: the character was exported in its own colours",
		`cue`:                          "cue: true was not exported",
		`loop="once"`:                  "loop: once was not exported",

		`seed="a" shape="blob" cue="false" dots="bold"`: "",
	} {
		tab.Run("p.innerHTML = `<buddy-avatar id=a size=16 state=thinking " + attributes + "></buddy-avatar>`")
		tab.Wait("a.showing === 'thinking'")
		tab.Run("a.state = 'done'")
		tab.Wait("a.showing === 'done'")
		if got := servertest.Eval[[]string](tab, "problems.splice(0)"); len(got) != min(len(want), 1) || want != "" && !strings.HasPrefix(got[0], want) {
			t.Errorf("%s reported %q, want %q", attributes, got, want)
		}
	}
}

func TestSpritesPlayOnceAndSaySo(t *testing.T) {
	tab, _ := sprites.open(t, `<buddy-avatar id="a" loop="once" paused></buddy-avatar> <buddy-avatar id="b" loop="once" renderer="svg" paused></buddy-avatar>`)
	tab.Run(`window.ends = []; for (const a of all()) a.addEventListener("end", () => ends.push(a.showing))`)
	for _, act := range []motion.Act{mood(t, "success"), motion.Done, mood(t, "poweringDown")} {
		tab.Run(fmt.Sprintf(`ends.length = 0; for (const a of all()) Object.assign(a, {state: %q, speed: 20, paused: false})`, act))
		tab.Wait("ends.length === 2 && all().every(a => !running(a).length) && await idle()")
		tab.Check(fmt.Sprintf("ends.length === 2 && ends.every(name => name === %q)", strings.ToLower(act.String())))
		rest := newAvatar(t, motion.Options{}).Play(act).Once().At(time.Hour)
		sprites.shows(t, tab, "a", rest, 0, ink.Default())
		sprites.shows(t, tab, "b", rest, 0, ink.Default())
	}
}

func TestTheLoopFollowsAChangeThatEndsWhileItIsPutInThePage(t *testing.T) {
	tab, _ := sprites.open(t, `<buddy-avatar id="a" size="16"></buddy-avatar>`)
	tab.Wait("loops(a, 'idle')")
	tab.Run(`const now = performance.now.bind(performance);
		let lost = 0;
		performance.now = () => now() + (lost ||= strip(a).includes("/from-") ? 5000 : 0);
		a.state = "done"`)
	tab.Wait("loops(a, 'done')")
}

func TestACharactersMotionIsNotAskedOfTheNext(t *testing.T) {
	s := sprites
	s.handler = func(t *testing.T) http.Handler {
		return server.New(server.Config{Characters: picture.Characters{flag(t)}})
	}
	tab, _ := s.open(t, `<buddy-avatar id="a" size="16" character="flag" state="hop"></buddy-avatar>`)
	tab.Run("Object.assign(a, {character: null, state: 'thinking'})")
	tab.Wait("a.showing === 'thinking' && strip(a).includes('/blob_')")
}
