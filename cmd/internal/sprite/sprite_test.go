package sprite

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
)

var small = Set{Shape: "blob", Size: 16, Cell: 20, FPS: 30}

var red = color.NRGBA{0xff, 0, 0, 0xff}

var cast = NewCast(picture.Characters{
	{Name: "red", Body: motion.Identify("a").Body, Style: motion.Style{Fill: motion.FillStyle{Colors: []color.NRGBA{red}}}},
	{Name: "own", Library: motion.Library{
		Motions: []*motion.Animation{
			{Name: "Big_hop-2", Length: time.Second, Props: []motion.Prop{{Kind: motion.Dot, Color: []color.NRGBA{red}}}},
			{Name: "sad", Length: time.Second / 2},
		},
		States: map[motion.State]string{motion.Idle: "big_hop-2", motion.Thinking: "done", motion.Working: "sad"},
	}},
})

func manifestOf(t testing.TB, namesAndValues ...string) *Manifest {
	t.Helper()
	query := url.Values{}
	for pair := range slices.Chunk(namesAndValues, 2) {
		query.Set(pair[0], pair[1])
	}
	spec, err := picture.Parse(query, cast.Characters()...)
	if err != nil {
		t.Fatal(err)
	}
	m, err := ManifestFor(spec, cast)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func encode(t *testing.T, path string) *bytes.Buffer {
	t.Helper()
	f, ok := ParsePath(path, cast)
	if !ok {
		t.Fatalf("%s does not parse", path)
	}
	var data bytes.Buffer
	if err := f.Encode(t.Context(), &data); err != nil {
		t.Fatal(err)
	}
	return &data
}

func TestEveryFileHasTheFramesThatTheManifestPromises(t *testing.T) {
	for _, options := range [][]string{
		{"seed", "agent-7", "mood", "waking", "keep-body", "", "dots", "slim"},
		{"state", "celebrate", "loop", "once", "cue", "", "gaze", "-1,0.333", "level", "0", "progress", "1"},
		{"character", "red"},
		{"character", "red", "color", "green", "shape", "gem"},
		{"character", "own", "state", "big_hop-2", "seed", "a"},
	} {
		checkFiles(t, manifestOf(t, append(options, "size", "16", "scale", "1.25", "fps", "5")...))
	}
}

func checkFiles(t *testing.T, m *Manifest) {
	t.Helper()
	paint := regexp.MustCompile(`<path[^>]* fill="`) // the ink is the frame's fill
	for _, act := range m.Acts {
		sprites := []Sprite{act.Loop}
		for _, c := range act.From {
			sprites = append(sprites, c.Sprite)
		}
		for _, s := range sprites {
			var document struct {
				Frames []struct{} `xml:"svg"`
			}
			if err := xml.NewDecoder(encode(t, s.SVG)).Decode(&document); err != nil || len(document.Frames) != s.Frames {
				t.Errorf("%s has %d frames, want %d (%v)", s.SVG, len(document.Frames), s.Frames, err)
			}
			for _, path := range slices.DeleteFunc([]string{s.Ink, s.Ribbons}, func(p string) bool { return p == "" }) {
				if c, err := png.DecodeConfig(encode(t, path)); err != nil || image.Pt(c.Width, c.Height) != image.Pt(20, 20*s.Frames) {
					t.Errorf("%s is %dx%d, want %d cells of 20 (%v)", path, c.Width, c.Height, s.Frames, err)
				}
			}
			if s.Ribbons == "" && paint.Match(encode(t, s.SVG).Bytes()) {
				t.Errorf("%s has colours, but no strip of them", s.SVG)
			}
		}
	}
}

func TestARemappedStateIsPacedAndSharedAsWhatItPlays(t *testing.T) {
	plain, seeded := manifestOf(t, "character", "own"), manifestOf(t, "character", "own", "seed", "a", "shape", "blob")
	if idle := plain.Acts["idle"]; idle.Loop.Frames != 30 || idle.From["done"].Linger != 0 {
		t.Errorf("a hop has %d frames, and halts for %d ms", idle.Loop.Frames, idle.From["done"].Linger)
	}
	for state, want := range map[string]bool{"working": true, "thinking": false} {
		if shared := plain.Acts[state].Loop == seeded.Acts[state].Loop; shared != want {
			t.Errorf("%s: shared between seeds is %v", state, shared)
		}
	}
}

func TestAnEditedCharacterHasOtherPaths(t *testing.T) {
	path, edited := manifestOf(t, "character", "red").Acts["idle"].Loop.SVG, *cast[0].Character
	if _, ok := ParsePath(path, NewCast(picture.Characters{&edited})); !ok {
		t.Error("a replica with an equal character does not know the path")
	}
	edited.Style.Face.Size = 1.2
	if _, ok := ParsePath(path, NewCast(picture.Characters{&edited})); ok {
		t.Error("the old path is drawn with the new character")
	}
}

func TestAChangeStartsFromAMoodsStartOrRestAndEndsInTheLoop(t *testing.T) {
	for _, once := range []bool{false, true} {
		set := Set{Shape: "blob", Size: 32, Cell: 32, FPS: 30, Once: once}
		a, _ := set.avatar(0)
		moods := set.moods()
		for i, from := range moods {
			to, before := moods[(i+1)%len(moods)], a.Play(from).At(0)
			if once {
				before = a.Play(from).Once().At(time.Hour)
			}
			clip, _ := set.change(a, from, to)
			if !alike(clip, 0, before) || !alike(clip, clip.Frames+1, set.play(a, to).At(time.Duration(clip.Frames+1)*time.Second/30)) {
				t.Errorf("from %s to %s, once %v: the change jumps", from, to, once)
			}
		}
	}
}

// alike reports whether no channel of a frame is a quarter of full scale from a still's.
func alike(clip geometry.Clip, frame int, still geometry.Clip) bool {
	clip.Frames = frame + 1
	paint := func(c geometry.Clip, frame int) []byte {
		return raster.NewFilm(c, red, color.NRGBA{A: 0xff}).Image(frame).Pix
	}
	return slices.EqualFunc(paint(clip, frame), paint(still, 0), func(a, b byte) bool { return max(a, b)-min(a, b) < 64 })
}

func TestEveryPairOfStatesHasAChange(t *testing.T) {
	m := manifestOf(t)
	for _, to := range states() {
		for _, from := range states() {
			if _, listed := m.Acts[to.String()].From[from.String()]; listed != (from != to) {
				t.Errorf("from %s to %s: listed is %v", from, to, listed)
			}
		}
	}
}

func TestSeedsAndColoursShareAllButTheScoredSprites(t *testing.T) {
	plain, seeded := manifestOf(t), manifestOf(t, "seed", "a", "shape", "blob", "color", "red")
	for i, f := range seeded.Files() {
		if shared, want := f.Path() == plain.Files()[i].Path(), f.act != nil && !f.set.isScored(f.act); shared != want {
			t.Errorf("%s: shared is %v", f.Path(), shared)
		}
	}
	if id := motion.Identify("a"); *seeded.Phase != id.Phase || seeded.Ink.Light != "#ff263c" {
		t.Errorf("phase %v and ink %v", *seeded.Phase, seeded.Ink)
	}
}

func TestAScoreChangesNoLength(t *testing.T) {
	plain, _ := small.avatar(0)
	for seed := range strings.FieldsSeq("a b c d e f g h") {
		scored, _ := small.avatar(motion.Identify(seed).Score)
		for _, act := range states() {
			if got, want := scored.Play(act).Length(), plain.Play(act).Length(); got != want {
				t.Errorf("%s with seed %s lasts %v, not %v", act, seed, got, want)
			}
		}
	}
}

func TestHugeStripsAreNotOffered(t *testing.T) {
	if loop := manifestOf(t, "size", "72", "scale", "4").Acts["idle"].Loop; loop.Ink == "" {
		t.Error("72 px has no strip at the highest ratio")
	}
	if loop := manifestOf(t, "size", "512").Acts["idle"].Loop; loop.Ink != "" || loop.SVG == "" {
		t.Errorf("512 px has %+v", loop)
	}
}

func TestEveryMoodAndShapeHasNamesAndPaths(t *testing.T) {
	for i, shape := range geometry.BodyNames() {
		set, moods := small, motion.Moods()
		if set.Shape = shape; i > 0 {
			moods = moods[38:39]
		}
		m, err := NewManifest(set, 1<<64-1, moods...)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range m.Files() {
			if parsed, ok := ParsePath(f.Path(), cast); !ok || parsed != f {
				t.Fatalf("%s parses as %+v", f.Path(), parsed)
			}
		}
		if last := m.Acts["mood-poweringdown"].Labels; last["en"] != "powering down" || last["zh"] != "关机中" {
			t.Fatalf("the last mood is called %v", last)
		}
	}
}

func TestAFileHasOneSpelling(t *testing.T) {
	for _, path := range []string{
		"Blob_16_20_30/idle/loop.svg", "blob_016_20_30/idle/loop.svg", "blob_16_20_30_full_keep/idle/loop.svg",
		"blob_16_200_30/idle/loop.svg", "blob_16_20_0/idle/loop.svg", "blob_0_0_30/idle/loop.svg",
		"blob_16_20_30/idle_1/loop.svg", "blob_16_20_30/done_0/loop.svg", "blob_16_20_30/IDLE/loop.svg",
		"blob_16_20_30/idle/from-idle.svg", "blob_16_20_30/idle/from.svg", "blob_16_20_30/states/loop.svg",
		"blob_16_20_30_inked/idle/loop.svg", "own_16_20_30/idle/loop.svg", "blob_16_20_30_full_once/idle/loop.svg",
		"blob_16_20_30_level101/idle/loop.svg", "blob_16_20_30/mood-big_hop-2/loop.svg", "blob_16_20_121/idle/loop.svg", "blob_16_20_30/idle/loop.gif", "blob_16_20_30/idle/loop-done.svg",
	} {
		if f, ok := ParsePath("sprites/"+Version()+"/"+path, cast); ok {
			t.Errorf("%s passes as %s", path, f.Path())
		}
	}
}

func TestOnlyACleanBuildIsKnownByItsCommit(t *testing.T) {
	for version, want := range map[string]bool{"v1.2.0": true, "v0.0.0-20260101000000-0123456789ab": true, "v1.2.0+dirty": false, "(devel)": false, "": false} {
		if isCommitted(version) != want {
			t.Errorf("isCommitted(%q) is %v", version, !want)
		}
	}
}

func FuzzParsePath(f *testing.F) {
	for _, file := range manifestOf(f, "size", "16", "seed", "a", "mood", "happy").Files()[:12] {
		f.Add(strings.SplitN(file.Path(), "/", 3)[2])
	}
	f.Fuzz(func(t *testing.T, path string) {
		if file, ok := ParsePath("sprites/"+Version()+"/"+path, cast); ok {
			if avatar, _, frames := file.Content(); avatar.Side() < 1 || frames < 1 {
				t.Errorf("%s has %d frames of %d px", path, frames, avatar.Side())
			}
		}
	})
}
