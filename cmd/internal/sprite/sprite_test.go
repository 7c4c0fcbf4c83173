package sprite

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/png"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

var small = Set{Shape: "blob", Size: 16, Cell: 20, FPS: 30}

func manifestOf(t testing.TB, namesAndValues ...string) *Manifest {
	t.Helper()
	query := url.Values{}
	for pair := range slices.Chunk(namesAndValues, 2) {
		query.Set(pair[0], pair[1])
	}
	spec, err := picture.Parse(query)
	if err != nil {
		t.Fatal(err)
	}
	m, err := ManifestFor(spec)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func encode(t *testing.T, path string) *bytes.Buffer {
	t.Helper()
	f, ok := ParsePath(path)
	if !ok {
		t.Fatalf("%s does not parse", path)
	}
	var data bytes.Buffer
	if err := f.Encode(&data); err != nil {
		t.Fatal(err)
	}
	return &data
}

func TestEveryFileHasTheFramesThatTheManifestPromises(t *testing.T) {
	m := manifestOf(t, "size", "16", "scale", "1.25", "seed", "agent-7", "mood", "waking", "keep-body", "", "dots", "slim")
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
			if s.Ribbons == "" && strings.Contains(encode(t, s.SVG).String(), "Gradient") {
				t.Errorf("%s has ribbons, but no strip of them", s.SVG)
			}
		}
	}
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
		if shared, want := f.Path() == plain.Files()[i].Path(), f.act != nil && !isScored(f.act); shared != want {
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
	for _, shape := range geometry.BodyNames() {
		set := small
		set.Shape = shape
		m, err := NewManifest(set, 1<<64-1, motion.Moods()...)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range m.Files() {
			if parsed, ok := ParsePath(f.Path()); !ok || parsed != f {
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
		"blob_16_20_30/idle/loop.gif", "blob_16_20_30/idle/loop-done.svg",
	} {
		if f, ok := ParsePath("sprites/" + Version() + "/" + path); ok {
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
		if file, ok := ParsePath("sprites/" + Version() + "/" + path); ok {
			if side, frames := file.Extent(); side < 1 || frames < 1 {
				t.Errorf("%s has %d frames of %d px", path, frames, side)
			}
		}
	})
}
