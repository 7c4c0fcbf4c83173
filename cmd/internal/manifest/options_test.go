package manifest

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/buddy-avatar/buddy/cmd/internal/input"
	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/raster/sheet"
)

func TestAnOutlineBesideTheManifestIsTheBodyEvenWithASeed(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("site", 0o777))
	must(t, os.WriteFile("site/bar.svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M1 3h7v3H1z"/></svg>`), 0o666))
	must(t, os.WriteFile("site/m.yaml", []byte("defaults: {outline: bar.svg}\npictures: [{out: a.png}, {out: b.png, seed: x}, {out: c.png, shape: blob}]"), 0o666))
	m, err := Load("site/m.yaml", false)
	must(t, err)
	for i, p := range m.Pictures {
		films, err := p.Films()
		must(t, err)
		if isBar := films[0].Image(0).NRGBAAt(32, 50).A == 0; isBar != (i < 2) {
			t.Errorf("%s is the bar: %v", p.Out, isBar)
		}
	}
	if m.Pictures[0].Avatar.Body != m.Pictures[1].Avatar.Body {
		t.Error("the outline was read twice")
	}

	var files input.Files
	_, err = files.Outline("site/bar.svg")
	must(t, err)
	wantError(t, "as its own out", files.Spare("site/../site/bar.svg"), "would be overwritten")
	_, err = load(t, "pictures:\n- {out: site/bar.svg}\n- {out: a.png, outline: site/bar.svg}")
	wantError(t, "as another's out", err, filepath.FromSlash("m.yaml:2: out: site/bar.svg would replace a file that a picture is drawn from"))
}

func TestOnlyImagesGetAPictureElement(t *testing.T) {
	t.Chdir(t.TempDir())
	m, err := load(t, `pictures: [{out: a.mp4}, {out: a-dark.mp4, theme: dark}, {out: a.webp}, {out: a-dark.webp, theme: dark},
  {out: a.png, atlas: on}, {out: a-dark.png, atlas: on, theme: dark}]`)
	must(t, err)
	if snippets := m.Snippets(); len(snippets) != 1 || !strings.Contains(snippets[0], "a-dark.webp") {
		t.Errorf("got %q, want one for the WebP", snippets)
	}
}

func TestAPresetBeatsDefaultsButNotThePicturesOwnOptions(t *testing.T) {
	t.Chdir(t.TempDir())
	m, err := load(t, `
defaults: {size: 20, fps: 40, background: fff, preset: slack}
pictures:
- {out: 0.webm, preset: telegram}
- {out: 1.webm, preset: telegram, size: 100, fps: 10, background: 000}
- {out: 2.png, preset: discord-sticker, animate: false}
- {out: 3.gif}
- {out: 4.ico}`)
	must(t, err)
	for i, want := range []string{"[512] 90 0", "[100] 30 255", "[320] 1 0", "[20] 50 255", "[16 32 48] 1 255"} {
		p := m.Pictures[i]
		films, err := p.Films()
		must(t, err)
		var sides []int
		for _, film := range films {
			sides = append(sides, film.Width)
		}
		if got := fmt.Sprint(sides, p.Frames, p.Background.A); got != want {
			t.Errorf("%s has sides, frames and alpha %s, want %s", p.Out, got, want)
		}
	}
}

func TestEverySheetDrawsUnderDefaultsThatDoNotAllFit(t *testing.T) {
	t.Chdir(t.TempDir())
	text := "defaults: {state: working, color: red, size: 16, shape: blob, seed: a, fps: 2, duration: 2s}\npictures:\n"
	for _, name := range sheet.Names() {
		text += "- {out: " + name + ".png, sheet: " + name + "}\n- {out: " + name + ".gif, sheet: " + name + "}\n"
	}
	m, err := load(t, text)
	must(t, err)
	for _, err := range m.Draw(t.Context(), func(Drawn) error { return nil }, nil) {
		t.Error(err)
	}
	for _, p := range m.Pictures {
		want := 1
		if p.Format == picture.GIF && *p.spec.Sheet != sheet.Filmstrip {
			want = 4
		}
		if p.Frames != want {
			t.Errorf("%s has %d frames, want %d", p.Out, p.Frames, want)
		}
	}
}

func TestAnAccentMayBeACharacterOfItsOwn(t *testing.T) {
	t.Chdir(t.TempDir())
	m, err := load(t, `pictures:
- {out: a.png, sheet: states, labels: {title: "Caf\u00e9"}}
- {out: b.png, sheet: states, labels: {title: "Cafe\u0301"}}`)
	must(t, err)
	if !bytes.Equal(encoded(t, m.Pictures[0]), encoded(t, m.Pictures[1])) {
		t.Error("the two spellings are drawn differently")
	}
}

func TestLabelsAndAFontBesideTheManifestReachTheSheet(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("site", 0o777))
	must(t, os.WriteFile("site/mono.ttf", gomono.TTF, 0o666))
	must(t, os.WriteFile("site/m.yaml", []byte(`
defaults: {labels: {Idle: "At rest, for now", done: 007}}
pictures:
- {out: 0.png, sheet: states}
- {out: 1.png, sheet: states, labels: 'idle=At rest\, for now,done=007'}
- {out: 2.png, sheet: states, labels: {}}
- {out: 3.png, sheet: states, font: mono.ttf}
- {out: 4.svg}`), 0o666))
	m, err := Load("site/m.yaml", false)
	must(t, err)
	want := map[string]string{"Idle": "At rest, for now", "done": "007"}
	if got := m.Pictures[0].spec.Labels; !maps.Equal(got, want) {
		t.Errorf("labels %q, want %q", got, want)
	}
	for i, same := range []bool{true, true, false, false} {
		if bytes.Equal(encoded(t, m.Pictures[0]), encoded(t, m.Pictures[i])) != same {
			t.Errorf("picture %d: equal to the first is %v, want %v", i, !same, same)
		}
	}
}

func TestMistakesInSheetsAreFoundBeforeDrawing(t *testing.T) {
	t.Chdir(t.TempDir())
	const states = "pictures:\n- out: a.png\n  sheet: states\n"
	for text, want := range map[string]string{
		states + "  state: done":                      "m.yaml:4: state contradicts the states sheet",
		states + "  font: nope.ttf":                   "m.yaml:4: font: cannot read nope.ttf",
		states + "  font: .":                          "m.yaml:4: font: . is not a file",
		states + "  font: m.yaml":                     "m.yaml:2: cannot read the font",
		states + "  labels: {idle: 空闲}":               "the font has no '空'",
		states + "  labels: {busy: x}":                `unknown label "busy"`,
		states + "  labels: {idle: a, idle: b}":       "m.yaml:4: labels: label \"idle\" is given twice",
		states + "  labels: a,b":                      "m.yaml:4: labels: bad value",
		"pictures: [{out: a.svg, sheet: states}]":     "cannot be svg",
		"pictures: [{out: a.png, labels: {idle: x}}]": "only a sheet has text",
	} {
		_, err := load(t, text)
		wantError(t, text, err, want)
	}
}
